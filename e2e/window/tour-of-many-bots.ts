// The list and "Install on all" with nineteen bots, for screenshots.ts.
import { expect as quickly } from '@playwright/test';
import { addHeldBot } from '../support/held-bot';
import { addManyBots } from './many-bots';
import type { Stage } from './tours';

const expect = quickly.configure({ timeout: 90_000 });

export async function manyBots({ home, ui, open, shoot, defer }: Stage): Promise<void> {
  const { connect, lineToWest } = await addManyBots(home, defer);
  const own = await addHeldBot({ home });
  defer(own.close);
  await open();
  await connect(ui);
  await expect(ui.bots).toHaveCount(19);
  await ui.bot('sales').click();
  await shoot('many-bots');
  await ui.bot('billing').click();
  await shoot('many-bots-scrolled');

  await ui.tool('Install on all').click();
  await ui.dialog.getByRole('checkbox', { name: /^design/ }).uncheck();
  await shoot('many-bots-choose');
  const release = own.hold('health');
  await ui.button('Install and restart', ui.dialog).click();
  await expect(ui.dialog).toContainText('Installing on 1 of');
  await expect.poll(own.restarts).toBe(1);
  await shoot('many-bots-installing');
  await ui.button('Cancel').click();
  await shoot('many-bots-cancelling');
  release();
  await ui.button('Close').waitFor();
  await shoot('many-bots-cancelled');
  await ui.button('Close').click();

  await ui.action('Install').waitFor();
  lineToWest.cut();
  await expect(ui.bots).toHaveCount(14);
  await ui.page.getByRole('button', { name: 'need attention' }).click();
  await shoot('many-bots-offline');
}
