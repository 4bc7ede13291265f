import { expect } from '@playwright/test';
import { expectAccessible, test } from './fixtures';
import * as states from './states';

for (const [width, height, reducedMotion] of [
  [900, 600, 'reduce'],
  [1280, 800, 'no-preference'],
] as const) {
  test(`at ${width}×${height} the first frame shows the difference, and Play starts from the beginning`, async ({
    home,
    ui,
    open,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ reducedMotion });
    await page.clock.install();
    await home.addPlugin();
    await open();
    await expect(ui.before.getByRole('article')).toHaveCount(0);
    for (const part of [
      ui.before.getByText('Still no message from the bot'),
      ui.after.getByText('Put together this week’s sales report'),
      ui.after.getByText(/⏳ 3 tools .* Search/),
      ui.after.getByText('python3 summarise.py'),
    ])
      await expect(part).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);

    await page.clock.pauseAt(Date.now() + 60_000);
    const time = page.getByRole('slider', { name: 'Time' });
    await ui.button('Play').click();
    await expect(time).toHaveValue('0');
    await page.clock.runFor(2000);
    await ui.button('Pause').click();
    await ui.button('Play').click();
    await expect(time).toHaveValue('20');
    await page.clock.resume();
  });
}

test('a small window opens on the settings once the card is installed, with the comparison a click away', async ({
  home,
  ui,
  open,
  page,
}) => {
  await page.setViewportSize({ width: 900, height: 600 });
  await states.patch(home, await home.addPlugin());
  await open();
  await ui.tab('Card preview').click();
  await expect(ui.button('Save to this bot')).toBeVisible();
  await page.getByRole('radio', { name: 'Compare' }).check();
  await expect(ui.before).toBeVisible();
  await expect(ui.after).toBeVisible();
});

test('plays, pauses and scrubs, with no OpenClaw on the machine', async ({ ui, open, page }) => {
  await open();
  await expect(ui.panel).toContainText('A mock-up');
  const time = page.getByRole('slider', { name: 'Time' });
  await time.press('End');
  await expect(ui.after.getByRole('article')).toHaveCount(1);
  await expect(ui.after).toContainText('✅ Done · ran 4 tools');
  await expect(ui.before.getByRole('article')).toHaveCount(1);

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
    'A long job with a plan': /✅ Done.*5m48s.*Plan · 4\/4.*The reply is ready/,
  };
  for (const [label, ending] of Object.entries(endings)) {
    await page.getByRole('combobox', { name: 'Scene' }).selectOption({ label });
    await expect(ui.button('Pause')).toHaveCount(0, { timeout: 500 });
    await expect(ui.after).toContainText(ending);
    await expect(ui.before.getByRole('article').first()).toBeVisible();
    await expect(ui.panel).not.toContainText(/<font|&#\d+;|\*\*|\| ?-/);
  }
});

test('an approval and a question wait with buttons and one notice, then keep who decided', async ({
  ui,
  open,
  page,
}) => {
  await page.clock.install();
  await open();
  await page.clock.pauseAt(Date.now() + 60_000);
  const buttons = ui.after.locator('.chat-card-button');
  const notices = ui.after.locator('[data-part=notice]');
  const record = ui.after.locator('[data-part=panel]');
  async function playToRequest(label) {
    await page.getByRole('combobox', { name: 'Scene' }).selectOption({ label });
    await page.clock.runFor(4000);
  }

  await playToRequest('An approval');
  await expect(buttons).toHaveText(['Allow once', 'Always allow', 'Deny']);
  await expect(buttons.first()).toBeInViewport();
  await expect(ui.after.locator('.chat-card-text')).toContainText('rm -r exports/2025');
  await expect(notices).toHaveText(['⏸ Waiting for approval, in the card above']);
  await expect(ui.before.getByRole('article')).toHaveCount(0);
  await page.getByRole('checkbox', { name: 'In a group' }).check();
  await expect(buttons).toHaveText(['Deny']);
  await expect(ui.after).not.toContainText('rm -r');
  await expect(notices).toHaveCount(0);
  await page.clock.runFor(10_000);
  await expect(buttons).toHaveCount(0);
  await expect(record).toContainText('✓ Allowed once · You · Terminal');

  await playToRequest('A question for you');
  await expect(buttons).toHaveText(['10 am', '3 pm']);
  await expect(notices).toHaveText(['@You ⏸ Waiting for your answer, in the card above']);
  await page.clock.runFor(10_000);
  await expect(buttons).toHaveCount(0);
  await expect(record).toContainText('✓ Answered · You · Time: 10 am');
  await expect(ui.after).toContainText('Booked');
  await expect(ui.before.getByRole('article').last()).toContainText('Reply with the number');
  await expect(ui.before.locator('[data-from=user]').last()).toHaveText('10 am');
  await expect(ui.before).not.toContainText('Booked');
  await expect(ui.panel).toContainText('“Before” is still waiting');
  await page.clock.resume();
});

test('“Before” is what this bot does, and playback leaves the reader’s scrolling alone', async ({
  home,
  ui,
  open,
  page,
}) => {
  await home.addPlugin({ config: { agents: { defaults: { verboseDefault: 'on' } } } });
  await open();
  await expect(page.getByRole('checkbox', { name: 'Each tool as a message' })).toBeChecked();
  await expect(ui.before.getByRole('article')).toHaveCount(4);
  await expect(ui.after.getByRole('article')).toHaveCount(1);

  const distanceFromEnd = () =>
    ui.after.evaluate((chat) => chat.scrollHeight - chat.clientHeight - chat.scrollTop);
  const scrolled = () => ui.after.evaluate((chat) => chat.scrollTop);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.getByRole('combobox', { name: 'Scene' }).selectOption({ label: 'A long answer' });
  while ((await scrolled()) < 50) await page.clock.runFor(200);
  expect(await distanceFromEnd()).toBeLessThan(5);
  await ui.after.evaluate((chat) => chat.scrollTo({ top: 10 }));
  await page.clock.runFor(2000);
  expect(await distanceFromEnd()).toBeGreaterThan(150);
  expect(await scrolled()).toBe(10);
  await page.clock.resume();
});
