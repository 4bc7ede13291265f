import { readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect } from '@playwright/test';
import { pluginBuild } from '../../patches/tools/builds';
import { lacks } from '../support/needs';
import { clipboard, expectAccessible, test } from './fixtures';
import * as states from './states';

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
  await expect(ui.panel).toContainText('Two last things');
  await expectAccessible(page);
  await ui.tab('Test').click();
  await expect(ui.panel).toContainText('Start OpenClaw first');
  await expectAccessible(page);
  await ui.showDetails();
  await expect(ui.panel).toContainText('2026.9.5Supported');
  await expect(ui.panel).not.toContainText('Tested by us');
  await expect(ui.panel.getByRole('listitem').filter({ hasText: 'Matches' })).toContainText('with the card');
  await ui.button('Copy: Found').click();
  await expect.poll(() => clipboard(page)).toBe(states.patchedHash(plugin));
  await ui.button('Copy report').click();
  await expect.poll(() => clipboard(page)).toContain('Status: patched');
  expect(await clipboard(page)).not.toContain('made-up-secret');
  await expectAccessible(page);

  await ui.action('Roll back').click();
  await expect(ui.outcome).toHaveText('Rolled back');
  expect(states.isPristine(plugin)).toBe(true);

  await ui.action('Undo').click();
  await expect(ui.outcome).toHaveText('Undone');
  expect(plugin.hash()).toBe(states.patchedHash(plugin));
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

test('a restart by hand is noticed, and so are a refused first card and its mending', async ({
  home,
  ui,
  open,
  defer,
}) => {
  const gateway = await states.runningGateway();
  defer(gateway.close);
  const plugin = await home.addPlugin({ config: gateway.config });
  await open({ env: { ...home.env, PATH: '' } });
  await ui.install('Install and restart');
  await expect(ui.alert).toContainText('cannot be restarted from here');
  gateway.restart();
  states.leavePatchReport(plugin);
  await expect(ui.status).toContainText('Send the bot a message');
  await expect(ui.alert).toHaveCount(0);

  await ui.tab('Test').click();
  states.leavePatchReport(plugin, states.REFUSED_TURN);
  await expect(ui.panel).toContainText('The test failed: the answer came without the card');
  await expect(ui.headline).toHaveText('The card is not showing');
  await expect(ui.page.locator('main')).toContainText('cardkit:card:write');
  states.leavePatchReport(plugin, states.GOOD_TURN);
  await expect(ui.panel).toContainText('The card has handled a message');
  await expect(ui.headline).toHaveText('The card is on');
});

test('a chat turn has only its own bot looked at again', async ({ home, ui, open, page }) => {
  const plugin = await home.addPlugin();
  await states.patch(home, plugin);
  await open();
  await expect(ui.panel).toContainText('Plugin file');
  const asked = page.waitForRequest('**/call/scan');
  states.leavePatchReport(plugin, states.GOOD_TURN);
  expect((await asked).postDataJSON().bots).toHaveLength(1);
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
    await ui.button('Copy path').click();
    await expect.poll(() => clipboard(page)).toBe(dirname(plugin.bundle));
  } finally {
    makeWritable();
  }
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await expect(ui.action('Install')).toBeVisible();
});
