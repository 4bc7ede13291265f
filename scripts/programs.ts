// Finds the programs that the commands and tests need on this machine.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The full path of the first of `names` that is on PATH. */
export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(existsSync);
}

const CHROME_OFF_PATH = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  join(process.env.ProgramFiles ?? '/', 'Google', 'Chrome', 'Application', 'chrome.exe'),
];

/** Playwright's launch options for the machine's own Chromium or Chrome. FPM_CHROMIUM names another. */
export const chromiumOptions = {
  executablePath:
    process.env.FPM_CHROMIUM ??
    findOnPath('google-chrome', 'chromium', 'chromium-browser') ??
    CHROME_OFF_PATH.find(existsSync),
  args: [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
    '--disable-gpu',
    '--no-first-run',
  ],
};
