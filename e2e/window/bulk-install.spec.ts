import { writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { addHeldBot } from '../support/held-bot';
import { expectAccessible, test } from './fixtures';
import { addBot } from './many-bots';
import * as states from './states';

test('Install on all gives a bot that lost its card the settings of its preview', async ({
  home,
  ui,
  open,
}) => {
  const lost = await home.addPlugin();
  const other = await home.addPlugin({ stateDir: '.openclaw-sales' });
  await states.patchAndLose(home, lost);
  await home.cli('settings', 'toolDetail', 'always', '--state-dir', lost.stateDir);
  expect(states.savedSettings(lost)).toMatchObject({ toolDetail: 'always' });
  await open();
  await ui.bot('Default bot').click();
  await ui.tab('Card preview').click();
  await ui.page.getByRole('radio', { name: 'Nowhere' }).check();
  await ui.tool('Install on all').click();
  await ui.button('Install', ui.dialog).click();
  await expect(ui.dialog.getByRole('heading')).toHaveText('Installed on 2 of 2');
  await ui.button('Close').click();
  expect([lost.hash(), other.hash()]).toEqual([states.patchedHash(lost), states.patchedHash(other)]);
  expect(states.savedSettings(lost)).toMatchObject({ toolDetail: 'never' });
  expect(states.savedSettings(other)).not.toMatchObject({ toolDetail: 'never' });
});

test('Put it back saves the settings of the preview', async ({ home, ui, open }) => {
  const plugin = await home.addPlugin();
  await states.patchAndLose(home, plugin);
  await open();
  await ui.tab('Card preview').click();
  await ui.page.getByRole('radio', { name: 'Nowhere' }).check();
  await ui.action('Put it back').click();
  await expect(ui.outcome).toHaveText('Put back');
  expect(states.savedSettings(plugin)).toMatchObject({ toolDetail: 'never' });
});

test('a bot that lost a pack’s patch previews that patch, and gets it from Install on all', async ({
  home,
  ui,
  open,
}) => {
  const plugin = await home.addPlugin();
  await states.patchWithPack(home, plugin);
  const withPack = plugin.hash();
  writeFileSync(plugin.bundle, plugin.pristine);
  expect((await home.cli('diff')).stdout).toContain('+// The team’s own patch.');
  await home.addPlugin({ stateDir: '.openclaw-sales' });
  await open();
  await ui.bot('Default bot').click();
  await ui.tab('Changes').click();
  await expect(ui.panel).toContainText('Patch pack “team”');
  await ui.tool('Install on all').click();
  await ui.button('Install', ui.dialog).click();
  await expect(ui.dialog.getByRole('heading')).toHaveText('Installed on 2 of 2');
  await ui.button('Close').click();
  expect(plugin.hash()).toBe(withPack);
});

test('Install on all leaves an unticked bot alone, and a cancelled dialog keeps no choice', async ({
  home,
  ui,
  open,
  defer,
}) => {
  const running = await addHeldBot({ home });
  defer(running.close);
  const [sales, support] = [await addBot(home, 'sales'), await addBot(home, 'support')];
  await open({ env: home.env });
  const heading = ui.dialog.getByRole('heading');
  const box = (name) => ui.dialog.getByRole('checkbox', { name });
  await ui.tool('Install on all').click();
  await expect(ui.dialog).toContainText('This restarts 1 bot.');
  await expect(ui.dialog.getByRole('listitem').filter({ has: ui.page.getByRole('checkbox') })).toHaveText([
    /Will be restarted/,
    /no restart/,
    /no restart/,
  ]);
  await expectAccessible(ui.page);
  await box('Select all').uncheck();
  await expect(ui.button('Install', ui.dialog)).toBeDisabled();
  await ui.page.keyboard.press('Enter');
  await expect(heading).toHaveText('Tick the bots to install on');
  await ui.button('Cancel').click();

  await ui.tool('Install on all').click();
  await expect(heading).toHaveText('Install on 3 bots?');
  await box('Default bot').uncheck();
  await expect(heading).toHaveText('Install on 2 bots?');
  await expect(ui.dialog).toContainText('This restarts no bot.');
  await ui.button('Install', ui.dialog).click();
  await expect(heading).toHaveText('Installed on 2 of 2');
  expect([running.plugin, sales, support].map(states.isPristine)).toEqual([true, false, false]);
  expect(running.restarts()).toBe(0);
  await ui.button('Close').click();
});

test('after Cancel, Install on all finishes its bot and reports where it stopped', async ({
  home,
  ui,
  open,
  defer,
}) => {
  const running = await addHeldBot({ home });
  defer(running.close);
  const [sales, support] = [await addBot(home, 'sales'), await addBot(home, 'support')];
  await open({ env: home.env });
  await ui.bot('support').click();
  const release = running.hold('restart');
  await ui.tool('Install on all').click();
  await ui.button('Install and restart', ui.dialog).click();
  await expect.poll(running.isRestarting).toBe(true);
  await expect(ui.dialog).toContainText('Cancel lets the current bot finish');
  await ui.button('Cancel', ui.dialog).click();
  await expect(ui.dialog).toContainText('Cancelled. The current bot is being finished');
  release();

  await expect(ui.dialog.getByRole('heading')).toHaveText('Installed on 1 of 3');
  await ui.page.reload();
  await expect(ui.dialog).toContainText('It was cancelled at Default bot. 2 bots were not tried');
  await expect(ui.dialog.getByRole('listitem')).toHaveText([
    /^Default bot.*On/,
    /^sales.*Not tried/,
    /^support.*Not tried/,
  ]);
  await expectAccessible(ui.page);
  expect([running.plugin, sales, support].map(states.isPristine)).toEqual([false, true, true]);
  await ui.button('Show this bot').click();
  await expect(ui.dialog).toBeHidden();
  await expect(ui.page.getByRole('heading', { level: 1 })).toHaveText('Default bot');
  await ui.tool('Back to the report').click();
  await expect(ui.dialog).toContainText('2 bots were not tried');
  await ui.button('Close').click();
  await expect(ui.dialog).toBeHidden();
  await expect(ui.tool('Back to the report')).toHaveCount(0);
});

test('Cancel ends the wait of Install on all for a busy bot, which is not restarted', async ({
  home,
  ui,
  open,
  defer,
}) => {
  const { wasRestarted } = await states.addBusyBot(home, defer);
  const sales = await addBot(home, 'sales');
  await open();
  await ui.tool('Install on all').click();
  await ui.button('Install and restart', ui.dialog).click();
  await expect(ui.dialog).toContainText('Cancel skips this restart');
  await ui.page.keyboard.press('Escape');
  await expect(ui.dialog.getByRole('listitem')).toHaveText([/The restart was cancelled/, /Not tried/]);
  await ui.button('Show this bot').click();
  await expect(ui.headline).toHaveText('Restart to switch the card on');
  expect([wasRestarted(), states.isPristine(sales)]).toEqual([false, true]);
});
