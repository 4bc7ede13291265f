import { expect } from '@playwright/test';
import { startRig } from '../rig/rig';
import { scenarios } from '../rig/scenarios';
import { latch, test } from './fixtures';

test('on a real gateway: Install waits for a turn, the next is one card, and Roll back takes effect at once', async ({
  ui,
  open,
  defer,
}) => {
  test.setTimeout(900_000);
  const patiently = expect.configure({ timeout: 240_000 });
  const rig = await startRig();
  defer(() => rig.close());
  const isOneCard = async () => {
    const { messages } = await rig.chat().turn(scenarios.silent3);
    return messages.length === 1 && messages[0].text.includes('ran 3 tools');
  };
  await open({ env: { ...rig.env, FEISHU_PATCH_HOME_ONLY: '1' } });
  const [asked, answered] = [latch(), latch()];
  const hold = () => (asked.open(), answered.opened);
  const underWay = await rig.chat().send({ steps: [{ before: hold, text: 'The whole answer.' }] });
  await asked.opened;

  await ui.install('Install and restart');
  await patiently(ui.action('Restart now')).toBeVisible();
  answered.open();
  await patiently(ui.headline).toHaveText('The card is on');
  await expect(ui.steps.last()).toHaveText('Health check: done');
  expect(underWay.messages.map(({ text }) => text).join()).toContain('The whole answer.');

  await ui.tab('Test').click();
  await expect(ui.panel).toContainText('Waiting for the first message');
  expect(await isOneCard()).toBe(true);
  await expect(ui.panel).toContainText('The card has handled a message');

  await ui.action('Roll back').click();
  await expect(ui.outcome).toHaveText('Rolled back');
  await expect(ui.headline).toHaveText('The card is not installed');
  expect(await isOneCard()).toBe(false);
});
