// Who may see what of the agent's text, in every place where the chat could keep it.
import { afterEach, describe, expect, vi } from 'vitest';
import { sleep } from '../feishu/refusals';
import { scenario } from '../testing/fake-clock';

const [APP_SECRET, MODEL_KEY, CRM_TOKEN] = ['walnut4711river', 'sk-maple2026stone', 'birch2026field'];
const PASSWORD = 'Zq8vLm2Xp9';
const cfg = {
  channels: {
    feishu: { appSecret: APP_SECRET, groups: { oc_1: { systemPrompt: `WiFi 密码是 ${PASSWORD}` } } },
  },
  models: { providers: { main: { apiKey: MODEL_KEY } } },
  skills: { entries: { crm: { env: { CRM_TOKEN } } } },
};
const STEPS = `下一步：\n- 用 ${APP_SECRET} 换 token\n- mysql -uroot -pGh7tRw4Ks2`;
const sent = (bot) => JSON.stringify(bot.feishu.calls);
const kept = (turn) => JSON.stringify(turn.messages.map(({ text, card }) => [text, card?.summary]));
const silently = (turn) => (turn.endRun(), turn.skipSilently(), turn.idle());

afterEach(() => vi.unstubAllEnvs());

describe('text before a call that stays in the answer', () => {
  scenario(
    'is masked in the card and in the chat list, however the turn ends',
    async (bot) => {
      for (const end of [
        (turn) => turn.finish('好了。'),
        silently,
        (turn) => (turn.endRun({ aborted: true }), turn.idle()),
      ]) {
        const turn = bot.dispatch({ group: true }).start();
        await turn.type(STEPS, 3, 400);
        turn.tool('exec')();
        await end(turn);
        expect(turn.texts[0]).toContain('下一步：\n- 用 ••• 换 token\n- mysql -uroot -p•••');
        expect(kept(turn)).not.toMatch(/walnut|Gh7/);
      }
      expect(sent(bot)).not.toMatch(/用 w/);
    },
    { cfg },
  );

  scenario(
    'is masked in the normal message that takes the place of a refused card',
    async (bot) => {
      bot.feishu.scopes.withdraw('cardkit:card:write');
      const turn = bot.dispatch().start();
      await turn.type(STEPS, 200);
      turn.tool('exec')();
      await turn.finish('好了。');
      expect(turn.messages).toMatchObject([
        { type: 'post', text: expect.stringMatching(/-p•••\n\n好了。$/) },
      ]);
    },
    { cfg },
  );
});

scenario(
  'a remark that the agent says again stays masked, and is kept once',
  async (bot) => {
    for (const callsAgain of [false, true]) {
      const turn = bot.dispatch({ group: true }).start();
      await turn.type(STEPS, 200);
      turn.tool('exec')();
      await turn.type(`${STEPS}\n- 再试一次`, 200);
      if (callsAgain) turn.tool('exec')();
      turn.endRun({ aborted: true });
      await turn.idle();
      expect(turn.texts).toEqual(['下一步：\n- 用 ••• 换 token\n- mysql -uroot -p•••\n- 再试一次']);
    }
  },
  { cfg },
);

scenario(
  'reasoning shows no start of a credential while it streams',
  async (bot) => {
    const turn = bot.dispatch().start();
    turn.on('onReasoningStream', { text: `我用 ${APP_SECRET.slice(0, -1)}` });
    await sleep(2000);
    expect(turn.texts[0]).toMatch(/我用$/);
    await turn.finish('好了。');
  },
  { cfg },
);

describe('an answer', () => {
  const answer = `密码是 ${PASSWORD}，CRM 用 ${CRM_TOKEN}，不要用 ${MODEL_KEY} 或 ${APP_SECRET} 或 cedar2026gate。`;
  const shown = `密码是 ${PASSWORD}，CRM 用 ${CRM_TOKEN}，不要用 ••• 或 ••• 或 •••。`;

  scenario(
    'loses only the bot’s own credentials, of which no start shows while it streams',
    async (bot) => {
      vi.stubEnv('OPENCLAW_GATEWAY_TOKEN', 'cedar2026gate');
      const turn = bot.dispatch().start();
      await turn.type(answer, 1, 1100);
      await turn.finish(answer);
      expect(turn.texts[0]).toBe(shown);
      expect(sent(bot)).not.toMatch(/不要用 s|或 [wc]/);
    },
    { cfg },
  );

  scenario(
    'loses them on every other way to the chat too',
    async (bot) => {
      const text = `用 ${APP_SECRET}`;
      for (const finals of [
        [{ text, presentation: {} }],
        [{ text, isStatusNotice: true }],
        [{ text, isError: true }],
        ['x'.repeat(30_000), text],
      ]) {
        const turn = bot.dispatch().start();
        await turn.finish(...finals);
        expect(turn.texts.at(-1)).toContain('用 •••');
      }
      expect(sent(bot)).not.toContain('walnut');
    },
    { cfg },
  );

  scenario(
    'that is stopped inside a credential keeps no part of it',
    async (bot) => {
      const turn = bot.dispatch().start();
      await turn.type(`用 ${APP_SECRET.slice(0, -1)}`);
      turn.endRun({ aborted: true });
      await turn.idle();
      expect(turn.texts).toEqual(['用']);
    },
    { cfg },
  );
});

scenario(
  'reasoning that stays for want of an answer is masked, also where its start is cut off',
  async (bot) => {
    const turn = bot.dispatch().start();
    turn.on('onReasoningStream', { text: `mysql -uroot -p${PASSWORD}${' so'.repeat(998)}` });
    await sleep(2000);
    await turn.finish();
    expect(turn.texts[0]).toContain('…••• so so');
  },
);

scenario('a huge command and its output are masked at their start and at their end', async (bot) => {
  const filler = 'INFO all is well\n'.repeat(100_000);
  const turn = bot.dispatch().start();
  turn.tool('exec', { command: `mysql -p${PASSWORD} <<EOF\n${filler}` })({
    isError: true,
    result: `${filler}Error: password=${PASSWORD} was refused\n`,
  });
  await turn.finish('Done');
  expect(turn.card.detailspanel_body.replaceAll('&#42;', '*')).toMatch(
    /mysql -p\*\*\* .* — Error: password=\*\*\* was refused/,
  );
});

scenario(
  'a report of text before a call shows no start of a secret, while it grows or if it is cut short',
  async (bot) => {
    for (const draft of ['', `${'库存已经核对。'.repeat(20)} `]) {
      const turn = bot.dispatch().start();
      turn.partial(draft);
      const report = (text) =>
        turn.on('onItemEvent', { kind: 'preamble', itemId: 'p', progressText: draft + text });
      for (const chars of [1, 3, 9]) {
        report(`用 ${APP_SECRET.slice(0, chars)}`);
        await sleep(4000);
      }
      turn.tool('exec')();
      await sleep(4000);
      await turn.finish('好了。');
      expect(turn.messages[0].text).toContain('用');
    }
    expect(sent(bot)).not.toMatch(/用 w/);
  },
  { cfg },
);
