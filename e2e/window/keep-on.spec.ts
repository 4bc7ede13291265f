import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { scratchCrontab } from '../support/crontab';
import { lacks } from '../support/needs';
import { addStoppedBot } from '../support/stopped-bot';
import { expectAccessible, test } from './fixtures';
import { patchedHash } from './states';

test('Keep it on: explains a refusal, then puts the card back, and switches off', async ({
  home,
  ui,
  open,
  page,
}) => {
  test.skip(lacks(process.platform === 'linux', 'Linux'));
  const cron = scratchCrontab(home);
  const plugin = await addStoppedBot(home);
  await home.cli('install');
  writeFileSync(join(home.path, 'cron.deny'), '');
  await open();
  const choice = (name) => ui.panel.getByRole('radio', { name, exact: true });
  await ui.tab('Keep it on').click();
  await choice('On').click();
  await expect(ui.alert).toContainText('You are not allowed');
  await expect(choice('Off')).toBeChecked();

  rmSync(join(home.path, 'cron.deny'));
  await ui.button('Try again').click();
  await expect(ui.panel).toContainText('Not yet');
  await expectAccessible(page);
  writeFileSync(plugin.bundle, plugin.pristine);
  await cron.tick();
  expect(plugin.hash()).toBe(patchedHash(plugin));

  await page.reload();
  await ui.tab('Keep it on').click();
  await expect(choice('On')).toBeChecked();
  await expect(ui.panel.getByRole('time')).toBeVisible();
  await choice('Off').click();
  await expect(ui.panel).not.toContainText('Last looked');
  expect(existsSync(cron.path)).toBe(false);
});
