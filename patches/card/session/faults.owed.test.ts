// What a turn owes the chat, through outages, crowds and crashes.
import { describe, expect, it } from 'vitest';
import { BACKLOG_LIMITS, Backlog, DeliveryQueue } from '../feishu/delivery-queue';
import { sleep } from '../feishu/refusals';
import { play, refusals, scenario } from '../testing/fake-clock';
import { killAndRestart, openCardsIn, reload, withState } from '../testing/restarts';

const MINUTE = 60_000;
const PAGES = ['a', 'b', 'c'].map((letter) => letter.repeat(90));
const PAGED = { cfg: { channels: { feishu: { textChunkLimit: 100 } } } };
const OUTAGES = {
  'no response': { kind: 'drop' },
  'lost responses': { kind: 'lose' },
  'HTTP 503': { kind: 'refuse', code: undefined, status: 503 },
  'an internal error': { kind: 'refuse', code: 2200, status: 500 },
};

function outage(bot, ms, fault = OUTAGES['no response'], hits = () => true) {
  const until = Date.now() + ms;
  bot.feishu.fault = (call) => (call.at < until && hits(call) ? fault : undefined);
}
const answers = ({ texts }) => texts.filter((text) => !text.includes('见上方卡片'));
const streaming = ({ feishu }) => feishu.visible().filter(({ card }) => card?.streaming);

describe('an outage as the turn ends', () => {
  for (const [name, fault] of Object.entries(OUTAGES)) {
    for (const ms of [17_000, 34_000, 29 * MINUTE]) {
      scenario(
        `${name} for ${ms / 1000} s: every page arrives, and only then is it done`,
        async (bot) => {
          const turn = bot.dispatch().start();
          await turn.type('aaaa', 2, 1500);
          outage(bot, ms, fault);
          const endedAt = Date.now();
          await turn.finish(PAGES.join('\n\n'));
          expect(Date.now() - endedAt).toBeLessThan(3100);
          expect(await turn.warnsOfNoReply()).toBe(false);
          await sleep(ms + 20_000);
          expect([turn.texts, turn.errors, streaming(bot)]).toEqual([PAGES, [], []]);
          const { history } = turn.messages[0];
          const done = history.find(({ elements }) => elements.progress.includes('完成'));
          expect(done.at).toBeGreaterThan(turn.messages[2].at);
          const lengths = history.map(({ elements }) => elements.content.length);
          expect(lengths).toEqual(lengths.toSorted((a, b) => a - b));
        },
        PAGED,
      );
    }
  }

  for (const cardScope of [true, false]) {
    scenario(
      `a whole turn inside it arrives afterwards, with its media last (cards: ${cardScope})`,
      async (bot) => {
        outage(bot, 5 * MINUTE);
        const turn = bot.dispatch().start();
        await turn.type('Answer', 1, 5000);
        await turn.finish({ text: 'Answer', mediaUrl: 'chart.png' });
        await sleep(5 * MINUTE);
        expect(turn.texts).toEqual(['Answer', 'chart.png']);
      },
      { switches: { cardScope } },
    );
  }

  scenario('media that is refused after it is logged as lost', async (bot) => {
    outage(bot, MINUTE);
    const { fault } = bot.feishu;
    bot.feishu.fault = (call) =>
      fault(call) ??
      (JSON.stringify(call.body).includes('chart.png') ? { kind: 'refuse', code: 230001 } : undefined);
    const turn = bot.dispatch().start();
    await turn.finish({ text: 'Answer', mediaUrl: 'chart.png' });
    await sleep(2 * MINUTE);
    expect(turn.texts).toEqual(['Answer']);
    expect(bot.log.join('\n')).toContain('could not be sent (code 230001)');
    expect(bot.log.join('\n')).not.toContain('internal error');
  });

  scenario('where only cards fail, the answer does not wait for them', async (bot) => {
    const turn = bot.dispatch().start();
    await turn.type('An');
    outage(bot, Infinity, undefined, ({ op }) => /^(card|element)/.test(op));
    await turn.finish('Answer');
    await sleep(45_000);
    expect(turn.messages).toMatchObject([{ type: 'post', text: 'Answer' }]);
  });

  scenario("the chat's next turn does not wait for the last one's debt", async (bot) => {
    const first = bot.dispatch().start();
    await sleep(1000);
    const limited = { kind: 'refuse', code: 99991400, headers: { 'x-ogw-ratelimit-reset': '50' } };
    outage(bot, 1000, limited);
    await first.finish('First');
    await bot.dispatch({ chatId: 'oc_1' }).start().finish('Second');
    expect(first.texts).toEqual(['', 'Second']);
    await sleep(MINUTE);
    expect(first.texts).toEqual(['First', 'Second']);
  });

  scenario('what cannot be put on disk is tried for 30 minutes, and then logged as lost', async (bot) => {
    const turn = bot.dispatch().start();
    await turn.type('Half', 4, 2000);
    outage(bot, 40 * MINUTE);
    await turn.finish('Half, and the rest');
    await sleep(40 * MINUTE);
    const triedForMs = bot.feishu.calls.at(-1).at - bot.feishu.calls[0].at;
    expect(Math.floor(triedForMs / MINUTE)).toBe(30);
    expect(bot.log.join('\n')).toContain('the reply could not be sent');
  });

  it('past the limit of memory the oldest turns stop trying', () => {
    const backlog = new Backlog();
    const queues = [1, 2, 3].map(() => new DeliveryQueue(backlog, { onLateError() {}, onTransferred() {} }));
    const jobs = queues.map((queue) => queue.enqueue(() => undefined, BACKLOG_LIMITS.chars / 2));
    expect(queues.map(({ isPatient }) => isPatient)).toEqual([false, true, true]);
    return Promise.all(jobs);
  });
});

