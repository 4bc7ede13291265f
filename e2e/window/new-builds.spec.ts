import { writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { envWithNode, openclawHost } from '../rig/host';
import { clipboard, expectAccessible, test } from './fixtures';
import * as states from './states';

// Offline, so that the comparison with npm ends at once.
const OFFLINE = { npm_config_offline: 'true' };

test('unknown: asks for consent, shows the check’s steps, then installs', async ({
  home,
  ui,
  open,
  page,
}) => {
  test.setTimeout(900_000);
  const { core, node } = await openclawHost('2026.9.5');
  const plugin = await home.addPlugin({ whole: true, core });
  states.makeUnknown(plugin);
  const unknown = plugin.hash();
  await open({ env: { ...home.env, ...OFFLINE, PATH: envWithNode(node).PATH } });
  await expect(ui.status.getByRole('button')).toHaveText(['Check compatibility']);
  await ui.action('Check compatibility').click();
  await expect(ui.alert).toContainText('Go on only if you trust this file');
  await expect(ui.steps.first()).toHaveText('Identify: waiting for you');
  await expectAccessible(page);
  await ui.button('Continue anyway').click();
  await expect(ui.steps.nth(2)).toHaveText('Rehearse: under way');
  await expect(ui.outcome).toHaveText('This version is compatible', { timeout: 90_000 });
  expect(plugin.hash()).toBe(unknown);

  await ui.tab('Details').click();
  await expect(ui.panel).toContainText('Checked on this computer');
  await ui.install();
  await expect(ui.headline).toHaveText('The card is installed');
});

test('a build that fails the check is left alone, with a report to copy', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin();
  writeFileSync(
    plugin.bundle,
    plugin.pristine.toString().replaceAll('createFeishuReplyDispatcher', 'renamed'),
  );
  states.makeUnknown(plugin);
  const unknown = plugin.hash();
  await open({ env: { ...home.env, ...OFFLINE } });
  await ui.action('Check compatibility').click();
  await ui.button('Continue anyway').click();
  await expect(ui.steps.nth(1)).toHaveText('Inspect: stopped here');
  await ui.button('Copy report', ui.alert).click();
  await expect.poll(() => clipboard(page)).toContain('createFeishuReplyDispatcher');
  expect(plugin.hash()).toBe(unknown);
});

test('a pack needs consent, and ours stays the default', async ({ home, ui, open, page }) => {
  const plugin = await home.addPlugin();
  const { zip, patchedSha256 } = states.makePack(plugin, '// The team’s own patch.\n');
  await open();
  await ui.tool('Import a patch pack').click();
  const choosing = page.waitForEvent('filechooser');
  await ui.button('Choose a zip file…').click();
  await (
    await choosing
  ).setFiles({ name: 'notes.zip', mimeType: 'application/zip', buffer: Buffer.from('no') });
  await expect(ui.alert).toContainText('Get a fresh copy');
  await expect(ui.button('Trust and import')).toBeDisabled();

  await ui.drop('team.zip', zip);
  await expect(ui.alert).toContainText('This is someone else’s code');
  await expect(ui.dialog).toContainText('team.zip');
  await expectAccessible(page);
  await ui.button('Trust and import').click();
  await expect(ui.alert).toContainText('Imported team');

  await ui.action('Install').click();
  await expect(ui.dialog.getByRole('radio', { name: 'This app’s card' })).toBeChecked();
  await ui.dialog.getByRole('radio', { name: 'team' }).check();
  await ui.button('Install', ui.dialog).click();
  await expect(ui.action('Roll back')).toBeVisible();
  await expect(ui.headline).toHaveText('A pack’s patch is installed');
  expect(plugin.hash()).toBe(patchedSha256);
});
