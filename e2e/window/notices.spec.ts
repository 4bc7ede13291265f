// A notice shows once, and only while it is true.
import { expect } from '@playwright/test';
import { test } from './fixtures';
import * as states from './states';

test('a cause that fails several calls is told once, on every tab', async ({ home, ui, open, page }) => {
  await states.patch(home, await home.addPlugin());
  const served = await open();
  await expect(ui.headline).toHaveText('The card is installed');
  // The preview's code is fetched when it is first shown.
  await ui.tab('Card preview').click();
  await expect(ui.after).toBeVisible();
  await served.stop();
  const notice = page.getByText('lost touch');
  await expect(notice).toHaveCount(1);

  const failed = ['backups', 'activity'].map((method) =>
    page.waitForEvent('requestfailed', (request) => request.url().endsWith(`/call/${method}`)),
  );
  await ui.tab('Backups and activity').click();
  await Promise.all(failed);
  await expect(notice).toHaveCount(1);
  await ui.tab('Card preview').click();
  await expect(ui.panel).toContainText('This bot’s settings cannot be read.');
  await expect(notice).toHaveCount(1);
});

test('"Removed." is in view when it comes, and is gone for good after a new install', async ({
  home,
  ui,
  open,
  page,
}) => {
  await page.setViewportSize({ width: 900, height: 600 });
  await states.patch(home, await home.addPlugin());
  await open();
  await ui.tool('Settings').click();
  await ui.button('Remove everything').click();
  await ui.button('Remove everything', ui.dialog).click();
  await expect(ui.alert).toContainText(/^Removed\./);
  await expect(ui.alert).toBeInViewport({ ratio: 1 });

  await ui.bots.click();
  await ui.install();
  await expect(ui.outcome).toHaveText('Installed');
  await ui.action('Roll back').click();
  await expect(ui.outcome).toHaveText('Rolled back');
  await ui.tool('Settings').click();
  await expect(ui.button('Remove everything')).toBeVisible();
  await expect(ui.alert).toHaveCount(0);
});
