// The list shows bots, and what concerns one bot stays on its page.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { writeFile } from '../support/home';
import { clipboard, expectAccessible, test } from './fixtures';
import * as states from './states';

test('the selection follows a bot through an update and a reload, and its old copy is removed alone', async ({
  home,
  ui,
  open,
  page,
}) => {
  const agents = { list: [{ id: 'main', name: 'Xiao Fei' }] };
  const first = await home.addPlugin({ config: { agents } });
  const sales = { stateDir: '.openclaw-sales' };
  const old = await home.addPlugin({ ...sales, version: '2026.9.3', at: join('extensions', 'feishu') });
  await open();
  await expect(ui.bots).toHaveText([/Default bot.*2026\.9\.5 · Xiao Fei/, /sales.*2026\.9\.3/]);
  await ui.bots.last().click();
  await ui.action('Install').click();
  await ui.dialog.getByRole('radio', { name: 'Nowhere' }).check();
  await ui.button('Install', ui.dialog).click();
  await expect(ui.bots).toHaveText([/^sales.*Installed, bot stopped/, /Not installed/]);
  expect(states.isPristine(first)).toBe(true);

  const updated = await home.addPlugin(sales);
  await expect(ui.headline).toHaveText('An update removed the card');
  await expect(ui.bots).toHaveText([/sales.*2026\.9\.5/, /Default bot/]);
  await ui.action('Put it back').click();
  await expect(ui.outcome).toHaveText('Put back');
  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('sales');
  await ui.showDetails();

  const copies = page.getByRole('region', { name: 'Other copies of the plugin' });
  await expect(copies).toContainText('2026.9.3 · Not in use: OpenClaw loads another. It still has the card.');
  await expectAccessible(page);
  await ui.button('Remove…', copies).click();
  await ui.button('Remove', ui.dialog).click();
  await expect(ui.alert).toHaveText('Removed.');
  await expect(copies.getByRole('button')).toHaveCount(0);
  expect(states.isPristine(old)).toBe(true);
  expect(updated.hash()).toBe(states.patchedHash(updated));
  expect(states.savedSettings(updated).toolDetail).toBe('never');
});

test('among copies in doubt, the one that was chosen gets the card', async ({ home, ui, open, page }) => {
  const likeliest = await home.addPlugin({ at: join('extensions', 'feishu') });
  const other = await home.addPlugin({ version: '2026.9.3', at: join('extensions', 'feishu-old') });
  await open({ env: { ...home.env, PATH: '' } });
  await ui.showDetails();
  await expect(ui.bots).toHaveText([/2026\.9\.5/]);
  await ui.button('Work on this copy').click();
  await expect(ui.bots).toHaveText([/2026\.9\.3/]);
  await ui.install();
  await expect(ui.headline).toHaveText('The card is installed');
  await expect(page.getByRole('region', { name: 'Other copies of the plugin' })).toContainText('2026.9.5');
  expect(other.hash()).toBe(states.patchedHash(other));
  expect(states.isPristine(likeliest)).toBe(true);
});

test('a broken config shows on that bot only, its button leads to that file, and it goes with its cause', async ({
  home,
  ui,
  open,
  page,
}) => {
  await home.addPlugin();
  const config = join((await home.addPlugin({ stateDir: '.openclaw-sales' })).stateDir, 'openclaw.json');
  const whole = readFileSync(config);
  writeFileSync(config, '{ channels: ');
  await open();
  const complaint = page.getByRole('strong').filter({ hasText: 'has a syntax error' });
  await expect(ui.bots).toHaveCount(2);
  await ui.bot('Default bot').click();
  await expect(complaint).toHaveCount(0);
  await ui.bot('sales').click();
  await expect(complaint).toContainText(config);
  await ui.button('Copy path').click();
  await expect.poll(() => clipboard(page)).toBe(config);
  writeFileSync(config, whole);
  await expect(complaint).toHaveCount(0);
});

