import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { listen } from '../rig/serve';
import { lacks } from '../support/needs';
import { addStoppedBot } from '../support/stopped-bot';
import { test, windowCount } from './fixtures';
import { previewInstallRollBack } from './journey';

test('previews, installs and rolls back', async ({ ui, plugin }) => {
  const complaints = [];
  ui.page.on('pageerror', (error) => complaints.push(error));
  ui.page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await previewInstallRollBack(ui, plugin);
  expect(complaints).toEqual([]);
});

test('keeps the page to itself: no Node, network, navigation or other window', async ({ app, ui }) => {
  const requests = [];
  const site = await listen(
    createServer((request, response) => response.end(requests.push(request.url) && '')),
  );
  const { page } = ui;
  const url = `http://127.0.0.1:${site.port}/`;

  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
  expect(
    await app.evaluate(({ webContents }) => webContents.getAllWebContents()[0].getLastWebPreferences()),
  ).toMatchObject({ contextIsolation: true, sandbox: true, nodeIntegration: false });
  const reply = await page.evaluate(() => window.feishuPatch.call('install', { path: 'a file' }));
  expect(reply.problem.code).toBe('bad-request');

  await expect(page.evaluate((url) => fetch(url, { mode: 'no-cors' }), url)).rejects.toThrow(
    'Failed to fetch',
  );
  expect(await page.evaluate((url) => window.open(url), url)).toBeNull();
  const navigation = await app.evaluate(
    ({ webContents }, url) =>
      new Promise((resolve) => {
        const [contents] = webContents.getAllWebContents();
        contents.once('will-navigate', (event) => resolve({ prevented: event.defaultPrevented }));
        contents.executeJavaScript(`location.href = '${url}'`);
      }),
    url,
  );
  site.close();
  expect(navigation).toEqual({ prevented: true });
  expect(await page.evaluate(() => location.href)).toBe('app://window/');
  expect(await windowCount(app)).toBe(1);
  expect(requests).toEqual([]);
});

test('joins the menu and the system’s dialogs to the page', async ({ app, ui, home, plugin }) => {
  const other = await addStoppedBot(home, { stateDir: join('srv', 'second bot') });
  const saved = join(home.path, 'saved.patch');
  // The system's own dialogs cannot be clicked from here.
  await app.evaluate(
    ({ dialog }, [folder, filePath]) => {
      dialog.showOpenDialog = async (_, { defaultPath }) => {
        globalThis.openedIn = defaultPath;
        return { canceled: false, filePaths: [folder] };
      };
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    },
    [other.stateDir, saved],
  );
  const choose = (id) =>
    app.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), id);

  await ui.tab('Changes').click();
  await ui.button('Save as .patch').click();
  const { stdout: diff } = await home.cli('diff', plugin.bundle);
  await expect(() => expect(readFileSync(saved, 'utf8').replace(/^(# .*\n)+/, '')).toBe(diff)).toPass();

  await choose('add-folder');
  await ui.button('Browse…').click();
  await expect(ui.bots).toHaveCount(2);
  expect(await app.evaluate(() => globalThis.openedIn)).toBe(plugin.stateDir);
  // This build has no feed.
  expect(await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('updates'))).toBeNull();

  await choose('settings');
  await ui.page.getByRole('radio', { name: 'Dark' }).click();
  await ui.page.getByRole('radio', { name: '简体中文' }).click();
  const native = () =>
    app.evaluate(({ Menu, nativeTheme }) => [
      Menu.getApplicationMenu().getMenuItemById('settings').label,
      nativeTheme.themeSource,
    ]);
  await expect.poll(native).toEqual(['设置…', 'dark']);
});

test('offers to keep no password where no keyring answers', async ({ ui }) => {
  test.skip(lacks(process.platform === 'linux', 'Linux, where a test can be kept from the keyring'));
  const reply = await ui.page.evaluate(() => window.feishuPatch.call('serverChoices', {}));
  expect(reply).toMatchObject({ ok: true, value: { canKeepPassword: false } });
});
