import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { appIdOf } from '../rig/config';
import { startRig } from '../rig/rig';
import { scenarios } from '../rig/scenarios';
import { expectAccessible, test } from './fixtures';

const SCOPE = 'cardkit:card:write';

test('clicks alone take a real bot with streaming off and no CardKit scope to a working card, and an overview of its turns', async ({
  ui,
  open,
  page,
  defer,
}) => {
  test.setTimeout(900_000);
  const patiently = expect.configure({ timeout: 240_000 });
  const rig = await startRig({ config: { channels: { feishu: { streaming: { mode: 'off' } } } } });
  defer(() => rig.close());
  const { feishu } = rig;
  feishu.scopes.withdraw(SCOPE);
  const chat = rig.chat();
  const streaming = () =>
    JSON.parse(readFileSync(join(rig.stateDir, 'openclaw.json'), 'utf8')).channels.feishu.streaming.mode;
  await open({ env: { ...rig.env, FEISHU_PATCH_HOME_ONLY: '1' } });

  await test.step('the fix', async () => {
    const connections = rig.connection.spans.length;
    await ui.button('Switch streaming on').click();
    await patiently(ui.outcome).toHaveText('Fixed');
    await expect(ui.action('Undo: Switch streaming on')).toBeVisible();
    expect(streaming()).toBe('partial');
    await rig.until('the bot to reconnect', () => rig.connection.spans.length > connections);
  });

  await test.step('the install, after which Feishu refuses the card and the answer still arrives', async () => {
    await ui.install('Install and restart');
    await patiently(ui.outcome).toHaveText('Installed');
    const lastSteps = page.getByRole('region', { name: 'Two last things' });
    await lastSteps.getByRole('radio', { name: 'Yes' }).click();
    await expect(lastSteps).toContainText('The budget is 8,000');
    const { messages } = await chat.turn([{ text: 'The whole answer.' }]);
    expect(messages.map(({ text }) => text).join()).toContain('The whole answer.');
    await expect(ui.headline).toHaveText('The card is not showing');
    await expect(page.getByText(`its app ${appIdOf()} lacks the scope ${SCOPE}`)).toBeVisible();
    await expect(page.getByRole('link', { name: 'Open the link' })).toHaveAttribute(
      'href',
      `https://open.feishu.cn/app/${appIdOf()}/auth?q=cardkit%3Acard%3Awrite&op_from=openapi`,
    );
    await expectAccessible(page);
  });

  await test.step('the grant', async () => {
    feishu.scopes.grant(SCOPE);
    await ui.button('Check again').click();
    await patiently(ui.panel).toContainText('Feishu takes the card');
    await expect(page.getByRole('link')).toHaveCount(0);
  });

  const { messages } = await chat.turn(scenarios.silent3);
  expect(messages).toMatchObject([
    { text: expect.stringContaining('ran 3 tools'), card: { streaming: false } },
  ]);
  await expect(ui.headline).toHaveText('The card is on');
  await expect(ui.panel).toContainText('The card has handled a message');

  await test.step('the overview, which follows a further turn by itself', async () => {
    await ui.tab('Overview').click();
    await expect(ui.replies('Replies').last()).toHaveText('2');
    await chat.turn(scenarios.plain);
    await expect(ui.replies('Replies').last()).toHaveText('3');
    await expect(ui.replies('Sent without the card').last()).toHaveText('1');
    await expect(ui.replies('lacks a scope (code 99991672)').last()).toHaveText('1');
    await expect(ui.replies('Not delivered whole').last()).toHaveText('0');
    await patiently(ui.panel).toContainText('Running, with the card · Connected to Feishu');
    await expect(ui.panel).toContainText('Plugin file: ours, with the card');
    await expect(ui.panel).not.toContainText(/The whole answer|Three checks|The office/);
    await expectAccessible(page);
  });
});
