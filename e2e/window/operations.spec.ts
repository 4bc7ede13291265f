// An operation is the manager's: the page finds it again, steers it, and sets it off only once.
import { existsSync, mkdirSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { addStoppedBot } from '../support/stopped-bot';
import { expectAccessible, test } from './fixtures';
import * as states from './states';

test('a restart waits for a busy bot, through a reload, and can be cancelled or hurried', async ({
  home,
  ui,
  open,
  page,
  defer,
}) => {
  const { plugin, wasRestarted } = await states.addBusyBot(home, defer);
  await open();
  await ui.action('Install').click();
  await expect(ui.dialog).toContainText('waits until the bot is idle, then takes it offline briefly');
  await ui.button('Install and restart').click();
  const waiting = ui.steps.filter({ hasText: 'Wait until idle' });
  await expect(waiting).toContainText('under way');
  await page.reload();
  await expect(ui.headline).toHaveText('Installing…');
  await expect(ui.bots).toContainText(['Installing…']);
  await expect(ui.status.getByRole('button')).toHaveText(['Cancel', 'Restart now']);
  await expectAccessible(page);

  await ui.action('Cancel').click();
  await expect(ui.alert).toContainText('The restart was cancelled');
  await expect(ui.headline).toHaveText('Restart to switch the card on');
  await expect(ui.headline).toBeFocused();
  expect(wasRestarted()).toBe(false);

  // The bot never ran the card, so taking it off again calls for no restart.
  await ui.action('Roll back').click();
  await expect(ui.outcome).toHaveText('Rolled back');
  await expect(ui.status.getByRole('button')).toHaveText(['Install', 'Undo', '']);
  await ui.action('Undo').click();
  await ui.action('Restart').click();
  await ui.button('Restart', ui.dialog).click();
  await ui.action('Restart now').click();
  await expect(ui.headline).toHaveText('The card is on');
  await expect(ui.outcome).toHaveText('Restarted');
  expect(plugin.hash()).toBe(states.patchedHash(plugin));
  await ui.showDetails();
  await expect(ui.panel).toContainText(/OpenClaw2026\.9\.6Tested by us with this plugin/);

  await ui.action('Roll back').click();
  await expect(ui.headline).toHaveText('The card is not installed');
  await expect(ui.action('Restart')).toHaveCount(0);
});

test('Install on all says what it waits for, and can be hurried', async ({ home, ui, open, defer }) => {
  const { wasRestarted } = await states.addBusyBot(home, defer);
  await addStoppedBot(home, { stateDir: '.openclaw-other' });
  await open();
  await ui.tool('Install on all').click();
  await ui.button('Install and restart', ui.dialog).click();
  await expect(ui.dialog).toContainText('idle');
  await ui.button('Restart now', ui.dialog).click();
  await expect(ui.dialog.getByRole('heading')).toHaveText('Installed on 2 of 2');
  expect(wasRestarted()).toBe(true);
  await ui.button('Close').click();
  await expect(ui.dialog).toBeHidden();
});

test('a write outlasts its page, its outcome is found again, and a double click writes once', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin();
  const { url } = await open();
  await ui.action('Install').click();
  // The lock holds the write at its first step until the page has gone.
  const release = states.lock(plugin);
  await ui.button('Install', ui.dialog).click();
  await expect(ui.steps.first()).toHaveText('Check: under way');
  await page.goto('about:blank');
  expect(states.isPristine(plugin)).toBe(true);
  release();
  await expect.poll(plugin.hash).toBe(states.patchedHash(plugin));
  await page.goto(url);
  await expect(ui.outcome).toHaveText('Installed');

  // The second click comes after the first has had its effect, as on a fast machine.
  async function doubleClick(button, outcome) {
    await button.click();
    await expect(ui.outcome).toHaveText(outcome);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  }
  await ui.tab('Backups and activity').click();
  await doubleClick(ui.action('Roll back'), 'Rolled back');
  await expect(ui.dialog).toHaveCount(0);
  await doubleClick(ui.action('Undo'), 'Undone');
  await ui.button('Restore: Original 2026.9.5').first().dblclick();
  await expect(ui.headline).toHaveText('The card is not installed');
  const activity = page.getByRole('region', { name: 'Activity' }).getByRole('listitem');
  await expect(activity).toHaveText([/^Restore/, /^Undo/, /^Roll back/, /^Install/, /^Change card/]);
  await expectAccessible(page);
});

