import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { dayOf } from '../../patches/card/contract/usage';
import { writeFile } from '../support/home';
import { expectAccessible, test } from './fixtures';
import * as states from './states';

const writeToday = ({ stateDir }, counts) =>
  writeFile(
    join(stateDir, 'feishu-patch', 'usage.json'),
    JSON.stringify({ version: 1, days: { [dayOf(Date.now())]: counts } }),
  );

test('opens on the preview until the card is installed, and then on the overview', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin();
  await states.patch(home, await home.addPlugin({ stateDir: '.openclaw-sales' }));
  await open();
  const shown = page.getByRole('tab', { selected: true });
  await ui.bot('sales').click();
  await expect(shown).toHaveText('Overview');
  await expect(page.getByRole('tab')).toHaveCount(5);
  await ui.tab('Changes').click();
  await ui.bot('Default bot').click();
  await expect(shown).toHaveText('Card preview');

  await ui.tab('Overview').click();
  const file = ui.panel.getByRole('listitem').filter({ hasText: 'Plugin file' });
  await expect(file).toContainText(`the originalFingerprint ${plugin.hash().slice(0, 12)}`);
  await ui.install();
  await expect(file).toContainText(
    `ours, with the cardFingerprint ${states.patchedHash(plugin).slice(0, 12)}`,
  );
  await expect(file).toContainText('“Roll back” restores the original');
  appendFileSync(plugin.bundle, '// Mine.\n');
  await expect(file).toContainText(`edited by someone elseFingerprint ${plugin.hash().slice(0, 12)}`);
  await expect(file).toContainText('A backup restores the original');
});

test('the first install asks for the plan once, and the free one sets a budget', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin();
  await open();
  await ui.tab('Changes').click();
  await ui.install();
  const lastSteps = page.getByRole('region', { name: 'Two last things' });
  await expect(lastSteps.getByRole('group', { name: 'Keep it on' })).toBeVisible();
  await lastSteps.getByRole('radio', { name: 'Yes' }).click();
  await expect(lastSteps).toContainText('The budget is 8,000 calls a month');
  expect(states.savedSettings(plugin).monthlyBudget).toBe(8000);
  await expect(page.getByRole('textbox', { name: 'Monthly budget' })).toHaveValue(/^8,?000$/);

  await page.reload();
  await expect(page.getByRole('radio', { name: 'Yes' })).toBeChecked();
  await expect(lastSteps).toHaveCount(0);
  await page.getByRole('radio', { name: 'No', exact: true }).click();
  await expect(ui.panel).toContainText('No budget is set');
  expect(states.savedSettings(plugin).monthlyBudget).toBe(0);
});

test('follows the counts, gives each miss its cause, and warns of the quota under a larger budget', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin();
  await states.patch(home, plugin);
  await home.cli('settings', 'monthlyBudget', '900000');
  await open();
  await expect(ui.replies('Replies')).toHaveText(['0', '0']);
  await expect(ui.panel).toContainText('counted only while');

  const misses = [
    { result: 'fallback', reason: 'scope', code: 99991672, count: 2 },
    { result: 'skipped', reason: 'not-streaming', count: 4 },
  ];
  writeToday(plugin, { turns: 1200, calls: 10_500, fallbacks: 3, failures: 0, misses });
  await expect(ui.replies('Replies')).toHaveText(['1,204', '1,204']);
  await expect(ui.replies('Sent without the card')).toHaveText(['3', '3']);
  await expect(ui.replies('lacks a scope (code 99991672)')).toHaveText(['2', '2']);
  await expect(ui.replies('The cause was not recorded')).toHaveText(['1', '1']);
  await expect(ui.replies('Streaming is off')).toHaveText(['4', '4']);
  await expect(ui.panel).toContainText('Use reached the free plan’s quota of 10,000');
  await expect(ui.panel.getByRole('img')).toHaveText('Free plan 10,000');
  await expectAccessible(page);

  await home.cli('usage', '--plan', 'paid');
  await expect(ui.panel).toContainText('within the budget of 900,000');
});

test('reads the counts and Keep it on again each minute', async ({ home, ui, open, page }) => {
  await states.patch(home, await home.addPlugin());
  await page.clock.install();
  await open();
  await expect(ui.panel).toContainText('Each update of the Feishu plugin');
  await expect(ui.panel).not.toContainText('Loading');
  await page.route('**/call/scan', () => {});
  const asked = ['usage', 'keepOn'].map((method) => page.waitForRequest(`**/call/${method}`));
  await page.clock.runFor(60_000);
  expect(await Promise.all(asked)).toHaveLength(2);
  await page.unroute('**/call/scan');
  await page.reload();
});
