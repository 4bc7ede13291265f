// A reply that was read before the user's change, and arrives after it, must not undo that change.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { pluginBuild } from '../../patches/tools/builds';
import { latch, test } from './fixtures';

/** Lets the manager answer the page's next call of `method`, and keeps the answer from the page until `deliver`. */
async function holdReply(page, method) {
  const [answered, released] = [latch(), latch()];
  let held;
  await page.route(`**/call/${method}`, async (route) => {
    if (held) return route.fallback();
    held = route.request();
    const response = await route.fetch();
    answered.open();
    await released.opened;
    await route.fulfill({ response });
  });
  async function deliver() {
    released.open();
    await (await held.response()).finished();
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
  }
  return { answered: answered.opened, deliver };
}

/** The page reads everything again when it regains the focus. */
async function holdRefresh(page, method) {
  const reply = await holdReply(page, method);
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await reply.answered;
  return reply;
}

test('the theme and language never go back, and the last choices are saved', async ({ ui, open, page }) => {
  const { url } = await open();
  await ui.tool('Settings').click();
  const radio = (name) => page.getByRole('radio', { name, exact: true });
  const stale = await holdRefresh(page, 'preferences');
  for (const name of ['Light', 'Dark', '简体中文']) await radio(name).check();
  const shown = await page.evaluateHandle(() => {
    const root = document.documentElement;
    const seen = new Set([`${root.dataset.theme} ${root.lang}`]);
    new MutationObserver(() => seen.add(`${root.dataset.theme} ${root.lang}`)).observe(root, {
      attributes: true,
    });
    return seen;
  });
  await stale.deliver();

  const other = await page.context().newPage();
  await other.goto(url);
  await expect(other.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(other.locator('html')).toHaveAttribute('lang', 'zh-CN');
  await other.close();
  expect(await shown.evaluate((seen) => [...seen])).toEqual(['dark zh-CN']);
});

test('the bot of an added folder stays selected', async ({ home, ui, open, page }) => {
  await home.addPlugin();
  const far = await home.addPlugin({ stateDir: join('east', 'helpdesk') });
  await open();
  await ui.action('Install').waitFor();
  const stale = await holdRefresh(page, 'scan');
  await ui.tool('Add a folder').click();
  await page.getByRole('textbox', { name: 'Folder path' }).fill(far.stateDir);
  await Promise.all([page.waitForResponse('**/call/addFolder'), page.keyboard.press('Enter')]);
  await stale.deliver();
  await expect(ui.dialog).toHaveCount(0);
  await expect(ui.bot('helpdesk')).toHaveAttribute('aria-selected', 'true');
});

test('a card setting stays as it was saved', async ({ home, ui, open, page }) => {
  await home.addPlugin();
  await open();
  const nowhere = page.getByRole('radio', { name: 'Nowhere' });
  await nowhere.check();
  const stale = await holdRefresh(page, 'settings');
  // The scan that follows a save would have the settings read once more, and so hide the fault.
  const nextScan = await holdReply(page, 'scan');
  await ui.button('Save to this bot').click();
  await expect(ui.panel).toContainText('Saved.');
  await nextScan.answered;
  await stale.deliver();
  expect(await nowhere.isChecked()).toBe(true);
  await nextScan.deliver();
});

test('a failure that was dismissed does not come back', async ({ home, ui, open, page }) => {
  const plugin = await home.addPlugin();
  await open();
  await ui.action('Install').click();
  writeFileSync(plugin.bundle, (await pluginBuild('2026.9.4')).bytes);
  const failure = await holdReply(page, 'install');
  await ui.button('Install', ui.dialog).click();
  await ui.button('Dismiss', ui.alert).click();
  await expect(ui.alert).toHaveCount(0);
  const nextScan = await holdReply(page, 'scan');
  await failure.deliver();
  await nextScan.answered;
  await nextScan.deliver();
  expect(await ui.alert.count()).toBe(0);
});
