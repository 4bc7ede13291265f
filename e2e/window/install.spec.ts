import { existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { logActivity } from '../../app/manager/stores/activity';
import { pluginBuild } from '../../patches/tools/builds';
import { expectAccessible, test } from './fixtures';
import * as states from './states';

const isPristine = (plugin) => readFileSync(plugin.bundle).equals(plugin.pristine);
const backupsOf = ({ bundle }) =>
  readdirSync(dirname(bundle))
    .filter((name) => name.startsWith('.monitor.backup-'))
    .map((name) => join(dirname(bundle), name));

test('pristine: installs in two clicks, rolls back in one, and undoes that', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin();
  await open();
  await expect(ui.headline).toHaveText('The card is not installed');
  await expect(ui.after).toBeVisible();
  await expectAccessible(page);

  await ui.install();
  await expect(ui.steps).toHaveText(['Check: done', 'Back up: done', 'Add the card: done', 'Verify: done']);
  expect(plugin.hash()).toBe(states.patchedHash(plugin));
  await expect(ui.panel).toContainText('It ends with “✅ 完成”');
  await expectAccessible(page);

  await ui.action('Roll back').click();
  await expect(ui.outcome).toHaveText('Rolled back');
  expect(isPristine(plugin)).toBe(true);

  await ui.action('Undo').click();
  await expect(ui.outcome).toHaveText('Backup restored');
  expect(plugin.hash()).toBe(states.patchedHash(plugin));
  await ui.tab('Backups and activity').click();
  const activity = page.getByRole('region', { name: 'Activity' }).getByRole('listitem');
  await expect(activity).toHaveText([/^Restore a backup/, /^Roll back/, /^Install/]);
  await expectAccessible(page);
});

test('a first install says what the chat will see, and saves the choice', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin();
  await open();
  await ui.action('Install').click();
  await expect(ui.dialog).toContainText('Everyone in a chat will see which tools the bot uses');
  await expectAccessible(page);
  await ui.button('Cancel').click();
  expect(isPristine(plugin)).toBe(true);

  await ui.action('Install').click();
  await ui.dialog.getByRole('radio', { name: 'Nowhere' }).check();
  await ui.button('Install', ui.dialog).click();
  await ui.action('Roll back').click();
  const saved = JSON.parse(readFileSync(join(plugin.stateDir, 'feishu-patch', 'settings.json'), 'utf8'));
  expect(saved.toolDetail).toBe('never');

  await ui.action('Install').click();
  await expect(ui.dialog).toContainText('One file changes');
  await expect(ui.dialog).not.toContainText('Everyone in a chat');
});

test('writes nothing if the file changed while the user was being asked', async ({ home, ui, open }) => {
  const plugin = await home.addPlugin();
  await open();
  await ui.action('Install').click();
  const { bytes } = await pluginBuild('2026.9.4');
  const rescanned = ui.page.waitForResponse('**/call/scan');
  writeFileSync(plugin.bundle, bytes);
  await rescanned;
  await ui.button('Install', ui.dialog).click();
  await expect(ui.button('Check again', ui.alert)).toBeVisible();
  await expect(ui.steps.first()).toHaveText('Check: stopped here');
  expect(readFileSync(plugin.bundle).equals(bytes)).toBe(true);
  await ui.button('Check again', ui.alert).click();
  await expect(ui.alert).toHaveCount(0);
});

test('a restart by hand is noticed, and the advice to do it goes away', async ({ home, ui, open }) => {
  const gateway = await states.runningGateway();
  try {
    const plugin = await home.addPlugin({ config: gateway.config });
    await open();
    await ui.install('Install and restart');
    await expect(ui.alert).toContainText('cannot be restarted from here');
    gateway.restart();
    states.leaveProof(plugin);
    await expect(ui.status).toContainText('Send the bot a message');
    await expect(ui.alert).toHaveCount(0);
  } finally {
    gateway.close();
  }
});

test('closing the page does not interrupt a write', async ({ home, ui, open, page }) => {
  const plugin = await home.addPlugin();
  await open();
  await ui.action('Install').click();
  // The lock holds the write at its first step until the page has gone.
  const release = states.lock(plugin);
  await ui.button('Install', ui.dialog).click();
  await expect(ui.steps.first()).toHaveText('Check: under way');
  await page.close();
  expect(isPristine(plugin)).toBe(true);
  release();
  await expect.poll(plugin.hash).toBe(states.patchedHash(plugin));
});

test('a damaged backup is named and cannot be restored, and a failure is told in words', async ({
  home,
  ui,
  open,
}) => {
  const plugin = await home.addPlugin();
  await states.patch(home, plugin);
  truncateSync(backupsOf(plugin)[0], 5000);
  await logActivity(join(plugin.stateDir, 'feishu-patch'), {
    action: 'repair',
    bundle: plugin.bundle,
    outcome: 'disk-full',
  });
  await open();
  await ui.tab('Backups and activity').click();
  const row = ui.panel.getByRole('listitem').filter({ hasText: 'Damaged' });
  await expect(row).toContainText('Cannot be restored');
  await expect(row.getByRole('button')).toHaveCount(0);
  await expect(ui.panel).toContainText('Not done · The disk was full');
});

test('"Remove everything" asks, then leaves no trace', async ({ home, ui, open }) => {
  const plugin = await home.addPlugin();
  await states.patch(home, plugin);
  await open();
  await ui.tab('Details').click();
  await ui.button('Add skill').click();
  await expect(ui.panel).toContainText('The skill is added.');
  await expect(ui.button('Remove skill')).toBeVisible();

  await ui.tool('Settings').click();
  await ui.button('Remove everything').click();
  await expect(ui.button('Cancel')).toBeFocused();
  await ui.button('Remove everything', ui.dialog).click();
  await expect(ui.alert).toHaveText('Removed.');
  expect(isPristine(plugin)).toBe(true);
  expect(backupsOf(plugin)).toEqual([]);
  expect(existsSync(join(plugin.stateDir, 'feishu-patch'))).toBe(false);
});
