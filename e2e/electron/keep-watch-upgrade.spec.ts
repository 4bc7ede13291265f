// The upgrade from a release that had "Keep watch".
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { appDataDir } from '../../app/manager';
import { run } from '../../app/openclaw/run';
import { ROOT, writeFile } from '../support/home';
import { lacks } from '../support/needs';
import { Screen } from '../window/screen';
import { patch } from '../window/states';
import { desktopEnv, ELECTRON_FLAGS } from './desktop';
import { test } from './fixtures';

test.skip(() =>
  lacks(process.platform === 'linux', 'Linux, where the login item is a file in the scratch home'),
);

const NOTICE = '“Keep watch” has been removed';

/** Writes what that release left on disk. Returns the files that the upgrade must delete. */
function writeOldFiles(home, keepWatch) {
  const appData = appDataDir(home.platform);
  const preferences = { version: 1, language: 'en', theme: 'dark', keepWatch, folders: [] };
  writeFile(join(appData, 'preferences.json'), JSON.stringify(preferences));
  return [
    writeFile(join(home.path, '.config/autostart/app.feishu-patch-manager.desktop'), '[Desktop Entry]\n'),
    writeFile(join(appData, 'window', 'announced.json'), '{"format":1,"losses":[]}'),
  ];
}

async function screenOf(app) {
  const ui = new Screen(await app.firstWindow());
  await ui.headline.waitFor();
  return ui;
}

for (const [how, flags] of [
  ['by hand', []],
  ['by the login item', ['--hidden']],
]) {
  test(`started ${how}, deletes the login item and tells the user once`, async ({ launch, home, plugin }) => {
    await patch(home, plugin);
    const oldFiles = writeOldFiles(home, true);
    const app = await launch(...flags);
    const ui = await screenOf(app);
    await expect(ui.page.getByText(NOTICE)).toBeVisible();
    await expect(ui.button('Switch on “Keep it on”')).toBeVisible();
    expect(oldFiles.filter(existsSync)).toEqual([]);
    await ui.button('Dismiss', ui.page.locator('.notice', { hasText: NOTICE })).click();
    await expect(ui.page.getByText(NOTICE)).toBeHidden();
    await app.close();

    const reopened = await screenOf(await launch());
    await expect(reopened.page.locator('html')).toHaveAttribute('data-theme', 'dark');
    await expect(reopened.page.getByText(NOTICE)).toBeHidden();
  });
}

test('started by the login item with nothing to tell, deletes it and quits', async ({ electron, home }) => {
  test.skip(!electron);
  const oldFiles = writeOldFiles(home, false);
  const { exitCode } = await run([electron, ...ELECTRON_FLAGS, ROOT, '--hidden'], {
    env: desktopEnv(home),
    timeoutMs: 60_000,
  });
  expect(exitCode).toBe(0);
  expect(oldFiles.filter(existsSync)).toEqual([]);
});
