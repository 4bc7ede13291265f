import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { expectAccessible, test } from './fixtures';

test('plays, pauses and scrubs, with no OpenClaw on the machine', async ({ ui, open, page }) => {
  await open();
  await expect(ui.panel).toContainText('Mock-up');
  await expect(ui.after.getByRole('article')).toHaveCount(1);
  await expect(ui.after).toContainText('✅ Done · ran 4 tools');
  expect(await ui.before.getByRole('article').count()).toBeGreaterThan(4);

  await ui.after.getByText('🧾 Process').click();
  const time = page.getByRole('slider', { name: 'Time' });
  await time.fill('40');
  await expect(ui.after).toContainText(/⏳ 2 tools .* Terminal python3/);
  await expect(ui.after.getByText('reports/sales-week-12.csv')).toBeVisible();
  await time.fill('0');
  await expect(ui.after).toContainText('⏳ Thinking...');
  await expect(ui.before.getByRole('article')).toHaveCount(0);

  await ui.button('Play').click();
  await expect(ui.after).toContainText('💬 Let me look');
  await ui.button('Pause').click();
  await expect(ui.button('Play')).toBeVisible();

  const phone = await ui.after.boundingBox();
  await page.getByRole('radio', { name: 'Desktop' }).check();
  expect((await ui.after.boundingBox()).width).toBeGreaterThan(phone.width);
});

test('shows every scene, and with reduced motion starts none by itself', async ({ ui, open, page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await open();
  const endings = {
    'A quick question': /7 am.*✅ Done/,
    Thinking: /Yearly is cheaper/,
    'A tool fails': /✗ npm test.*2 tests failed/,
    'A long answer': /📄 1\/3.*📄 2\/3.*📄 3\/3/,
    'A background task': /🧾 Background task · Competitor research/,
  };
  for (const [label, ending] of Object.entries(endings)) {
    await page.getByRole('combobox', { name: 'Scene' }).selectOption({ label });
    await expect(ui.button('Pause')).toHaveCount(0, { timeout: 500 });
    await expect(ui.after).toContainText(ending);
    await expect(ui.before.getByRole('article').first()).toBeVisible();
    await expect(ui.panel).not.toContainText(/<font|&#\d+;|\*\*/);
  }
});

test('a setting changes the card at once, and the bot only when saved', async ({ home, ui, open, page }) => {
  const plugin = await home.addPlugin();
  await open();
  await expect(ui.after).toContainText(/✅ 完成.*summarise\.py/);
  await page.getByRole('radio', { name: 'English' }).check();
  await page.getByRole('checkbox', { name: 'In a group' }).check();
  await expect(ui.after).toContainText('✅ Done');
  await expect(ui.after).not.toContainText('summarise.py');
  await page.getByRole('radio', { name: 'Everywhere' }).check();
  await expect(ui.after).toContainText('summarise.py');

  const saved = () =>
    JSON.parse(readFileSync(join(plugin.stateDir, 'feishu-patch', 'settings.json'), 'utf8'));
  expect(saved).toThrow('ENOENT');
  await ui.button('Save to this bot').click();
  await expect(ui.panel).toContainText('Saved. No restart needed.');
  expect(saved()).toMatchObject({ language: 'en', toolDetail: 'always' });
});

test('in a small window the settings stay in view with the card', async ({ home, ui, open, page }) => {
  await page.setViewportSize({ width: 900, height: 600 });
  await home.addPlugin();
  await open();
  await expect(ui.button('Save to this bot')).toBeInViewport({ ratio: 1 });
  await page.getByRole('combobox', { name: 'Card language' }).selectOption('English');
  await expect(ui.after.getByText('✅ Done')).toBeInViewport();
  await expectAccessible(page);
});
