import { existsSync } from 'node:fs';
import { expect } from '@playwright/test';
import { sha256 } from '../../app/engine/hash';
import { appDataDir } from '../../app/manager/stores/app-data';
import { run } from '../../app/openclaw/run';
import { ROOT } from '../support/home';
import { patch, patchedHash } from '../window/states';
import { desktopEnv, ELECTRON_FLAGS } from './desktop';
import { closeWindow, test, windowCount } from './fixtures';

test('finishes a write when the window is closed in the middle of it', async ({ app, ui, plugin }) => {
  // Holds the rename that replaces the bundle until the window has been gone for a second.
  await app.evaluate(({ app, BrowserWindow }, bundle) => {
    const fs = process.getBuiltinModule('node:fs/promises');
    const { rename } = fs;
    fs.rename = async (from, to) => {
      if (to === bundle) {
        const gone = new Promise((resolve) => app.once('window-all-closed', () => setTimeout(resolve, 1000)));
        setTimeout(() => BrowserWindow.getAllWindows()[0].close(), 500);
        await gone;
      }
      return rename(from, to);
    };
  }, plugin.bundle);

  const ended = app.waitForEvent('close');
  await ui.install();
  await ended;
  expect(plugin.hash()).toBe(patchedHash(plugin));
});

test('runs once: a second launch shows the first one’s window', async ({ app, ui, electron, home }) => {
  await expect(ui.bots).toHaveCount(1);
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].hide());
  const second = await run([electron, ...ELECTRON_FLAGS, ROOT], { env: desktopEnv(home), timeoutMs: 60_000 });
  expect(second.exitCode).toBe(0);
  await expect
    .poll(() => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible()))
    .toBe(true);
  expect(await windowCount(app)).toBe(1);
});

test('quits with its window, and opens again at the size that it had', async ({ app, launch }) => {
  const sizeIn = (app) => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize());
  await app.firstWindow();
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(912, 634));
  await expect.poll(() => sizeIn(app)).toEqual([912, 634]);
  await Promise.all([app.waitForEvent('close'), closeWindow(app)]);

  const again = await launch();
  await again.firstWindow();
  expect(await sizeIn(again)).toEqual([912, 634]);
});

test('draws the page again if its process dies', async ({ app, ui }) => {
  await expect(ui.bots).toHaveCount(1);
  const inPage = (script) =>
    app.evaluate(
      ({ webContents }, script) => webContents.getAllWebContents()[0].executeJavaScript(script),
      script,
    );
  await app.evaluate(
    ({ webContents }) =>
      new Promise((resolve) => {
        const [contents] = webContents.getAllWebContents();
        contents.once('did-finish-load', () => resolve());
        process.kill(contents.getOSProcessId(), 'SIGKILL');
      }),
  );
  await expect.poll(() => inPage('document.body.innerText')).toContain('The card is not installed');
});

test('leaves no data of its own after "Remove everything"', async ({ app, ui, home, plugin }) => {
  test.skip(process.platform === 'win32', 'Windows does not delete files that are open');
  await patch(home, plugin);
  await ui.tool('Settings').click();
  await ui.page.getByRole('button', { name: /^Remove everything/ }).click();
  await ui.dialog.getByRole('button', { name: /^Remove everything/ }).click();
  await expect(ui.dialog).toBeHidden();
  await expect.poll(plugin.hash).toBe(sha256(plugin.pristine));
  await Promise.all([app.waitForEvent('close'), closeWindow(app)]);
  expect(existsSync(appDataDir(home.platform))).toBe(false);
});
