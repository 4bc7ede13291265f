// Finds the programs that the commands and tests need on this machine.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { hasDisplay } from '../app/web/open';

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
  // With no locale, Chromium on Linux cannot open a folder with a Chinese name.
  env: { ...process.env, LC_ALL: 'C.UTF-8' },
  args: [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
    '--disable-gpu',
    '--no-first-run',
  ],
};

const ELECTRON_DOWNLOAD_MS = 600_000;

/** Electron's executable, which its package downloads on first use. Undefined if that fails. */
export function findElectron(): string | undefined {
  const { status, stdout } = spawnSync(process.execPath, ['--print', 'require("electron")'], {
    encoding: 'utf8',
    timeout: ELECTRON_DOWNLOAD_MS,
  });
  const path = stdout.trim().split('\n').pop();
  return status === 0 && path && existsSync(path) ? path : undefined;
}

/** Chromium refuses to start its sandbox as root. */
export const sandboxFlags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

export type CommandLine = [program: string, ...args: string[]];

/** The command, inside a virtual display if the machine has no real one and has xvfb. */
export function onDisplay(command: CommandLine): CommandLine {
  const xvfb = hasDisplay() ? undefined : findOnPath('xvfb-run');
  return xvfb ? [xvfb, '--auto-servernum', '--server-args=-screen 0 1600x1000x24', ...command] : command;
}

/** Node running one of our TypeScript files. */
export const tsx = (script: string): CommandLine => [process.execPath, '--import', 'tsx', script];

/** Runs a command in this terminal, and says whether it succeeded. */
export function succeeds([program, ...args]: CommandLine, env: NodeJS.ProcessEnv = {}): boolean {
  return spawnSync(program, args, { stdio: 'inherit', env: { ...process.env, ...env } }).status === 0;
}
