import { expect } from '@playwright/test';
import { expectAccessible, latch, test } from './fixtures';
import * as states from './states';

test('the main journey needs no mouse', async ({ home, ui, open, page }) => {
  await home.addPlugin();
  const sales = await home.addPlugin({ stateDir: '.openclaw-sales' });
  await open();
  async function tabTo(target) {
    await target.waitFor();
    for (let presses = 0; presses < 12; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) break;
      await page.keyboard.press('Tab');
    }
    await expect(target).toBeFocused();
  }

  await tabTo(ui.bots.first());
  await page.keyboard.press('ArrowDown');
  await tabTo(ui.action('Install'));
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await expect(ui.action('Install')).toBeFocused();
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await tabTo(ui.action('Roll back'));
  expect(sales.hash()).toBe(states.patchedHash(sales));
  await page.keyboard.press('Space');
  await expect(ui.outcome).toHaveText('Rolled back');
  await expect(ui.headline).toBeFocused();
  await expect(ui.headline).toHaveCSS('outline-style', 'solid');
  await tabTo(ui.tab('Overview'));
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await tabTo(page.getByRole('button', { name: /^Following each request/ }));
  await page.keyboard.press('Enter');
  await expect(ui.diff).toBeFocused();
});

test.describe('on a Chinese system in dark mode', () => {
  test.use({ locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 900, height: 600 } });

  test('follows the system until told otherwise, and remembers', async ({ home, ui, open, page }) => {
    await states.patchAndLose(home, await home.addPlugin());
    await open();
    const root = page.locator('html');
    await expect(page.getByRole('heading', { name: '一次更新移除了卡片' })).toBeVisible();
    await expect(ui.panel).toContainText('插件文件：原始文件');
    await expectAccessible(page);
    await ui.tab('卡片预览').click();
    await expect(page.getByRole('region', { name: '安装后' })).toContainText('帮我整理本周的销售周报');
    await expect(root).toHaveAttribute('lang', 'zh-CN');
    await expect(root).toHaveCSS('color-scheme', 'dark');
    await expectAccessible(page);
    await ui.tab('改动').click();
    await expect(page.getByRole('region', { name: '第三方库' })).toBeVisible();
    await expectAccessible(page);
    await page.getByRole('radio', { name: '逐行差异' }).check();
    await expect(page.getByRole('search')).toBeVisible();
    await expectAccessible(page);

    await ui.tool('设置').click();
    await page.getByRole('radio', { name: '浅色' }).check();
    const saved = page.waitForResponse((response) => response.request().postData()?.includes('"en"'));
    await page.getByRole('radio', { name: 'English' }).check();
    await saved;
    await expect(page).toHaveTitle('Feishu Patch Manager');
    await expectAccessible(page);
    await ui.bots.click();

    // Nothing is painted in the system's theme or language while the saved ones are on their way.
    const held = latch();
    await page.route('**/call/preferences', (route) => held.opened.then(() => route.continue()));
    const scanned = page.waitForResponse('**/call/scan');
    await page.reload();
    await scanned;
    await expect(root).toHaveCSS('color-scheme', 'light');
    await expect(page.locator('body')).toHaveText('');
    held.open();
    await expect(ui.headline).toHaveText('An update removed the card');

    const widthInEms = await ui.headline.evaluate((heading) => {
      const marks = heading.appendChild(
        Object.assign(document.createElement('span'), { textContent: '’“”' }),
      );
      return marks.getBoundingClientRect().width / parseFloat(getComputedStyle(marks).fontSize);
    });
    expect(widthInEms).toBeLessThan(2);
  });
});
