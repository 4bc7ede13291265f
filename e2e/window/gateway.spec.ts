import { expect } from '@playwright/test';
import { startRig } from '../rig/rig';
import { scenarios } from '../rig/scenarios';
import { test } from './fixtures';

test('on a real gateway: install and restart, the test message, roll back and restart', async ({
  ui,
  open,
}) => {
  test.setTimeout(900_000);
  const patiently = expect.configure({ timeout: 180_000 });
  const rig = await startRig();
  try {
    await open({ env: { ...rig.env, FEISHU_PATCH_HOME_ONLY: '1' } });
    await ui.install('Install and restart');
    await patiently(ui.headline).toHaveText('The card is on');
    await expect(ui.steps).toHaveText(
      ['Check', 'Back up', 'Patch', 'Verify', 'Restart', 'Health check'].map((step) => `${step}: done`),
    );

    await expect(ui.panel).toContainText('Waiting for the first message');
    await rig.chat().turn(scenarios.silent3);
    await expect(ui.panel).toContainText('The card has handled a message');

    await ui.action('Roll back').click();
    await expect(ui.outcome).toHaveText('Rolled back');
    await ui.action('Restart').click();
    await expect(ui.dialog).toContainText('takes the bot offline');
    await ui.button('Restart', ui.dialog).click();
    await patiently(ui.headline).toHaveText('The card is not installed');
  } finally {
    await rig.close();
  }
});
