import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { scenarios } from '../rig/scenarios';
import { test } from '../window/fixtures';
import { lineTo } from './line';
import { startRealServer } from './real-server';
import { lacksSshd } from './sshd';
import { addServer, machineRow } from './window';

test.skip(lacksSshd);

test('on a server’s real gateway: add by password, install through a cut, add by key, roll back', async ({
  home,
  ui,
  open,
  defer,
}) => {
  test.setTimeout(900_000);
  const patiently = expect.configure({ timeout: 240_000 });
  const { rig, sshd } = await startRealServer(defer);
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
