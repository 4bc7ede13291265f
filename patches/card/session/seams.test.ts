// Turns in which two troubles meet, and the timing of a card's writes.
import { describe, expect, it } from 'vitest';
import { sleep } from '../feishu/refusals';
import { occurrences, play, refusals, scenario } from '../testing/fake-clock';
import { Bot } from '../testing/bot';
import { withState } from '../testing/restarts';

const PAGED = { cfg: { channels: { feishu: { textChunkLimit: 100 } } } };
const QUOTA = { kind: 'refuse', code: 99991403, status: 429 };
const [A, B] = ['a', 'b'].map((letter) => letter.repeat(90));

describe('a reply that Feishu refuses', () => {
  scenario(
    'does not take the next one with it',
    async (bot) => {
      bot.feishu.scopes.withdraw('cardkit:card:write');
      const turn = bot.dispatch().start();
      await sleep(1000);
      await turn.finish('A forbidden word', 'The second reply');
      expect(turn.texts.at(-1).trim()).toBe('The second reply');
      expect(turn.errors).toHaveLength(1);
    },
    { switches: { audit: /forbidden/ } },
  );

  scenario(
    'in part is not sent again with the next one',
    async (bot) => {
      bot.feishu.scopes.withdraw('cardkit:card:write');
      const turn = bot.dispatch().start();
      await turn.finish(`${A}\n\nforbidden ${B}`, 'The second reply');
      expect(occurrences(turn.texts.join(), A)).toBe(1);
      expect(turn.texts.at(-1).trim()).toBe('The second reply');
    },
    { ...PAGED, switches: { audit: /forbidden/ } },
  );
});

describe('nothing is left behind', () => {
  it('by a quota that runs out between two pages, once a later turn works', () =>
    withState(PAGED, (bot) =>
      play(bot, async () => {
        const turn = bot.dispatch().start();
        await sleep(1000);
        let isUsedUp = false;
        bot.feishu.fault = ({ body }) => {
          isUsedUp ||= 'msg_type' in body;
          return isUsedUp ? QUOTA : undefined;
        };
        await turn.finish(`${A}\n\n${B}`);
        bot.feishu.fault = () => undefined;
        await bot.dispatch().start().finish('Answer');
        await sleep(5000);
        expect(turn.card).toMatchObject({ content: A, progress: expect.stringContaining('已中断') });
      }),
    ));

  it('by a final that our own code cannot read', () => {
    const bot = new Bot();
    const script = async () => {
      const turn = bot.dispatch().start();
      await turn.type('Ans', 1, 500);
      await turn.finish({ text: 'Answer', mediaUrls: 5 });
      expect([turn.texts, bot.plugin.listeners.size]).toEqual([['Answer'], 0]);
    };
    return play(bot, script, { mayFault: true });
  });

  it('by a fault of ours in the last write of an answer', () => {
    const bot = new Bot();
    const script = async () => {
      const turn = bot.dispatch().start();
      await turn.type('Answer', 6, 2000);
      const { resolveCardNote } = bot.plugin.seam;
      bot.plugin.seam.resolveCardNote = () => JSON.parse('');
      await turn.type('Answer', 6, 2000);
      bot.plugin.seam.resolveCardNote = resolveCardNote;
      await turn.finish('Answer');
      expect(turn.messages).toMatchObject([{ card: { streaming: false, elements: { content: 'Answer' } } }]);
    };
    return play(bot, script, { mayFault: true });
  });

  scenario('by a run that hands over in a chat that has heard nothing of it', async (bot) => {
    const turn = bot.dispatch({ group: true }).start();
    turn.endRun({ yielded: true, aborted: true });
    await turn.idle();
    await sleep(1000);
    expect(turn.messages).toEqual([]);
  });

  scenario('by an answer that ends while its card is being sent', async (bot) => {
    for (const ms of [0, 30, 60, 90, 120]) {
      const turn = bot.dispatch().start();
      await sleep(ms);
      await turn.finish('Answer');
      expect(turn.messages).toMatchObject([{ card: { streaming: false, elements: { content: 'Answer' } } }]);
    }
  });
});

describe('timing', () => {
  const TRIP_MS = 80;

  scenario(
    'the card closes within two round trips of the last token, whenever that comes',
    async (bot) => {
      for (let chars = 30; chars < 60; chars++) {
        const turn = bot.dispatch().start();
        await sleep(1000);
        await turn.type('x'.repeat(chars), 1, 40);
        const endedAt = Date.now();
        await turn.finish('x'.repeat(chars));
        const closed = turn.messages[0].history.find(({ streaming }) => !streaming);
        expect(closed.elements.content).toHaveLength(chars);
        expect(closed.at - endedAt).toBeLessThanOrEqual(2 * TRIP_MS);
      }
    },
    { latencyMs: TRIP_MS },
  );

  scenario(
    'a card gets under ten writes in any second, however fast replies come',
    async (bot) => {
      const turn = bot.dispatch().start();
      await turn.type('Part', 1, 300);
      const parts = Array.from({ length: 20 }, (_, i) => `Part ${i}.`);
      await turn.finish(...parts);
      const times = bot.feishu.calls.filter(({ body }) => body.sequence).map(({ at }) => at);
      expect(Math.min(...times.slice(9).map((at, i) => at - times[i]))).toBeGreaterThanOrEqual(1000);
      expect([turn.texts, refusals(bot)]).toEqual([[parts.join('\n\n')], []]);
    },
    { latencyMs: 1 },
  );
});
