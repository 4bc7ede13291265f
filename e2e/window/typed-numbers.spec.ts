// A number is read as people write it, or its text is kept and the field says what is wrong.
import { expect } from '@playwright/test';
import { expectAccessible, test } from './fixtures';
import * as states from './states';

const budgetIn = (within) => within.getByRole('textbox', { name: 'Monthly budget' });

test('the budget shows how it was read, and Enter saves it, unless it ends a composition', async ({
  home,
  ui,
  open,
  page,
}) => {
  await page.setViewportSize({ width: 900, height: 600 });
  const plugin = await home.addPlugin();
  await open();
  await page.getByRole('radio', { name: 'Card settings' }).check();
  const saves: unknown[] = [];
  page.on('request', (request) => {
    const set = request.url().endsWith('/call/settings') && request.postDataJSON().set;
    if (set) saves.push(set.monthlyBudget);
  });
  await page.getByText('More settings').click();
  const budget = budgetIn(page);
  await budget.pressSequentially('10000.00');
  await expect(budget).toHaveValue('10000.00');
  await expect(budget).toHaveAccessibleDescription(/^10,000 calls a month/);

  await budget.fill('5');
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send('Input.imeSetComposition', { text: '万', selectionStart: 1, selectionEnd: 1 });
  await keyboard.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter' });
  await keyboard.send('Input.insertText', { text: '万' });
  await expect(budget).toHaveValue('5万');
  await expect(budget).toHaveAccessibleDescription(/^50,000 calls a month/);
  await budget.fill('1.5万');
  await budget.press('Enter');
  await expect(ui.panel).toContainText('Saved.');
  expect(states.savedSettings(plugin).monthlyBudget).toBe(15_000);

  await budget.fill('10.000');
  await budget.press('Enter');
  await expect(budget).toHaveAccessibleDescription(/^“10.000” can be read in two ways. Type a number/);
  await expect(page.getByText('can be read in two ways')).toBeInViewport({ ratio: 1 });
  await expect(ui.button('Save to this bot')).toBeDisabled();
  await expect(ui.panel).not.toContainText('Saved.');
  await expectAccessible(page);

  await budget.fill('');
  await budget.press('Enter');
  await expect(ui.panel).toContainText('Saved.');
  expect(saves).toEqual([15_000, 0]);
});

test('Install waits for a budget that cannot be read, and a cancelled dialog keeps no choice', async ({
  home,
  ui,
  open,
  page,
}) => {
  const plugin = await home.addPlugin();
  await open();
  await page.getByText('More settings').click();
  await budgetIn(page).fill('5万多');
  await page.reload();
  await expect(budgetIn(page)).toHaveValue('5万多');

  await ui.action('Install').click();
  await expect(ui.button('Install', ui.dialog)).toBeDisabled();
  await budgetIn(ui.dialog).press('Enter');
  await budgetIn(ui.dialog).fill('6万');
  await ui.dialog.getByRole('radio', { name: 'Everywhere' }).check();
  await page.keyboard.press('Escape');
  await expect(budgetIn(page)).toHaveValue('5万多');
  await expect(page.getByRole('radio', { name: 'In direct chats only' })).toBeChecked();
  expect(states.isPristine(plugin)).toBe(true);

  await ui.action('Install').click();
  await budgetIn(ui.dialog).fill('10k');
  await budgetIn(ui.dialog).press('Enter');
  await expect(ui.outcome).toHaveText('Installed');
  expect(states.savedSettings(plugin)).toMatchObject({ monthlyBudget: 10_000, toolDetail: 'direct-only' });
});

test('a port shows how it was read, and a wrong one stops Connect', async ({ ui, open }) => {
  await open();
  await ui.tool('Add a server').click();
  const field = (name: string) => ui.dialog.getByRole('textbox', { name, exact: true });
  await field('Address').fill('127.0.0.1');
  await field('User').fill('bot');
  await field('Password').fill('unused');
  await field('Port').fill('２，２２２');
  await expect(field('Port')).toHaveAccessibleDescription('Port 2222.');
  await expect(ui.button('Connect')).toBeEnabled();
  await field('Port').fill('7万');
  await expect(field('Port')).toHaveAccessibleDescription(/^“7万” is too large. Type a port from 1 to 65535/);
  await expect(ui.button('Connect')).toBeDisabled();
});
