// How the writer meets each of Feishu's troubles, and a fault of our own.
import { describe, expect, it } from 'vitest';
import { Bot } from '../testing/bot';
import { play, refusals, scenario } from '../testing/fake-clock';
import { sleep } from '../feishu/refusals';

const refuse = (bot, matches, code, extra = {}) => {
  bot.feishu.fault = (call) =>
    matches(`${call.op} ${JSON.stringify([call.ids, call.body])}`)
      ? { kind: 'refuse', code, ...extra }
      : undefined;
};
const warnings = (bot) => bot.log.filter((line) => !line.includes('turn api calls'));

async function toolTurn(bot, answer = 'The whole answer') {
  const turn = bot.dispatch().start();
  await sleep(1000);
  turn.tool('exec', { command: 'ls' })();
  await sleep(8000);
  await turn.type(answer, 2, 1100);
  await turn.finish(answer);
  return turn;
}

describe('transient troubles', () => {
  scenario('a rate limit is waited out, even by the closing write', async (bot) => {
    const turn = bot.dispatch().start();
    await sleep(1000);
    let left = 1;
    refuse(bot, () => left-- > 0, 99991400, { headers: { 'x-ogw-ratelimit-reset': '52' } });
    await turn.type('An');
    await sleep(500);
    await turn.finish('Answer');
    const [limited, next] = bot.feishu.calls.slice(-2);
    expect(next.at - limited.at).toBeGreaterThanOrEqual(52_000);
    expect(next.body.sequence).toBeGreaterThan(limited.body.sequence);
    expect(next.body.uuid).not.toBe(limited.body.uuid);
    expect(turn.texts).toEqual(['Answer']);
  });

  for (const errorStatus of [200, 400]) {
    scenario(
      `an internal error inside HTTP ${errorStatus} is retried`,
      async (bot) => {
        let calls = 0;
        refuse(bot, () => calls++ % 2 === 0, 300308);
        expect((await toolTurn(bot)).card.content).toBe('The whole answer');
        expect(warnings(bot)).toEqual([]);
      },
      { switches: { errorStatus } },
    );
  }

  scenario('lost responses double neither the card nor its panel', async (bot) => {
    let calls = 0;
    bot.feishu.fault = () => (calls++ % 2 === 0 ? { kind: 'lose' } : undefined);
    const turn = await toolTurn(bot);
    expect(turn.texts).toEqual(['The whole answer']);
    expect(turn.card.detailspanel_body).toContain('- ls');
  });

  scenario('through an outage the calls thin out, and the card recovers', async (bot) => {
    const turn = bot.dispatch().start();
    await sleep(1000);
    bot.feishu.fault = () => ({ kind: 'drop' });
    await turn.type('x'.repeat(300), 1, 1000);
    expect(refusals(bot).length).toBeLessThan(15);
    bot.feishu.fault = () => undefined;
    await turn.finish('Answer');
    expect(turn.messages).toMatchObject([{ card: { streaming: false, summary: 'Answer' } }]);
  });

  scenario('the core is told when Feishu takes nothing at all', async (bot) => {
    bot.feishu.fault = () => ({ kind: 'drop' });
    const turn = await toolTurn(bot);
    expect(turn.errors).toEqual([new Error('Feishu did not accept the reply (code 0)')]);
    expect(await turn.warnsOfNoReply()).toBe(true);
  });
});