describe('a busy group', () => {
  for (const [turns, pages] of [
    [100, 1],
    [30, 3],
  ]) {
    scenario(
      `${turns} turns of ${pages} pages at once lose nothing, and no call is refused`,
      async (bot) => {
        const parts = (n) => PAGES.slice(0, pages).map((page) => `${n}${page}`);
        const all = Array.from({ length: turns }, (_, n) => n);
        const playOne = async (n) => {
          const turn = bot.dispatch({ group: true, chatId: 'oc_1', skipReplyToInMessages: true }).start();
          await turn.type(parts(n).join('\n\n'), 50, 500);
          await turn.finish(parts(n).join('\n\n'));
        };
        await Promise.all(all.map(playOne));
        await sleep(MINUTE);
        const texts = bot.feishu.visible('oc_1').map(({ card }) => card.elements.content);
        expect(texts.toSorted()).toEqual(all.flatMap(parts).toSorted());
        expect([refusals(bot), streaming(bot)]).toEqual([[], []]);
      },
      PAGED,
    );
  }

  scenario('an answer goes ahead of cards that show only progress', async (bot) => {
    const turns = Array.from({ length: 40 }, () => bot.dispatch({ chatId: 'oc_1' }).start());
    await turns.at(-1).finish('Last in, first out');
    expect(turns[0].texts.indexOf('Last in, first out')).toBeLessThan(3);
    await Promise.all(turns.slice(0, -1).map((turn) => turn.finish('Answer')));
  });
});

describe.for(['plan', 'dispatcher'])('the end of a gateway (%s shape)', (shape) => {
  it.for([0, 20 * MINUTE])(
    'the next load closes its cards as interrupted, with Feishu away for %i ms',
    (ms) =>
      withState({ shape }, (bot, stateDir) =>
        play(bot, async () => {
          const [finished, turn] = [bot.dispatch().start(), bot.dispatch().start()];
          await finished.finish('Whole');
          await turn.type('x'.repeat(120), 1, 1100);
          await sleep(2000);
          expect(openCardsIn(stateDir)).toHaveLength(1);
          expect(JSON.stringify(openCardsIn(stateDir))).not.toMatch(/xx|oc_|ou_/);
          outage(bot, ms);
          killAndRestart(bot, stateDir);
          await sleep(ms + 20_000);
          expect(turn.messages).toMatchObject([{ card: { streaming: false, summary: '⚠️ 已中断' } }]);
          expect(turn.card).toMatchObject({
            content: 'x'.repeat(120),
            progress: expect.stringContaining('已中断'),
          });
          expect(finished.card.progress).toContain('完成');
          expect(openCardsIn(stateDir)).toEqual([]);
        }),
      ),
  );

  it('a reload leaves a card to the turn that is still writing it', () =>
    withState({ shape }, (bot, stateDir) =>
      play(bot, async () => {
        const turn = bot.dispatch().start();
        await turn.type('An', 1, 1000);
        reload(bot, stateDir);
        await sleep(5000);
        await turn.finish('Answer');
        expect(turn.messages[0].history.map(({ text }) => text).join()).not.toContain('已中断');
        expect([answers(turn), refusals(bot), openCardsIn(stateDir)]).toEqual([['Answer'], [], []]);
      }),
    ));
});
