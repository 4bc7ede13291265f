import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { sha256 } from '../../app/engine/hash';
import { run } from '../../app/openclaw/run';
import { APP_ID, HIDDEN_FLAG } from '../../main/login-item';
import { ROOT, writeFile } from '../support/home';
import { lacks } from '../support/needs';
import { Screen } from '../window/screen';
import { patch, patchedHash } from '../window/states';
import { desktopEnv, ELECTRON_FLAGS } from './desktop';
import { closeWindow, test, windowCount } from './fixtures';

test.skip(() =>
  lacks(process.platform === 'linux', 'Linux, where the login item is a file in the scratch home'),
);

const loginItem = (home) => join(home.path, '.config', 'autostart', `${APP_ID}.desktop`);

async function switchWatch(ui, position) {
  await ui.tool('Settings').click();
  await ui.page.getByRole('group', { name: 'Keep watch' }).getByRole('radio', { name: position }).click();
}

test('starts at login with no window, and one click on its notification puts the patch back', async ({
  app,
  ui,
  launch,
  home,
  plugin,
}) => {
  await patch(home, plugin);
  expect(existsSync(loginItem(home))).toBe(false);
  await switchWatch(ui, 'On');
  await expect(() => expect(readFileSync(loginItem(home), 'utf8')).toContain(HIDDEN_FLAG)).toPass();
  await closeWindow(app);
  await expect.poll(() => windowCount(app)).toBe(0);
  await app.close();

  const watcher = await launch(HIDDEN_FLAG);
  // Stands in for the desktop's notification service.
  await watcher.evaluate(async ({ app, Notification }) => {
    globalThis.shown = [];
    Notification.isSupported = () => true;
    Notification.prototype.show = function () {
      globalThis.shown.push(this);
    };
    await app.whenReady();
  });
  writeFileSync(plugin.bundle, plugin.pristine);
  await expect
    .poll(() => watcher.evaluate(() => globalThis.shown.map(({ title }) => title)))
    .toEqual(['An update removed the Feishu card']);
  expect(await windowCount(watcher)).toBe(0);
  expect(plugin.hash()).toBe(sha256(plugin.pristine));

  await watcher.evaluate(() => void globalThis.shown[0].emit('click'));
  const opened = new Screen(await watcher.firstWindow());
  await expect(opened.headline).toHaveText('The card is installed');
  expect(plugin.hash()).toBe(patchedHash(plugin));

  await switchWatch(opened, 'Off');
  await expect.poll(() => existsSync(loginItem(home))).toBe(false);
  await Promise.all([watcher.waitForEvent('close'), closeWindow(watcher)]);
});

test('takes away a login item that has outlived the setting, and quits', async ({ electron, home }) => {
  test.skip(!electron);
  writeFile(loginItem(home), '[Desktop Entry]\n');
  const { exitCode } = await run([electron, ...ELECTRON_FLAGS, ROOT, HIDDEN_FLAG], {
    env: desktopEnv(home),
    timeoutMs: 60_000,
  });
  expect(exitCode).toBe(0);
  expect(existsSync(loginItem(home))).toBe(false);
});
