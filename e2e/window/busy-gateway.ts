import { expect } from '@playwright/test';
import type { Rig } from '../rig/rig';
import type { Screen } from './screen';

export const STREAMING_OFF = { channels: { feishu: { streaming: { mode: 'off' } } } };

/** Fixes the config while the gateway is too busy to answer. The window must notice by itself when it does again. */
export async function expectNoAnswerToEnd(ui: Screen, rig: Rig): Promise<void> {
  const patiently = expect.configure({ timeout: 240_000 });
  const noAnswer = ui.page.getByText('The bot does not answer');
  await ui.tab('Overview').click();
  await patiently(ui.panel).toContainText('Connected to Feishu');

  const connections = rig.connection.spans.length;
  const { pid } = rig.gateway;
  if (pid === undefined) throw new Error('The gateway has no process.');
  // Its port stays open, so neither a file nor a port shows when it goes on.
  process.kill(pid, 'SIGSTOP');
  try {
    await ui.button('Switch streaming on').click();
    await patiently(ui.outcome).toHaveText('Fixed');
    await patiently(noAnswer).toBeVisible();
    const asked = ui.page.waitForResponse(
      (response) =>
        response.url().endsWith('/call/doctor') && !response.request().postData()?.includes('cached'),
    );
    await ui.button('Check again').click();
    expect(await (await asked).text()).toContain('no-answer');
  } finally {
    process.kill(pid, 'SIGCONT');
  }
  await rig.until('the bot to reconnect', () => rig.connection.spans.length > connections, 240_000);
  await patiently(ui.panel).toContainText('Connected to Feishu');
  await expect(noAnswer).toHaveCount(0);
}
