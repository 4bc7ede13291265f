// What the preview shows is what the bot gets.
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { dayOf } from '../../patches/card/contract/usage';
import { writeFile } from '../support/home';
import { expectAccessible, latch, test } from './fixtures';
import * as states from './states';

const group = (page, name) => page.getByRole('group', { name, exact: true });
const choice = (page, setting, name) => group(page, setting).getByRole('radio', { name });
const DETAIL = 'Show commands, paths and errors';

test('Install saves what was chosen, also before a bot was found and after a rollback', async ({
  home,
  ui,
  open,
  page,
}) => {
  await open();
  await choice(page, 'Process panel', 'Timeline').check();
  const plugin = await home.addPlugin();
  await ui.tool('Look again').click();
  await ui.action('Install').click();
  await expect(ui.dialog).toContainText('Everyone in a chat will see which tools the bot uses');
  await expect(ui.dialog.getByRole('radio', { name: 'English' })).toBeChecked();
  await expectAccessible(page);
  await ui.button('Cancel').click();
  expect(states.isPristine(plugin)).toBe(true);
  await page.reload();
  await ui.install();
  await expect(ui.outcome).toHaveText('Installed');
  await ui.tab('Test').click();
  await expect(ui.panel).toContainText('It ends with “✅ Done”');
  expect(states.savedSettings(plugin)).toMatchObject({
    language: 'en',
    panel: 'timeline',
    toolDetail: 'direct-only',
  });

  await ui.action('Roll back').click();
  await ui.tab('Card preview').click();
  await expect(ui.button('Save to this bot')).toBeDisabled();
  await choice(page, DETAIL, 'Nowhere').check();
  await ui.action('Install').click();
  await expect(ui.dialog).toContainText('that you chose in the preview are saved too');
  await expect(ui.dialog).not.toContainText('Everyone in a chat');
  await ui.button('Install', ui.dialog).click();
  await expect(ui.outcome).toHaveText('Installed');
  expect(states.savedSettings(plugin)).toMatchObject({ panel: 'timeline', toolDetail: 'never' });
});

test('in a small window each setting brings its part into view, and the bot changes only on Save', async ({
  home,
  ui,
  open,
  page,
}) => {
  await page.setViewportSize({ width: 900, height: 600 });
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const plugin = await home.addPlugin();
  await open();
  const save = ui.button('Save to this bot');
  await page.getByRole('radio', { name: 'Card settings' }).check();
  for (const part of [save, group(page, DETAIL), ui.after.getByText('⏳ 3 tools')])
    await expect(part).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  const expectShown = (words) => expect(ui.after.getByText(words).last()).toBeInViewport();

  await choice(page, DETAIL, 'Everywhere').check();
  await expect(page.getByRole('checkbox', { name: 'In a group' })).toBeChecked();
  await expectShown('summarise.py');
  await choice(page, DETAIL, 'In direct chats only').check();
  await expect(ui.after).not.toContainText('summarise.py');
  await choice(page, DETAIL, 'Nowhere').check();
  await expect(page.getByRole('checkbox', { name: 'In a group' })).not.toBeChecked();
  await expect(ui.after).not.toContainText('summarise.py');
  await choice(page, 'Process panel', 'Timeline').check();
  await expectShown('Let me look');
  await page.getByText('More settings').click();
  await choice(page, 'Stop button', 'On').check();
  await expect(ui.after.locator('.chat-card-button')).toBeInViewport();
  const notify = page.getByRole('combobox', { name: 'Notify when done' });
  await notify.selectOption('Never');
  await expect(ui.after.getByRole('article')).toHaveCount(1);
  await notify.selectOption('If it took over 2 min');
  await expect(ui.after.getByRole('article').nth(1)).toBeInViewport();
  await choice(page, 'Footer', 'Model use').check();
  await expectShown(/tokens/);
  await choice(page, 'Pace', 'Economy').check();
  await expect(ui.after).not.toContainText('The weekly report');
  await choice(page, 'Pace', 'Live').check();
  await expectShown('The weekly report');
  await page.getByRole('textbox', { name: 'Monthly budget' }).fill('８,000');
  await choice(page, 'Card language', '中文').check();
  await expectShown('✅ 完成');
  await expect(save).toBeInViewport({ ratio: 1 });
  expect(() => states.savedSettings(plugin)).toThrow('ENOENT');

  const held = latch();
  await page.route('**/call/settings', async (route) => {
    if (route.request().postDataJSON().set) await held.opened;
    await route.continue();
  });
  await save.click();
  await choice(page, 'Card language', 'English').check();
  await choice(page, 'Footer', 'Off').check();
  held.open();
  await expect.poll(() => home.cli('settings', 'footer').then(({ stdout }) => stdout)).toContain('usage');
  await expect(choice(page, 'Footer', 'Off')).toBeChecked();
  await save.press('Enter');
  await expect(ui.panel).toContainText('Saved.');
  await expect(save).toBeFocused();
  expect(states.savedSettings(plugin)).toMatchObject({
    ...{ language: 'en', toolDetail: 'never', panel: 'timeline', footer: 'off' },
    ...{ stopButton: 'on', notifyAfter: 120, pace: 'live', monthlyBudget: 8000 },
  });
});

