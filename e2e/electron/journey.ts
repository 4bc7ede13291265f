import { expect } from '@playwright/test';
import { sha256 } from '../../app/engine/hash';
import type { Plugin } from '../support/home';
import type { Screen } from '../window/screen';
import { patchedHash } from '../window/states';

/** The main job by clicking, with the file's hash checked after each step. */
export async function previewInstallRollBack(ui: Screen, plugin: Plugin): Promise<void> {
  await expect(ui.headline).toHaveText('The card is not installed');
  await expect(ui.after).toBeVisible();
  await ui.tab('Changes').click();
  await ui.page.getByRole('radio', { name: 'Diff' }).check();
  await expect(ui.diff).toContainText('feishu-patch');
  expect(plugin.hash()).toBe(sha256(plugin.pristine));

  await ui.install();
  await expect(ui.headline).toHaveText('The card is installed');
  expect(plugin.hash()).toBe(patchedHash(plugin));

  await ui.action('Roll back').click();
  await expect(ui.outcome).toHaveText('Rolled back');
  expect(plugin.hash()).toBe(sha256(plugin.pristine));
}
