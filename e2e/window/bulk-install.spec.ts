import { writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './fixtures';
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
  await ui.button('Install on all', ui.dialog).click();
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
  await expect(ui.diff).toContainText('The team’s own patch.');
  await ui.tool('Install on all').click();
  await ui.button('Install on all', ui.dialog).click();
  await expect(ui.dialog.getByRole('heading')).toHaveText('Installed on 2 of 2');
  await ui.button('Close').click();
  expect(plugin.hash()).toBe(withPack);
});
