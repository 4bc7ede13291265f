import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { scenarios } from '../rig/scenarios';
import { test } from '../window/fixtures';
import { lineTo } from './line';
import { startRealServer } from './real-server';
import { lacksSshd } from './sshd';
import { addServer, machineRow } from './window';

test.skip(lacksSshd);

test('on a server’s real gateway: add by password, fix, install through a cut, test, add by key, roll back', async ({
  home,
  ui,
  open,
  defer,
}) => {
  test.setTimeout(900_000);
  const patiently = expect.configure({ timeout: 240_000 });
  const { rig, sshd } = await startRealServer(defer, {
    channels: { feishu: { streaming: { mode: 'off' } } },
  });
  const { host, user, password, keyFile, hostKey } = sshd;
  const pristine = readFileSync(rig.bundle);
  const line = await lineTo(sshd.port);
  defer(() => line.close());
  const isOneCard = async () => {
    const { messages } = await rig.chat().turn(scenarios.silent3);
    return messages.length === 1 && messages[0].text.includes('ran 3 tools');
  };
  await open({ env: home.env });

  await addServer(ui, { host, port: line.port, user, password }, hostKey);
  await expect(ui.headline).toHaveText('The card is not installed');
  const connections = rig.connection.spans.length;
  await ui.button('Switch streaming on').click();
  await patiently(ui.outcome).toHaveText('Fixed');
  await rig.until('the bot to reconnect', () => rig.connection.spans.length > connections);
  await ui.install('Install and restart');
  await patiently(ui.steps.filter({ hasText: /Restart.*under way/ })).toBeVisible();
  line.cut();
  await expect(ui.headline).toHaveText('The work goes on without you');
  line.isDown = false;
  await patiently(ui.headline).toHaveText(/^The card is (on|not)|^Restart/);
  await expect(ui.headline).toHaveText('The card is on');
  await expect(ui.steps.last()).toHaveText('Health check: done');
  expect(await isOneCard()).toBe(true);
  await ui.tab('Test').click();
  await expect(ui.panel).toContainText('The card has handled a message');
  await ui.button('Test with Feishu').click();
  await patiently(ui.panel).toContainText('Feishu takes the card');
  await ui.button('Send me a sample…').click();
  await patiently(ui.dialog.getByRole('radio')).not.toHaveCount(0);
  await ui.dialog.getByRole('radio').first().check();
  await ui.button('Send').click();
  await patiently(ui.panel).toContainText('The sample went to');
  await ui.tab('Overview').click();
  await expect(ui.replies('Replies')).toHaveText(['1', '1']);

  await machineRow(ui, sshd).click();
  await ui.button('Forget…').click();
  await ui.button('Forget', ui.dialog).click();
  await expect(ui.dialog).toBeHidden();
  await addServer(ui, { host, port: sshd.port, user, keyFile }, hostKey);
  await ui.action('Roll back').click();
  await expect(ui.outcome).toHaveText('Rolled back');
  expect(readFileSync(rig.bundle).equals(pristine)).toBe(true);
  expect(await isOneCard()).toBe(false);
});