test('a stopped bot with streaming off is promised nothing', async ({ home, ui, open, page }) => {
  const channels = {
    feishu: { appId: 'cli_made_up', appSecret: 'made-up-secret', streaming: { mode: 'off' } },
  };
  await states.patch(home, await home.addPlugin({ stateDir: '.openclaw-研发', config: { channels } }));
  await open();
  await expect(ui.headline).toHaveText('The card is not showing');
  await expect(page.locator('main')).toContainText(/streaming/i);
  await expect(page.locator('main')).not.toContainText(/as soon as OpenClaw starts|--profile/);
});

test('a bot that Feishu has not let connect is not called on', async ({ home, ui, open, defer }) => {
  const { plugin } = await states.addBusyBot(home, defer, { connected: false });
  await states.patch(home, plugin);
  states.leavePatchReport(plugin, states.GOOD_TURN);
  // `status` starts no program, and so does not learn this.
  await open({ env: home.env });
  await expect(ui.headline).toHaveText('The card is not showing');
  await ui.showDetails();
  await expect(ui.panel).toContainText('Not connected to Feishu');
});

test('added folders: like names are told apart, and what is wrong with one is said', async ({
  home,
  ui,
  open,
  page,
}) => {
  const [east, west] = [
    await home.addPlugin({ stateDir: join('east', 'helpdesk') }),
    await home.addPlugin({ stateDir: join('west', 'helpdesk') }),
  ];
  const lark = join(home.path, 'lark-plugin');
  writeFile(
    join(lark, 'package.json'),
    JSON.stringify({ name: '@larksuite/openclaw-lark', version: '1.0.0' }),
  );
  writeFile(
    join(lark, 'openclaw.plugin.json'),
    JSON.stringify({ id: 'openclaw-lark', channels: ['feishu'] }),
  );
  await open();
  async function add(path) {
    await page.getByRole('textbox', { name: 'Folder path' }).fill(path);
    await page.keyboard.press('Enter');
  }

  await ui.action('Add a folder').click();
  await add(join(home.path, 'nowhere'));
  await expect(ui.alert).toContainText('Check the path');
  await expectAccessible(page);
  await add(lark);
  await expect(ui.alert).toContainText('is @larksuite/openclaw-lark');
  await add(states.addBotWithoutPlugin(join(home.path, 'bare')));
  await expect(ui.dialog).toHaveCount(0);
  await expect(ui.headline).toHaveText('This bot has no working Feishu plugin');

  await page.evaluate((path) => navigator.clipboard.writeText(path), `"${east.stateDir}"`);
  await page.keyboard.press('ControlOrMeta+V');
  await ui.button('Add').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('helpdesk');
  await ui.tool('Add a folder').click();
  await add(west.stateDir);
  await expect(ui.bots).toHaveText([/^bare/, /^helpdeskeast/, /^helpdeskwest/]);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('helpdesk (west)');

  cpSync(west.stateDir, join(home.path, 'moved'), { recursive: true });
  rmSync(west.stateDir, { recursive: true });
  const gone = page.getByText(`The folder that you added, ${west.stateDir}, is no longer there.`);
  await expect(gone).toBeVisible();
  await ui.button('Forget').click();
  await expect(gone).toHaveCount(0);
  await ui.tool('Settings').click();
  await ui.button('Forget', page.getByRole('listitem').filter({ hasText: east.stateDir })).click();
  await expect(ui.bots).toHaveText([/^bare/]);
});

test('a window that was opened for one folder says why it adds no other', async ({
  home,
  ui,
  open,
  page,
}) => {
  const { stateDir } = await home.addPlugin();
  const other = await home.addPlugin({ stateDir: 'elsewhere' });
  await open({ args: ['--state-dir', stateDir] });
  await ui.tool('Add a folder').click();
  await page.getByRole('textbox', { name: 'Folder path' }).fill(other.stateDir);
  await ui.button('Add').click();
  await expect(ui.alert).toContainText(`opened for ${stateDir} alone`);
});

test('fifty bots: all are listed, and the keys reach the last', async ({ home, ui, open, page }) => {
  for (let n = 10; n < 60; n++) await home.addPlugin({ stateDir: `.openclaw-bot${n}` });
  await open();
  await expect(ui.bots).toHaveCount(50);
  await ui.bots.first().press('End');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('bot59');
  await expect(ui.bots.last()).toBeInViewport();
  await expect(ui.tool('Settings')).toBeInViewport();
});
