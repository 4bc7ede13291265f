import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { appDataDir } from '../../app/manager';
import { scratchCrontab } from '../support/crontab';
import { writeFile } from '../support/home';
import { lacks } from '../support/needs';
import { addStoppedBot } from '../support/stopped-bot';
import { expectAccessible, latch, test } from './fixtures';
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
  await expect(choice('On')).toBeChecked();
  await expect(ui.panel).toContainText(/Last looked: .*\d.*Put the card back: .*\d/);
  await choice('Off').click();
  await expect(ui.panel).not.toContainText('Last looked');
  expect(existsSync(cron.path)).toBe(false);
});

test('Keep it on: a click on Off while On is being saved wins', async ({ home, ui, open, page }) => {
  test.skip(lacks(process.platform === 'linux', 'Linux'));
  const cron = scratchCrontab(home);
  await addStoppedBot(home);
  await home.cli('install');
  await open();
  const held = latch();
  const saves: boolean[] = [];
  await page.route('**/call/keepOn', async (route) => {
    const { on } = route.request().postDataJSON();
    if (on) await held.opened;
    if (on !== undefined) saves.push(on);
    await route.continue();
  });
  const choice = (name) => ui.panel.getByRole('radio', { name, exact: true });
  await choice('On').click();
  await expect(ui.panel).toContainText('Saving…');
  await choice('Off').click();
  await expect(choice('Off')).toBeChecked();
  held.open();
  await expect(ui.panel).not.toContainText('Saving…');
  expect(saves).toEqual([true, false]);
  await expect(choice('Off')).toBeChecked();
  expect(existsSync(cron.path)).toBe(false);
});

test('whoever had Keep watch is offered Keep it on, for the bots that have the card', async ({
  home,
  ui,
  open,
  page,
}) => {
  test.skip(lacks(process.platform === 'linux', 'Linux'));
  const cron = scratchCrontab(home);
  const plugin = await addStoppedBot(home);
  await home.cli('install');
  await home.addPlugin({ stateDir: '.openclaw-work' });
  writeFile(join(appDataDir(home.platform), 'preferences.json'), '{"version":1,"keepWatch":true}');
  writeFileSync(join(home.path, 'cron.deny'), '');
  await open();
  const notice = page.locator('.notice', { hasText: '“Keep watch” has been removed' });
  const accept = ui.button('Switch on “Keep it on”', notice);
  await accept.click();
  await expect(ui.alert).toContainText('You are not allowed');
  await expectAccessible(page);

  rmSync(join(home.path, 'cron.deny'));
  await accept.click();
  await expect(ui.alert).toContainText('“Keep it on” is switched on.');
  await expect(notice).toBeHidden();
  expect(readFileSync(cron.path, 'utf8').trim().split('\n')).toHaveLength(1);
  writeFileSync(plugin.bundle, plugin.pristine);
  await cron.tick();
  expect(plugin.hash()).toBe(patchedHash(plugin));

  await page.reload();
  await ui.headline.waitFor();
  await expect(notice).toBeHidden();
});
