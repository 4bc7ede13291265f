import { expect } from '@playwright/test';
import { OWED_TEXT, writeOwed } from '../support/owed';
import { expectAccessible, test } from './fixtures';
import * as states from './states';

test('Roll back and Remove say how many owed answers they deleted', async ({ home, ui, open, page }) => {
  const plugin = await home.addPlugin();
  await states.patch(home, plugin);
  for (const job of ['a', 'b']) writeOwed(plugin.stateDir, { job });
  await open();
  await ui.action('Roll back').click();
  await expect(page.locator('main')).toContainText('2 answers had not reached Feishu whole');
  await expect(page.locator('main')).not.toContainText(OWED_TEXT);
  await expectAccessible(page);
  await expect(ui.replies('Not delivered whole')).toHaveText(['2', '2']);
  await expect(ui.replies('still waiting when the card was taken off')).toHaveText(['2', '2']);
  await ui.tab('Backups and activity').click();
  await expect(ui.panel).toContainText('Delete undelivered answers (2)');

  writeOwed(plugin.stateDir);
  await ui.showDetails();
  await ui.button('Remove…').click();
  await ui.button('Remove', ui.dialog).click();
  await expect(page.locator('main')).toContainText('One answer had not reached Feishu whole');
});
