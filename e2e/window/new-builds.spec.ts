import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { envWithNode, openclawHost } from '../rig/host';
import { writeFile } from '../support/home';
import { clipboard, expectAccessible, test } from './fixtures';
import * as states from './states';

// Offline, so that the comparison with npm ends at once.
const OFFLINE = { npm_config_offline: 'true' };

test('a published release that we have not run takes two clicks, and its check outlasts a reload', async ({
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
  // An earlier version of the app found these bytes on npm, and checked them with its own card.
  const pin = {
    version: '2099.1.1',
    revision: 1,
    pristineSha256: unknown,
    patchedSha256: '0'.repeat(64),
    release: true,
  };
  writeFile(join(plugin.stateDir, 'feishu-patch', 'pins.json'), JSON.stringify({ version: 1, pins: [pin] }));
  await open({ env: { ...home.env, ...OFFLINE, PATH: envWithNode(node).PATH } });
  await ui.install();
  await expect(ui.steps.nth(2)).toHaveText('Rehearse: under way');
  await page.reload();
  await expect(ui.headline).toHaveText('Installing…');
  expect(plugin.hash()).toBe(unknown);
  await expect(ui.headline).toHaveText('The card is installed', { timeout: 180_000 });
  await expect(ui.outcome).toHaveText('Installed');
  await ui.showDetails();
  await expect(ui.panel).toContainText('Checked on this computer');
});

test('bytes that are no release need consent, and if they fail the check are left alone, with a report to copy', async ({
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
  await ui.install();
  await expect(ui.alert).toContainText('Go on only if you trust this file');
  await expect(ui.steps.first()).toHaveText('Identify: waiting for you');
  await expectAccessible(page);
  await ui.button('Continue anyway').click();
  await expect(ui.steps.nth(1)).toHaveText('Inspect: stopped here');
  await ui.button('Copy report', ui.alert).click();
  await expect.poll(() => clipboard(page)).toContain('createFeishuReplyDispatcher');
  expect(plugin.hash()).toBe(unknown);
  await ui.tab('Backups and activity').click();
  await expect(ui.panel).toContainText('This version failed the compatibility check');
});

test('an edited release is offered a reinstall first, and can still go on with consent', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin();
  writeFileSync(plugin.bundle, plugin.pristine.toString().replaceAll('resolveReceiveIdType', 'renamed'));
  await open({ env: { ...home.env, ...OFFLINE } });
  await expect(ui.headline).toHaveText('The plugin’s file has been edited');
  await expect(ui.button('Reinstall the plugin…')).toBeVisible();
  await ui.install();
  await expect(ui.alert.getByRole('button')).toContainText(['Reinstall the plugin…', 'Continue anyway']);
  await expect(ui.button('Reinstall the plugin…')).toHaveCount(1);
  await expectAccessible(page);
  await ui.button('Continue anyway').click();
  await expect(ui.steps.nth(1)).toHaveText('Inspect: stopped here');
});
