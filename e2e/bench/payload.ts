// The payload alone, between a scripted core and the stand-in for Feishu: under load, at scale, and over many turns.
import assert from 'node:assert/strict';
import { Bot } from '../../patches/card/testing/bot';
import { sleep } from '../../patches/card/feishu/refusals';
import { FEISHU_LATENCY_MS, report } from '../rig/scenarios';
import { median } from './median';
import { collectGarbage, onFakeClock, REPEATS, scaling, SCALING_LIMIT } from './payload-support';
import { printTable } from './table';

interface Size {
  tools: number;
  lines: number;
}

/** A tool every half second, then 50 characters a second. */
async function play(bot: Bot, { tools, lines }: Size): Promise<{ closingMs: number }> {
  const answer = report(lines);
  const turn = bot.dispatch().start();
  for (let n = 0; n < tools; n++) {
    const end = turn.tool('exec', { command: `check --store ${n} --token=made-up` });
    await sleep(500);
    end({ isError: n % 5 === 0, result: `Store ${n} did not answer` });
  }
  await turn.type(answer, 2, 40);
  const lastTokenAt = Date.now();
  await turn.finish(answer);
  const cards = turn.messages.filter(({ card }) => card);
  // A page is closed as it is sent.
  const closedAt = Math.max(
    ...cards.map(({ at, history }) => history.find(({ streaming }) => !streaming)?.at ?? at),
  );
  assert.equal(
    cards.map(({ card }) => card?.elements.content).join('\n\n'),
    answer,
    'An answer is not whole.',
  );
  assert.ok(!turn.messages.some(({ card }) => card?.streaming), 'A card was left streaming.');
  return { closingMs: closedAt - lastTokenAt };
}

const newBot = () => new Bot({ latencyMs: FEISHU_LATENCY_MS });

/** The most calls that one endpoint got within any `ms`. */
function peak({ feishu: { calls } }: Bot, ms: number): number {
  const counts = [...new Set(calls.map(({ op }) => op))].flatMap((endpoint) => {
    const times = calls.filter(({ op }) => op === endpoint).map(({ at }) => at);
    return times.map((from) => times.filter((at) => at >= from && at < from + ms).length);
  });
  return Math.max(...counts);
}

async function underLoad() {
  const bot = newBot();
  // Each lasts over two minutes, so that the limit per minute applies in full.
  const turns = Array.from({ length: 50 }, () => play(bot, { tools: 12, lines: 300 }));
  const played = await onFakeClock(Promise.all(turns));
  return {
    refused: bot.feishu.calls.filter(({ code }) => code !== 0).length,
    perSecond: peak(bot, 1000),
    perMinute: peak(bot, 60_000),
    closingMs: Math.max(...played.map(({ closingMs }) => closingMs)),
  };
}

/** Every turn answers the same group, which takes five messages a second. */
async function inOneGroup(count: number) {
  const bot = newBot();
  const answers = Array.from({ length: count }, (_, n) => `${n}: ${report(8)}`);
  async function playOne(answer: string) {
    const turn = bot.dispatch({ group: true, chatId: 'oc_1', skipReplyToInMessages: true }).start();
    turn.tool('read', { path: 'notes.txt' })();
    await sleep(3000);
    await turn.type(answer, 10, 200);
    await turn.finish(answer);
  }
  await onFakeClock(Promise.all(answers.map(playOne)).then(() => sleep(600_000)));
  const { calls } = bot.feishu;
  const closed = bot.feishu.visible('oc_1').filter(({ card }) => !card?.streaming);
  const texts = closed.map(({ card, text }) => card?.elements.content ?? text);
  return {
    lost: answers.filter((answer) => texts.filter((text) => text === answer).length !== 1).length,
    refusedShare: (100 * calls.filter(({ code }) => code !== 0).length) / calls.length,
  };
}

async function cpuRatio({ tools, lines }: Size): Promise<number> {
  const { ratio } = await scaling((times) => {
    const answer = report(times * lines);
    return async (bot) => {
      const turn = bot.dispatch().start();
      for (let n = 0; n < times * tools; n++) {
        turn.tool('exec', { command: `check --store ${n}` })();
        await sleep(500);
      }
      await turn.type(answer, 2, 40);
      await turn.finish(answer);
    };
  });
  return ratio;
}

async function heapGrowth(): Promise<number> {
  const bot = newBot();
  async function heapAfter(turns: number) {
    for (let done = 0; done < turns; done += 20) {
      await onFakeClock(Promise.all(Array.from({ length: 20 }, () => play(bot, { tools: 3, lines: 8 }))));
      bot.feishu.forget();
      bot.log.length = 0;
    }
    collectGarbage();
    return process.memoryUsage().heapUsed;
  }
  // By then the code is compiled, and the record of recent calls is full.
  let before = await heapAfter(1000);
  const growths: number[] = [];
  for (let n = 0; n < REPEATS; n++) {
    const after = await heapAfter(1000);
    growths.push((after - before) / 1000);
    before = after;
  }
  assert.equal(bot.plugin.listeners.size, 0, 'A listener outlived its turn.');
  // A leak shows in every round. The compiler's own memory comes and goes.
  return median(growths);
}

const load = await underLoad();
const [busy, crowded] = [await inOneGroup(100), await inOneGroup(500)];
const rows: [name: string, measured: number, limit: number][] = [
  ['50 turns at once: calls refused', load.refused, 0],
  ['50 turns at once: most calls to an endpoint in a second', load.perSecond, 50],
  ['50 turns at once: most calls to an endpoint in a minute', load.perMinute, 1000],
  ['50 turns at once: slowest close after the last token, ms', load.closingMs, 2000],
  ['100 turns at once in one group: answers lost or doubled', busy.lost, 0],
  ['100 turns at once in one group: calls refused, %', busy.refusedShare, 5],
  ['500 turns at once in one group: answers lost or doubled', crowded.lost, 0],
  [
    'CPU for 10 times the answer, from 1,100 characters',
    await cpuRatio({ tools: 0, lines: 50 }),
    SCALING_LIMIT,
  ],
  [
    'CPU for 10 times the answer, from 11,000 characters',
    await cpuRatio({ tools: 0, lines: 500 }),
    SCALING_LIMIT,
  ],
  ['CPU for 10 times the tools, from 100', await cpuRatio({ tools: 100, lines: 1 }), SCALING_LIMIT],
  ['heap kept by each of 1,000 turns, bytes', await heapGrowth(), 200],
];
printTable(
  ['Measure', 'Result', 'Target', 'Met'],
  rows.map(([name, measured, limit]) => [name, Number(measured.toFixed(1)), `≤ ${limit}`, measured <= limit]),
);
