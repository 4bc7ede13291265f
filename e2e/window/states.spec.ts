import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { writeFile } from '../support/home';
import { lacks } from '../support/needs';
import { clipboard, expectAccessible, test } from './fixtures';
import * as states from './states';

test('nothing found: says where it looked, and names a look-alike', async ({ home, ui, open, page }) => {
  const other = join(home.path, '.openclaw', 'extensions', 'feishu');
  writeFile(join(other, 'package.json'), JSON.stringify({ name: '@m1heng-clawd/feishu', version: '0.1.7' }));
  writeFile(join(other, 'openclaw.plugin.json'), JSON.stringify({ id: 'feishu', channels: ['feishu'] }));
  await open();
  await expect(ui.headline).toHaveText('No Feishu bot found');
  await expect(page.getByText('@m1heng-clawd/feishu 0.1.7 is a different Feishu plugin')).toBeVisible();
  await ui.tab('Where we looked').click();
  await expect(ui.panel).toContainText(join(home.path, '.openclaw'));
  await expectAccessible(page);
});

test('patched: offers Roll back, with the hashes one step away', async ({ home, ui, open, page }) => {
  const plugin = await home.addPlugin();
  await states.patch(home, plugin);
  await open();
  await expect(ui.headline).toHaveText('The card is installed');
  await expect(ui.status.getByRole('button')).toHaveText(['Roll back']);
  await ui.tab('Details').click();
  await expect(ui.panel).toContainText('Tested by us');
  await expect(ui.panel.getByRole('listitem').filter({ hasText: 'Matches' })).toContainText('with the card');
  await ui.button('Copy: Found').click();
  await expect.poll(() => clipboard(page)).toBe(states.patchedHash(plugin));
  await ui.button('Copy report').click();
  await expect.poll(() => clipboard(page)).toContain('Status: patched');
  expect(await clipboard(page)).not.toContain('made-up-secret');
  await expectAccessible(page);
});

test('outdated: updates in place', async ({ home, ui, open }) => {
  const plugin = await home.addPlugin({ version: '2026.7.35' });
  states.patchWithEarlierRevision(plugin);
  await open();
  await expect(ui.headline).toHaveText('A newer card is ready');
  await ui.action('Update').click();
  await ui.button('Update', ui.dialog).click();
  await expect(ui.headline).toHaveText('The card is installed');
  expect(plugin.hash()).toBe(states.patchedHash(plugin));
});

test('edited: points to the backups, and restores one', async ({ home, ui, open }) => {
  const plugin = await home.addPlugin();
  await states.patch(home, plugin);
  appendFileSync(plugin.bundle, '// Someone’s edit.\n');
  await open();
  await expect(ui.headline).toHaveText('The plugin’s file has been edited');
  await ui.button('Show backups').click();
  await ui.button('Restore: Original 2026.9.5').click();
  await expect(ui.outcome).toHaveText('Backup restored');
  expect(readFileSync(plugin.bundle).equals(plugin.pristine)).toBe(true);
  await expect(ui.panel).toContainText('Changed by someone else');
});

test('locked: waits, and notices by itself when the lock is gone', async ({ home, ui, open, page }) => {
  const release = states.lock(await home.addPlugin());
  await open();
  await expect(ui.headline).toHaveText('Another program is changing the plugin');
  await expect(ui.status.getByRole('button')).toHaveText(['Check again']);
  await expectAccessible(page);
  release();
  await expect(ui.action('Install')).toBeVisible();
});

test('read-only: says which folder, and looks again on regaining focus', async ({ home, ui, open, page }) => {
  test.skip(lacks(states.canObeyPermissions(), 'file permissions that apply to this account'));
  const plugin = await home.addPlugin();
  const makeWritable = states.makeReadOnly(plugin);
  // With no events from the server, only the focus can bring the news.
  await page.route('**/api/events', (route) => route.abort());
  try {
    await open({ wrapper: states.OBEY_PERMISSIONS });
    await expect(ui.headline).toHaveText('The plugin cannot be changed');
    await expect(ui.status.getByRole('button')).toHaveText(['Copy path', 'Check again']);
    await ui.button('Copy path').click();
    await expect.poll(() => clipboard(page)).toBe(plugin.root);
  } finally {
    makeWritable();
  }
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await expect(ui.action('Install')).toBeVisible();
});

test('several: acts on the chosen one only, and sets an unused copy apart', async ({
  home,
  ui,
  open,
  page,
}) => {
  const agents = { list: [{ id: 'main', name: 'Xiao Fei' }] };
  const first = await home.addPlugin({ config: { agents } });
  await home.addPlugin({ config: { agents }, version: '2026.9.3', at: join('extensions', 'feishu') });
  const sales = await home.addPlugin({ stateDir: '.openclaw-sales', version: '2026.6.11' });
  await open();
  await expect(ui.bots).toHaveText([/Default bot.*2026\.9\.5 · Xiao Fei/, /sales.*2026\.6\.11/]);

  await ui.bots.last().click();
  await ui.install();
  await expect(ui.bots).toHaveText([/Not installed/, /Installed, bot stopped/]);
  expect(sales.hash()).toBe(states.patchedHash(sales));
  expect(readFileSync(first.bundle).equals(first.pristine)).toBe(true);

  await page.getByText('Copies not in use (1)').click();
  await page.getByRole('option', { name: '2026.9.3' }).click();
  await expect(ui.headline).toHaveText('OpenClaw does not use this copy');
  await expect(ui.status.getByRole('button')).toHaveCount(0);
  await expectAccessible(page);
});

test('removed by an update: notices by itself, and one click puts it back', async ({ home, ui, open }) => {
  const plugin = await home.addPlugin();
  await states.patch(home, plugin);
  await open();
  await expect(ui.headline).toHaveText('The card is installed');
  writeFileSync(plugin.bundle, plugin.pristine);
  await expect(ui.headline).toHaveText('An update removed the card');
  await ui.action('Put it back').click();
  await expect(ui.headline).toHaveText('The card is installed');
  expect(plugin.hash()).toBe(states.patchedHash(plugin));
});

test('a finding stands under the status, with its one action', async ({ home, ui, open, page }) => {
  const gateway = await states.runningGateway();
  const channels = { feishu: { appId: 'cli_made_up', appSecret: 'made-up-secret', renderMode: 'raw' } };
  const plugin = await home.addPlugin({ config: { ...gateway.config, channels } });
  await states.patch(home, plugin);
  states.leaveProof(plugin);
  await open();
  await expect(ui.headline).toHaveText('The card is not showing');
  await expect(ui.bots).toContainText(['Needs attention']);
  await ui.button('Copy command').click();
  await expect.poll(() => clipboard(page)).toContain('config set channels.feishu.renderMode auto');
  gateway.close();
});

test('fifty installs: all are listed, and the keys reach the last', async ({ home, ui, open, page }) => {
  for (let n = 10; n < 60; n++) await home.addPlugin({ stateDir: `.openclaw-bot${n}` });
  await open();
  await expect(ui.bots).toHaveCount(50);
  await ui.bots.first().press('End');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('bot59');
  await expect(ui.bots.last()).toBeInViewport();
  await expect(ui.tool('Settings')).toBeInViewport();
});

test('says so when the server has gone', async ({ home, ui, open }) => {
  await home.addPlugin();
  const served = await open();
  await expect(ui.after).toBeVisible();
  await served.stop();
  await ui.tool('Look again').click();
  await expect(ui.alert).toContainText('lost touch');
});
