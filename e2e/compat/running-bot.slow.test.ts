// "Test with Feishu" beside a running gateway that Feishu has refused.
import { expect, it, onTestFinished } from 'vitest';
import { json } from '../cli/helpers';
import { SESSION_PER_PERSON } from '../rig/config';
import { startRig } from '../rig/rig';
import { answerOf, scenarios } from '../rig/scenarios';
import { cliWith } from '../support/home';

it('ends the finding once the scope is granted, and knows who has paired and who has written', async () => {
  const rig = await startRig({
    patched: true,
    config: SESSION_PER_PERSON,
    accounts: { closed: { dmPolicy: 'pairing', allowFrom: [] } },
  });
  onTestFinished(() => rig.close());
  const bot = { cli: cliWith(rig.env) };
  const findings = async () => (await json(bot, 'doctor')).findings.map(({ code }) => code);
  const chat = rig.chat();

  rig.feishu.scopes.withdraw('cardkit:card:write');
  await chat.turn(scenarios.plain);
  await expect.poll(findings, { timeout: 60_000 }).toEqual(['scope-missing']);
  rig.feishu.scopes.grant('cardkit:card:write');
  // Another account's pass says nothing of this one.
  expect(await json(bot, 'test-card', '--account', 'closed')).toMatchObject({ passed: true });
  expect(await findings()).toEqual(['scope-missing']);
  expect(await json(bot, 'test-card', '--account', 'default')).toMatchObject({ passed: true });
  expect(await findings()).toEqual([]);

  const newcomer = rig.chat({ account: 'closed' });
  const asked = await newcomer.send({ dropped: true });
  await rig.until('a pairing code', () => asked.messages.length > 0);
  await rig.approvePairing(asked.messages[0].text);
  expect((await json(bot, 'test-card', '--people')).people).toEqual([
    { account: 'default', openId: chat.user, name: 'Colleague' },
    { account: 'closed', openId: newcomer.user, name: null },
  ]);

  expect((await chat.turn(scenarios.plain)).messages).toMatchObject([
    { card: { elements: { content: answerOf(scenarios.plain), progress: expect.any(String) } } },
  ]);
});
