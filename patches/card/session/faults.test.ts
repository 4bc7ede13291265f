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
    await sleep(60_000);
    const [limited, next] = bot.feishu.calls.slice(2);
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
    expect(turn.messages[0].card).toMatchObject({ streaming: false, summary: 'Answer' });
  });

  scenario('the core is told when Feishu refuses everything', async (bot) => {
    bot.feishu.fault = () => ({ kind: 'refuse', code: 99991662 });
    const turn = await toolTurn(bot);
    expect(turn.errors).toMatchObject([{ message: 'Feishu did not accept the reply (code 99991662)' }]);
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
    'without the card scope turns get normal messages and one line in the log, and the first after the grant a card',
    async (bot) => {
      for (const turn of [await toolTurn(bot), await toolTurn(bot)]) {
        expect(turn.messages).toMatchObject([{ type: 'post', text: 'The whole answer' }]);
      }
      expect(refusals(bot)).toEqual([99991672, 99991672]);
      expect(warnings(bot)).toEqual([expect.stringContaining('cardkit:card:write')]);
      bot.feishu.switches.cardScope = true;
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

describe('refusals told apart', () => {
  const MARKUP = 'Ask <at id=ou_user></at> <font color="red">today</font>';
  const cards = ({ messages }) => messages.flatMap(({ card }) => card ?? []);
  async function markupTurn(bot, params = {}) {
    const turn = bot.dispatch(params).start();
    await turn.type(MARKUP, 60, 100);
    await sleep(20_000);
    await turn.finish(MARKUP);
    return turn;
  }
  const finished = {
    streaming: false,
    elements: { content: MARKUP, progress: expect.stringContaining('✅') },
  };

  scenario(
    'the closing write carries text that was accepted and never shown',
    async (bot) => expect((await toolTurn(bot)).texts).toEqual(['The whole answer']),
    { switches: { showsStreamed: false } },
  );

  scenario(
    'a card is closed even if a batch cannot do that',
    async (bot) => expect(cards(await markupTurn(bot))).toMatchObject([finished]),
    { switches: { batchCloses: false } },
  );

  for (const unreadySends of [1, 2, 4]) {
    scenario(
      `a new card that is unknown ${unreadySends} times ends as a normal card`,
      async (bot) => expect(cards(await markupTurn(bot))).toMatchObject([finished]),
      { switches: { unreadySends } },
    );
  }

  for (const [landed, mayRead] of [
    [true, true],
    [false, true],
    [true, false],
  ]) {
    scenario(
      `a card used up by a failed send (arrived: ${landed}, chat readable: ${mayRead})`,
      async (bot) => {
        const faults = [
          { kind: 'refuse', code: 2200, status: 502, landed },
          { kind: 'refuse', code: 230099, msg: 'ErrCode: 200780; ErrMsg: card binding biz count over limit' },
        ];
        bot.feishu.fault = ({ op }) => {
          if (op === 'message.list' && !mayRead) return { kind: 'refuse', code: 99991672 };
          return op === 'message.send' ? faults.shift() : undefined;
        };
        const superseded = { streaming: false, summary: '回复见下一条消息' };
        expect(cards(await markupTurn(bot))).toMatchObject(mayRead ? [finished] : [superseded, finished]);
      },
    );
  }

  for (const code of [10002, 300313, 200860, 230099]) {
    scenario(`${code} is no reason to take the markup out`, async (bot) => {
      let left = 1;
      refuse(bot, (call) => call.includes('today') && left-- > 0, code);
      const turn = bot.dispatch().start();
      await sleep(1000);
      await turn.type(MARKUP, 10, 2000);
      await turn.finish(MARKUP);
      expect([refusals(bot), cards(turn)]).toMatchObject([[code], [finished]]);
    });
  }

  for (const cardScope of [true, false]) {
    scenario(
      `a reply refused with no code arrives in the chat (cards: ${cardScope})`,
      async (bot) => {
        refuse(bot, (call) => call.startsWith('message.reply'), undefined, { status: 400 });
        expect((await markupTurn(bot, { group: true })).texts[0]).toBe(MARKUP);
      },
      { switches: { cardScope } },
    );

    scenario(
      `a link that Feishu will not take shows as text (cards: ${cardScope})`,
      async (bot) => {
        const { texts } = await toolTurn(bot, 'See [report](file:///srv/a.pdf) now');
        expect(texts).toEqual([expect.stringMatching(/^See report .*srv\/a\.pdf\) now$/)]);
      },
      { switches: { cardScope } },
    );

    scenario(
      `the reader is told when the audit refuses the answer (cards: ${cardScope})`,
      async (bot) => {
        const turn = await toolTurn(bot, 'Write to li@corp.cn');
        expect(turn.messages).toMatchObject([{ text: expect.stringMatching(/⚠️.*内容审核/) }]);
        expect(turn.card.content).toEqual(cardScope ? expect.stringContaining('Write to') : undefined);
        expect(cards(turn).some(({ streaming }) => streaming)).toBe(false);
        expect(await turn.warnsOfNoReply()).toBe(false);
      },
      { switches: { cardScope, audit: /@corp/ } },
    );
  }

  scenario(
    'a page that the audit refuses is not covered by "done", and later pages still come',
    async (bot) => {
      const pages = ['a', 'b', 'c'].map((letter) => letter.repeat(90));
      const turn = bot.dispatch().start();
      await turn.finish(pages.join('\n\n'));
      expect(turn.texts).toEqual([pages[0], pages[2]]);
      expect(turn.card.progress).toContain('内容审核');
    },
    { cfg: { channels: { feishu: { textChunkLimit: 100 } } }, switches: { audit: /bbb/ } },
  );

  scenario('where no way of sending works, the card keeps its text and says why it stops', async (bot) => {
    refuse(bot, (call) => call.includes('whole'), 10002);
    const turn = await toolTurn(bot);
    expect(turn.messages).toMatchObject([{ card: { streaming: false } }]);
    expect(turn.card).toMatchObject({
      content: expect.stringMatching(/^The wh/),
      progress: expect.stringContaining('飞书没有接收其余内容'),
    });
  });
});

describe('a fault of our own', () => {
  it('leaves the turn to the plugin if it comes first', async () => {
    const bot = new Bot();
    bot.plugin.seam.resolveReceiveIdType = () => JSON.parse('secret text');
    await play(bot, async () => {
      const turn = bot.dispatch().start();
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
