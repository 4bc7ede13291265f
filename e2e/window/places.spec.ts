import { join } from 'node:path';
import { expect } from '@playwright/test';
import { expectAccessible, test } from './fixtures';

test('adds a pasted folder, explains a wrong one, and forgets it again', async ({ home, ui, open, page }) => {
  const plugin = await home.addPlugin({ stateDir: join('work', 'bots', 'helpdesk') });
  await open();
  await ui.action('Add a folder').click();
  await page.getByRole('textbox', { name: 'Folder path' }).fill(join(home.path, 'nowhere'));
  await page.keyboard.press('Enter');
  await expect(ui.alert).toContainText('Check the path');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.evaluate((path) => navigator.clipboard.writeText(path), `"${plugin.stateDir}"`);
  await page.keyboard.press('ControlOrMeta+V');
  await ui.button('Add').click();
  await expect(ui.bots).toHaveText([/^helpdesk/]);

  await ui.tool('Settings').click();
  await ui.button('Forget').click();
  await expect(ui.bots).toHaveCount(0);
});

test('practice: a real plugin from npm, marked as such, to install on and roll back', async ({
  home,
  ui,
  open,
  page,
}) => {
  await open({ env: { ...home.env, npm_config_prefer_offline: 'true' } });
  await ui.action('Practice').click();
  await expect(page.getByText('This is only practice')).toBeVisible({ timeout: 100_000 });
  await ui.install();
  await expect(ui.headline).toHaveText('The card is installed');
  await ui.action('Roll back').click();
  await expect(ui.outcome).toHaveText('Rolled back');
  await expect(ui.action('Restart')).toHaveCount(0);
  await ui.button('End practice').click();
  await expect(ui.headline).toHaveText('No Feishu bot found');
});