describe('refusals', () => {
  scenario('with element replace refused, content writes carry on', async (bot) => {
    refuse(bot, (call) => call.includes('partial_update_element'), 300313);
    const turn = await toolTurn(bot);
    expect(refusals(bot)).toEqual([300313, 300313]);
    expect(turn.messages).toMatchObject([{ card: { streaming: false, summary: 'The whole answer' } }]);
    expect(turn.card).toMatchObject({
      content: 'The whole answer',
      progress: expect.stringContaining('完成'),
    });
    expect(warnings(bot)).toEqual([expect.stringContaining('elements cannot be replaced')]);
  });

  for (const recall of [true, false]) {
    scenario(
      `refused content goes as a normal message, and the card is ${recall ? 'recalled' : 'marked'}`,
      async (bot) => {
        refuse(bot, (call) => /^(card|element).*The w/.test(call), 230022);
        const turn = await toolTurn(bot);
        expect(turn.texts).toEqual([
          ...(recall ? [] : [expect.stringContaining('回复见下一条消息')]),
          'The whole answer',
        ]);
        expect(turn.messages.some(({ card }) => card?.streaming)).toBe(false);
        expect(refusals(bot).filter((code) => code === 230022)).toHaveLength(3);
        expect(warnings(bot)).toEqual([expect.stringContaining('takes no more text')]);
        expect(bot.log.join()).not.toContain('The w');
      },
      { switches: { recall } },
    );
  }

  scenario(
    'after the window, with every write refused, the card gives way to a message',
    async (bot) => {
      const turn = bot.dispatch().start();
      await turn.type('Early');
      await sleep(700_000);
      refuse(bot, (call) => /^(card|element)/.test(call), 300309);
      await turn.finish('Result');
      expect(turn.messages).toMatchObject([{ type: 'post', text: 'Result' }]);
      expect(refusals(bot).length).toBeLessThanOrEqual(8);
    },
    { switches: { reopen: false } },
  );

  scenario(
    'without the card scope the account gets normal messages, and the cause is logged once',
    async (bot) => {
      for (const turn of [await toolTurn(bot), await toolTurn(bot)]) {
        expect(turn.messages).toMatchObject([{ type: 'post', text: 'The whole answer' }]);
      }
      expect(refusals(bot)).toEqual([99991672]);
      expect(warnings(bot)).toEqual([expect.stringContaining('cardkit:card:write')]);
      bot.feishu.switches.cardScope = true;
      await sleep(300_000);
      expect((await toolTurn(bot)).card.content).toBe('The whole answer');
    },
    { switches: { cardScope: false } },
  );

  scenario('a status line that cannot be written follows the answer', async (bot) => {
    refuse(bot, (call) => !call.startsWith('card.create') && /\\?"progress\\?"/.test(call), 300313);
    expect((await toolTurn(bot)).texts).toEqual([expect.stringMatching(/^The whole answer\n\n.*✅ 完成/)]);
  });

  scenario('if only the closing call fails, the answer is not sent again', async (bot) => {
    refuse(bot, (call) => call.includes('streaming_mode\\":false'), 300122);
    const turn = await toolTurn(bot);
    expect(turn.texts).toEqual(['The whole answer']);
    expect(turn.card.progress).toContain('完成');
  });

  scenario('a reply whose thread has gone is not put in the open chat', async (bot) => {
    const thread = { group: true, replyToMessageId: 'om_gone', rootId: 'om_gone', threadReply: true };
    const turn = bot.dispatch(thread).start();
    await turn.type('Answer');
    await sleep(1000);
    expect(bot.feishu.calls.map(({ op }) => op)).toEqual(['card.create', 'message.reply']);
    await turn.finish('Answer');
    expect(bot.plugin.delivered).toMatchObject([{ text: 'Answer', renderMode: 'raw' }]);
  });

  scenario(
    'a page that is refused as a card comes as a normal message, in its place',
    async (bot) => {
      refuse(bot, (call) => call.includes('interactive') && call.includes('bbb'), 230099);
      const pages = ['a', 'b', 'c'].map((letter) => letter.repeat(90));
      const turn = bot.dispatch().start();
      await turn.finish(pages.join('\n\n'));
      expect(turn.texts).toEqual(pages);
    },
    { cfg: { channels: { feishu: { textChunkLimit: 100 } } } },
  );
});

describe('a fault of our own', () => {
  it('leaves the turn to the plugin if it comes first', async () => {
    const bot = new Bot({ sdk: { getSessionEntry: () => JSON.parse('secret text') } });
    await play(bot, async () => {
      const turn = bot.dispatch({ sessionKey: 'agent:main:main' }).start();
      await turn.finish('Answer');
      expect(turn.messages).toMatchObject([{ type: 'post', text: 'Answer' }]);
      expect(bot.log).toEqual([expect.stringContaining('left to the plugin (SyntaxError')]);
      expect(bot.log[0]).not.toContain('secret');
    });
  });

  for (const broken of ['stripReasoningTagsFromText', 'resolveCardNote']) {
    it(`does not lose the answer in mid-turn (${broken})`, async () => {
      const bot = new Bot();
      const script = async () => {
        const turn = bot.dispatch().start();
        await sleep(1000);
        bot.plugin.seam[broken] = () => JSON.parse('{');
        await turn.type('The answer', 2, 500);
        await turn.finish('The answer');
        expect(turn.texts).toEqual(['The answer']);
        expect(turn.messages.some(({ card }) => card?.streaming)).toBe(false);
        expect(warnings(bot)).toEqual([expect.stringContaining('internal error')]);
      };
      await play(bot, script, { mayFault: true });
    });
  }
});
