// When the answer is written, judged by what Feishu's typewriter would show.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Bot } from '../testing/bot';
import { play, scenario } from '../testing/fake-clock';
import { chinese, english, every, MODELS, playAnswer } from '../testing/models';
import { withState } from '../testing/restarts';
import { sleep } from './refusals';

async function typing(model, latencyMs = 150) {
  const bot = new Bot({ latencyMs });
  let seen;
  await play(bot, async () => void (seen = await playAnswer(bot, model)));
  return seen;
}

function expectLive({ stillMs, lagMs }) {
  expect(stillMs).toBeLessThanOrEqual(1200);
  expect(lagMs).toBeLessThanOrEqual(3500);
}

const streamed = ({ feishu }) => feishu.calls.filter(({ op }) => op === 'element.content');

describe('the answer keeps moving, and keeps up with the model', () => {
  it.for(Object.keys(MODELS))('%s', async (name) => expectLive(await typing(MODELS[name])));

  it('in any rhythm', async () => {
    const piece = fc.record({
      chars: fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 700 })),
      ms: fc.oneof(fc.integer({ min: 5, max: 200 }), fc.integer({ min: 5, max: 6000 })),
    });
    const rhythms = fc.array(piece, { minLength: 1, maxLength: 12 });
    await fc.assert(
      fc.asyncProperty(rhythms, fc.integer({ min: 20, max: 400 }), async (pieces, latencyMs) => {
        const chars = pieces.reduce((sum, { chars }) => sum + chars, 0);
        const answer = chinese(Math.min(3 * chars + 100, 3000));
        expectLive(await typing({ answer, rhythm: (n) => pieces[n % pieces.length] }, latencyMs));
      }),
      { numRuns: 60, seed: 1 },
    );
  });

  it('in code', async () => {
    const lines = Array.from({ length: 40 }, (_, n) => `total += count(store${n});`);
    const answer = `The script follows.\n\n\`\`\`js\n${lines.join('\n')}\n\`\`\``;
    const seen = await typing({ answer, rhythm: every(40, 2) });
    expectLive(seen);
    expect(seen.writes).toBeLessThanOrEqual(12);
  });
});

describe('the cost of an answer', () => {
  it.for([
    [10, 18],
    [25, 15],
    [50, 10],
    [75, 12],
  ])(
    '20 s at %i characters a second take %i writes, none while the typewriter types',
    async ([rate, most]) => {
      const seen = await typing({ answer: chinese(20 * rate), rhythm: every(3000 / rate, 3) });
      expect(seen.writes).toBeLessThanOrEqual(most);
      expect(seen.earlyWrites).toBe(0);
    },
  );

  it.for([100, 300, 1000])('20 s at %i a second, which outruns it, take at most 14', async (rate) => {
    const { writes } = await typing({ answer: english(20 * rate), rhythm: every(40, rate / 25) });
    expect(writes).toBeLessThanOrEqual(14);
  });

  /** The answer begins, `more` follows at once, and then the model is silent. */
  async function burst(bot, more) {
    const turn = bot.dispatch().start();
    for (const text of ['库存如下。', `库存如下。${more}`]) {
      await sleep(15_000);
      turn.partial(text);
    }
    await sleep(60_000);
    await turn.finish(`库存如下。${more}`);
    return streamed(bot).map(({ body }) => body.content);
  }

  scenario('a burst that can be typed in time is written once', async (bot) => {
    expect(await burst(bot, chinese(200))).toHaveLength(1);
  });

  scenario('a longer one is repeated once, which shows the rest of it', async (bot) => {
    const text = `库存如下。${chinese(2000)}`;
    expect(await burst(bot, chinese(2000))).toEqual([text, text]);
  });

  it('at the economy pace nothing is repeated', () =>
    withState({ settings: { pace: 'economy' } }, (bot) =>
      play(bot, async () => {
        const turn = bot.dispatch().start();
        await sleep(15_000);
        turn.on('onReasoningStream', { text: '先看库存。' });
        await sleep(45_000);
        turn.on('onReasoningStream', { text: `先看库存。${chinese(2000)}` });
        await sleep(300_000);
        await turn.finish('Done');
        const texts = streamed(bot).map(({ body }) => body.content);
        expect(texts).not.toEqual([]);
        expect(texts).toEqual([...new Set(texts)]);
      }),
    ));
});

it('a change to the footer alone waits for the next batch', () =>
  withState({ settings: { footer: 'usage' } }, (bot) =>
    play(bot, async () => {
      const turn = bot.dispatch().start();
      await sleep(2000);
      const before = bot.feishu.calls.length;
      turn.on('onModelSelected', { provider: 'acme', model: 'large-2' });
      await sleep(5000);
      expect(bot.feishu.calls).toHaveLength(before);
      turn.tool('exec', { command: 'make' });
      await sleep(2000);
      expect(turn.card.note).toContain('large-2');
      await turn.finish('Done');
    }),
  ));

describe('while the typewriter has text to show', () => {
  /** Leaves it with 2.5 s of typing, and more text waiting. */
  async function busy(bot, more = chinese(200)) {
    const turn = bot.dispatch().start();
    const texts = ['- 库存\n- 如下', `- 库存\n- 如下${more}`, `- 库存\n- 如下${more}完`];
    for (const [index, text] of texts.entries()) {
      await sleep([2000, 2000, 100][index]);
      turn.partial(text);
    }
    return { turn, text: texts[2] };
  }

  scenario('new text waits', async (bot) => {
    const { turn, text } = await busy(bot);
    await sleep(2400);
    expect(turn.texts).not.toEqual([text]);
    await sleep(700);
    expect(turn.texts).toEqual([text]);
    await turn.finish(text);
  });

  scenario('a link’s address is not counted on to keep it busy', async (bot) => {
    const { turn, text } = await busy(bot, `[表](https://example.com/${'a'.repeat(170)})。`);
    await sleep(1200);
    expect(turn.texts).toEqual([text]);
    await turn.finish(text);
  });

  scenario('a change to the status line does not wait', async (bot) => {
    const { turn, text } = await busy(bot);
    await sleep(1100);
    turn.on('onPlanUpdate', { steps: [{ step: 'Count the stock', status: 'in_progress' }] });
    await sleep(1100);
    expect(turn.card.progress).toContain('Count the stock');
    await turn.finish(text);
  });

  scenario('a text that corrects the last does not wait', async (bot) => {
    const { turn, text } = await busy(bot);
    const corrected = text.replace('如下', '见下');
    turn.partial(corrected);
    await sleep(1100);
    expect(turn.texts).toEqual([corrected]);
    await turn.finish(corrected);
  });

  scenario('the close does not wait', async (bot) => {
    const { turn, text } = await busy(bot);
    await sleep(1100);
    const lastTokenAt = Date.now();
    await turn.finish(text);
    expect(turn.messages[0].history.find(({ streaming }) => !streaming).at).toBe(lastTokenAt);
  });
});
