// The window and the command, each in its own process, beside a real gateway: both go by the newest evidence.
import { expect } from '@playwright/test';
import { json } from '../cli/helpers';
import { startRig } from '../rig/rig';
import { scenarios } from '../rig/scenarios';
import { cliWith } from '../support/home';
import { expectNoAnswerToEnd, STREAMING_OFF } from './busy-gateway';
import { test } from './fixtures';

const SCOPE = 'cardkit:card:write';
const OWNER = 'ou_owner';
const patiently = expect.configure({ timeout: 240_000 });

test('a test with Feishu is kept, until a newer turn or test says otherwise', async ({
  ui,
  open,
  page,
  defer,
}) => {
  test.setTimeout(900_000);
  const rig = await startRig({
    patched: true,
    config: { commands: { ownerAllowFrom: [OWNER], allowFrom: { '*': ['*'] } } },
  });
  defer(() => rig.close());
  const { scopes } = rig.feishu;
  const env = { ...rig.env, FEISHU_PATCH_HOME_ONLY: '1' };
  const user = { cli: cliWith(env) };
  const chat = rig.chat({ user: OWNER });
  await open({ env });
  await ui.tab('Test').click();

  /** As the open page shows it, as a reloaded page does, and as the command does. */
  async function expectEverywhere(kind: string, headline: string, testTab: RegExp) {
    await patiently(ui.headline).toHaveText(headline);
    await patiently(ui.panel).toContainText(testTab);
    await page.reload();
    await ui.tab('Test').click();
    await patiently(ui.headline).toHaveText(headline);
    await expect(ui.panel).toContainText(testTab);
    if (headline !== 'The card is on') await expect(ui.panel.locator('[data-tone=good]')).toHaveCount(0);
    expect((await json(user, 'status')).installs[0].situation.kind).toBe(kind);
  }

  await test.step('a test fails after a good turn', async () => {
    await chat.turn(scenarios.plain);
    await patiently(ui.panel).toContainText('The card has handled a message');
    scopes.withdraw(SCOPE);
    await ui.button('Test with Feishu').click();
    await expectEverywhere('hindered', 'The card is not showing', /The test did not pass/);
    await expect(page.getByRole('link', { name: 'Open the link' })).toHaveCount(1);
    expect((await user.cli('status')).stdout).toMatch(/last test +default did not pass/);
  });

  await test.step('a good turn ends that, also after a restart', async () => {
    scopes.grant(SCOPE);
    await chat.turn(scenarios.plain);
    await expectEverywhere('on', 'The card is on', /The card has worked since/);
    await rig.stop();
    await rig.start();
    await expectEverywhere('untried', 'The card is on', /Waiting for the first.*The card has worked since/);
  });

  await test.step('the command’s test passes, and then a turn is refused', async () => {
    expect(await json(user, 'test-card')).toMatchObject({ passed: true });
    await expectEverywhere('untried', 'The card is on', /Feishu takes the card/);
    scopes.withdraw(SCOPE);
    await chat.turn(scenarios.plain);
    await expectEverywhere('hindered', 'The card is not showing', /a later reply had no card/);
  });

  await test.step('a test passes, and then a turn is skipped', async () => {
    scopes.grant(SCOPE);
    await ui.button('Check again').click();
    await expectEverywhere('untried', 'The card is on', /Feishu takes the card/);
    await chat.command('/send off');
    await chat.turn([{ text: 'Quiet.' }]);
    await expectEverywhere(
      'missed',
      'The last reply did not come on the card',
      /the last message got no card.*a later reply had no card/,
    );
  });
});

test('“The bot does not answer” ends by itself', async ({ ui, open, defer }) => {
  test.setTimeout(900_000);
  const rig = await startRig({ config: STREAMING_OFF });
  defer(() => rig.close());
  await open({ env: { ...rig.env, FEISHU_PATCH_HOME_ONLY: '1' } });
  await expectNoAnswerToEnd(ui, rig);
});