test('settings that cannot be read never pass for the defaults', async ({ home, ui, open, page }) => {
  const plugin = await home.addPlugin();
  await home.addPlugin({ stateDir: '.openclaw-sales' });
  writeFile(join(plugin.stateDir, 'feishu-patch', 'settings.json'), '{ "toolDetail": "never", }');
  const served = await open();
  const complaint = page.getByText('is not valid JSON');
  await expect(complaint).toBeVisible();
  await expect(choice(page, DETAIL, 'Nowhere')).toBeChecked();
  await ui.button('Save to this bot').click();
  await expect(complaint).toHaveCount(0);
  expect(states.savedSettings(plugin).toolDetail).toBe('never');

  await served.stop();
  await expect(ui.alert.filter({ hasText: 'lost touch' })).toBeVisible();
  await ui.bot('sales').click();
  await expect(ui.panel).toContainText('This bot’s settings cannot be read.');
  await expect(group(page, DETAIL)).toHaveCount(0);
  await expect(ui.button('Save to this bot')).toHaveCount(0);
});

test('changing a setting on an outdated card offers Update; then the month is drawn against the budget', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin({ version: '2026.7.35' });
  states.patchWithEarlierRevision(plugin, 1);
  await open();
  await ui.tab('Card preview').click();
  const update = ui.button('Update', ui.panel);
  await expect(choice(page, 'Process panel', 'By kind')).toBeChecked();
  await expect(update).toHaveCount(0);
  await choice(page, 'Process panel', 'Off').check();
  await ui.button('Save to this bot').click();
  await expect(ui.panel).toContainText('Saved. This card is outdated');
  await update.click();
  await ui.button('Update', ui.dialog).click();
  await expect(ui.headline).toHaveText('The card is installed');
  expect(plugin.hash()).toBe(states.patchedHash(plugin));
  await ui.tab('Card preview').click();
  await choice(page, DETAIL, 'Everywhere').check();
  await expect(update).toHaveCount(0);

  const days = { [dayOf(Date.now())]: { turns: 10, calls: 300, fallbacks: 1, failures: 0 } };
  writeFile(join(plugin.stateDir, 'feishu-patch', 'usage.json'), JSON.stringify({ version: 1, days }));
  await ui.tab('Overview').click();
  await expect(ui.panel).toContainText('Feishu calls this month: 300');
  await expect(ui.panel).toContainText(/At this rate .* within the free plan’s quota of 10,000/);
  await page.getByRole('textbox', { name: 'Monthly budget' }).fill('200');
  await ui.button('Save to this bot').click();
  await expect(ui.panel).toContainText(/Use reached the budget of 200 on .* now take the economy pace/);
  await expect(ui.panel.getByRole('img')).toHaveText('Budget 200');
  expect(states.savedSettings(plugin)).toMatchObject({ monthlyBudget: 200, toolDetail: 'direct-only' });
  await expectAccessible(page);
});
