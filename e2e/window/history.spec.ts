import { appendFileSync, mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './fixtures';
import * as states from './states';

test('Activity tells each entry as what it was, whoever wrote it, or names why it cannot', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin();
  await states.patch(home, plugin);
  truncateSync(states.backupsOf(plugin)[0], 5000);
  const log = join(plugin.stateDir, 'feishu-patch', 'activity.jsonl');
  const entries = [
    { action: 'repair', outcome: 'disk-full' },
    { action: 'adopt', outcome: 'incompatible' },
    { action: 'restart', outcome: 'restart-failed', intent: 'start' },
    { action: 'sample', outcome: 'sample-refused', intent: 'of a later version' },
    { action: 'auto-rollback', outcome: 'done' },
    { action: 'constructor', outcome: 'toString', version: 7, before: { later: true } },
  ];
  appendFileSync(log, entries.map((entry) => `${JSON.stringify({ at: Date.now(), ...entry })}\n`).join(''));
  await open();
  await ui.tab('Backups and activity').click();
  const damaged = ui.panel.getByRole('listitem').filter({ hasText: 'Damaged' });
  await expect(damaged).toContainText('Cannot be restored');
  await expect(damaged.getByRole('button')).toHaveCount(0);
  await expect(page.getByRole('region', { name: 'Activity' }).getByRole('listitem')).toHaveText([
    /^Done by a later version of this appNot done · The log says “toString”/,
    /^Automatic rollback/,
    /^Send a sampleNot done · Feishu did not let the bot write/,
    /^Start the botNot done · OpenClaw’s command failed/,
    /^Compatibility checkNot done · This version failed/,
    /^Put the card backNot done · The disk was full/,
    /^Install/,
  ]);

  rmSync(log);
  mkdirSync(log);
  await ui.tool('Look again').click();
  await expect(ui.alert).toContainText(`${log} should be a file`);
  rmSync(log, { recursive: true });
  await ui.tool('Look again').click();
  await expect(ui.alert).toHaveCount(0);
});

test('an Undo is told as one, in the window and by the command, and its JSON keeps the released action', async ({
  home,
  ui,
  open,
  page,
}) => {
  await states.patch(home, await home.addPlugin());
  await open();
  await ui.action('Roll back').click();
  await ui.action('Undo').click();
  await expect(ui.outcome).toHaveText('Undone');
  await ui.tab('Backups and activity').click();
  await ui.button('Restore: Original 2026.9.5').first().click();
  await expect(ui.outcome).toHaveText('Backup restored');
  await expect(page.getByRole('region', { name: 'Activity' }).getByRole('listitem')).toHaveText([
    /^Restore a backup/,
    /^Undo the last change/,
    /^Roll back/,
    /^Install/,
  ]);
  expect((await home.cli('activity')).stdout).toMatch(
    /Restore a backup +Done.*\n.*Undo the last change +Done/,
  );
  const { activity } = JSON.parse((await home.cli('activity', '--json')).stdout);
  expect(activity[1]).toMatchObject({ action: 'restore', intent: 'undo' });
});

test('an edited file is led to the backups only where there is one', async ({ home, ui, open, page }) => {
  const plugin = await home.addPlugin();
  await states.patch(home, plugin);
  appendFileSync(plugin.bundle, '// Someone’s edit.\n');
  const converted = await home.addPlugin({ stateDir: '.openclaw-crlf' });
  writeFileSync(converted.bundle, readFileSync(converted.bundle, 'utf8').replaceAll('\n', '\r\n'));
  await open();
  await ui.button('Show backups').click();
  await ui.button('Restore: Original 2026.9.5').click();
  await expect(ui.outcome).toHaveText('Backup restored');
  expect(states.isPristine(plugin)).toBe(true);
  await expect(ui.panel).toContainText('Changed by someone else');

  await ui.bot('crlf').click();
  await expect(ui.headline).toHaveText('The plugin’s file has been edited');
  await expect(page.locator('main')).toContainText(/reinstall/i);
  await expect(ui.button('Show backups')).toHaveCount(0);
});
