// What the window shows of a bot's other managers.
import { expect } from '@playwright/test';
import { botWithManagers } from '../managers/office';
import { lacks } from '../support/needs';
import { expectAccessible, test } from './fixtures';

test.skip(lacks(process.platform === 'linux', 'Linux'));

test('shows the scheduled job’s steps as they happen, and who did what', async ({
  home,
  ui,
  open,
  page,
  defer,
}) => {
  const bot = await botWithManagers(home, defer);
  await home.cli('install');
  bot.reinstallPlugin();
  await open();
  await expect(ui.headline).toHaveText('An update removed the card');

  const release = bot.hold('restart');
  const job = bot.startJob();
  await expect(ui.headline).toHaveText('Putting the card back…');
  await expect(ui.status).toContainText('Started by Keep it on.');
  await expect(ui.steps.filter({ hasText: 'under way' })).toContainText('Restart');
  await expectAccessible(page);
  release();
  await job.ended;
  await expect(ui.headline).toHaveText('The card is on');
  await expect(ui.outcome).toHaveText('Put back');

  await ui.tab('Backups and activity').click();
  const entry = (action) => ui.panel.getByRole('listitem').filter({ hasText: action }).last();
  await expect(entry('Put the card back')).toContainText('Keep it on');
  await expect(entry(/^Install/)).toContainText('by command');
});

test('cancels a command’s wait, and shows a killed one as interrupted', async ({ home, ui, open, defer }) => {
  const bot = await botWithManagers(home, defer);
  await open();
  const release = bot.hold('wait');
  const cancelled = bot.startCommand(['install', '--restart']);
  await ui.action('Cancel').click();
  expect((await cancelled.ended).printed).toContain('The restart was cancelled');
  await expect(ui.alert).toContainText('The restart was cancelled');

  const killed = bot.startCommand(['restart']);
  await expect(ui.action('Restart now')).toBeVisible();
  await killed.kill();
  await expect(ui.alert).toContainText('This was interrupted');
  await expect(ui.alert).toContainText('The restart is still left to do.');
  release();
  await ui.button('Restart', ui.alert).click();
  await ui.dialog.getByRole('button', { name: /^Restart/ }).click();
  await expect(ui.headline).toHaveText('The card is on');
  await expect(ui.alert).toHaveCount(0);
  expect(bot.restarts()).toBe(1);
});
