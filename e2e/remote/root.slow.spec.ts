import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { lacksLinux, startLinux } from '../linux/linux';
import { moveToAccount, moveToContainer } from '../linux/real-bot';
import { prepareRig } from '../rig/rig';
import { scenarios } from '../rig/scenarios';
import { expectAccessible, test } from '../window/fixtures';
import { addServer } from './window';

test.skip(lacksLinux);

async function isOneCard(rig) {
  const { messages } = await rig.chat().turn(scenarios.silent3);
  expect(messages.at(-1).text).toBeTruthy();
  return messages.length === 1 && messages[0].text.includes('ran 3 tools');
}

test('as root, with real gateways under an account and in two containers: a breaking patch is taken back, and all get the card', async ({
  home,
  ui,
  open,
  defer,
}) => {
  test.setTimeout(1_500_000);
  const patiently = expect.configure({ timeout: 420_000 });
  const linux = await startLinux({ hasNode: false, hasDocker: true });
  defer(() => linux.close());
  const rigs = [await prepareRig(), await prepareRig(), await prepareRig()];
  for (const rig of rigs) defer(() => rig.close());
  await moveToAccount(linux, rigs[0], 'claw');
  await moveToContainer(linux, rigs[1], { name: 'sales', state: 'bind' });
  const support = await moveToContainer(linux, rigs[2], { name: 'support', state: 'volume' });
  await Promise.all(rigs.map((rig) => rig.start()));
  const pristine = readFileSync(rigs[2].bundle);

  await open({ env: home.env });
  const { host, port, user, password, hostKey } = linux;
  await addServer(ui, { host, port, user, password }, hostKey);
  const list = ui.page.getByRole('navigation');
  await patiently(ui.dialog).toBeHidden();
  await expect(ui.bots).toHaveCount(3);
  await expect(list).toContainText(/root@.*claw.*sales.*support/);
  await expect(ui.headline).toHaveText('The card is not installed');
  await expectAccessible(ui.page);

  const mend = support.crashOnPatch();
  await ui.bots.last().click();
  await expect(ui.page.getByRole('heading', { level: 1 })).toContainText('support');
  await ui.install('Install and restart');
  await expect(ui.headline).toHaveText('Installing…');
  await patiently(ui.headline).not.toHaveText('Installing…');
  await expect(ui.alert).toContainText('so the card was rolled back. The channel is up.');
  expect(readFileSync(rigs[2].bundle).equals(pristine)).toBe(true);
  await support.ready();
  expect(await isOneCard(rigs[2])).toBe(false);
  mend();

  await ui.tool('Install on all').click();
  await expect(ui.dialog.getByRole('listitem').filter({ hasText: 'Default bot' })).toHaveText([
    /claw.*Runs as the account claw/,
    /sales.*Runs as the account node/,
    /support.*Runs as the account node/,
  ]);
  await ui.button('Install and restart', ui.dialog).click();
  await patiently(ui.dialog.getByRole('heading')).toHaveText(/^Installed on/);
  await expect(ui.dialog.getByRole('heading')).toHaveText('Installed on 3 of 3');
  expect(await Promise.all(rigs.map(isOneCard))).toEqual([true, true, true]);
});