test('a refused write is recorded, can be tried again, and its notice goes with its cause', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin();
  await open();
  await ui.tab('Backups and activity').click();
  await ui.action('Install').click();
  const release = states.lock(plugin);
  await ui.button('Install', ui.dialog).click();
  await expect(ui.alert).toContainText('is changing this plugin right now');
  await expect(ui.headline).toHaveText('Another program is changing the plugin');
  await expect(ui.panel).toContainText('InstallNot done · Another program was changing the plugin');
  await page.reload();
  await expect(ui.button('Try again', ui.alert)).toBeVisible();
  release();
  await expect(ui.alert).toHaveCount(0);

  const state = join(plugin.stateDir, 'feishu-patch', 'state.json');
  await ui.install();
  await expect(ui.outcome).toHaveText('Installed');
  rmSync(state);
  mkdirSync(state);
  await ui.action('Roll back').click();
  await expect(ui.alert).toContainText(state);
  expect(plugin.hash()).toBe(states.patchedHash(plugin));
});

test('Remove everything: Cancel cancels, each bot has a result, and a second try finishes', async ({
  home,
  ui,
  open,
  page,
}) => {
  const add = async (stateDir) => {
    const plugin = await home.addPlugin({ stateDir });
    await states.patch(home, plugin);
    return plugin;
  };
  const [locked, cut, plain] = [
    await add('.openclaw'),
    await add('.openclaw-cut'),
    await add('.openclaw-plain'),
  ];
  const forgotten = await home.addPlugin({ stateDir: 'forgotten' });
  await states.patch(home, forgotten);
  truncateSync(cut.bundle, 5000);
  await open();
  await ui.showDetails();
  await ui.button('Add skill').click();
  await expect(ui.button('Remove skill')).toBeVisible();
  await ui.tool('Add a folder').click();
  await page.getByRole('textbox', { name: 'Folder path' }).fill(forgotten.stateDir);
  await ui.button('Add').click();
  await expect(ui.bots).toHaveCount(4);
  await ui.tool('Settings').click();
  await ui.button('Forget').click();
  await expect(ui.bots).toHaveCount(3);

  const release = states.lock(locked);
  await ui.button('Remove everything').click();
  await expect(ui.button('Cancel')).toBeFocused();
  await ui.button('Remove everything', ui.dialog).click();
  await ui.action('Cancel').click();
  const result = (name) => ui.alert.getByRole('listitem').filter({ hasText: `${name} · ` });
  await expect(result('plain')).toContainText('Not removed. It was cancelled.');
  expect(plain.hash()).toBe(states.patchedHash(plain));

  await ui.button('Try again', ui.alert).click();
  await expect(result('plain')).toHaveText('plain · Removed.');
  await expect(result('forgotten')).toHaveText('forgotten · Removed.');
  await expect(result('Default bot')).toContainText('Not removed. Another program');
  await expect(result('cut')).toContainText('Not removed.');
  await expect(ui.alert).toContainText('Not everything was removed.');
  await expectAccessible(page);

  release();
  await ui.bot('cut').click();
  await ui.action('Show backups').click();
  await ui.button('Restore: Original 2026.9.5').click();
  await expect(ui.outcome).toHaveText('Backup restored');
  await ui.tool('Settings').click();
  await ui.button('Try again', ui.alert).click();
  await expect(ui.alert).toContainText(/^Removed\./);
  for (const plugin of [locked, cut, plain, forgotten]) {
    expect(states.isPristine(plugin)).toBe(true);
    expect(existsSync(join(plugin.stateDir, 'feishu-patch'))).toBe(false);
  }
  expect(states.backupsOf(locked)).toEqual([]);
});

test('practice: a download outlasts a reload, and gives a real plugin to install on and roll back', async ({
  home,
  ui,
  open,
  page,
}) => {
  const download = states.holdNpm(home);
  await open({ env: { ...home.env, ...download.env, npm_config_prefer_offline: 'true' } });
  await expect(page.getByRole('heading', { level: 1 })).toContainText('One live card');
  await ui.tab('Where we looked').click();
  await expect(ui.panel).toContainText(join(home.path, '.openclaw'));
  await expectAccessible(page);
  await ui.action('Practice').click();
  await expect(ui.headline).toHaveText('Fetching a practice copy…');
  await page.reload();
  await expect(ui.steps).toHaveText(['Download: under way']);
  download.release();
  await expect(page.getByText('This is only practice')).toBeVisible({ timeout: 100_000 });
  await ui.install();
  await expect(ui.headline).toHaveText('The card is installed');
  await ui.action('Roll back').click();
  await expect(ui.outcome).toHaveText('Rolled back');
  await ui.button('End practice').click();
  await expect(ui.headline).toHaveText('No Feishu bot found');

  await home.addPlugin();
  await ui.tool('Look again').click();
  await ui.tool('Settings').click();
  await ui.button('Start practice').click();
  await expect(page.getByText('This is only practice')).toBeVisible({ timeout: 100_000 });
  await expect(ui.bots).toHaveCount(2);
});
