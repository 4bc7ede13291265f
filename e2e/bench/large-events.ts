// The payload alone, given much text before a call, and huge commands and outputs. The gateway waits while it works.
import { sleep } from '../../patches/card/feishu/refusals';
import type { Bot, Dispatch } from '../../patches/card/testing/bot';
import { report } from '../rig/scenarios';
import { median } from './median';
import { botWithIdleFeishu, onFakeClock, REPEATS, scaling, SCALING_LIMIT } from './payload-support';
import { printTable } from './table';

const SMALL_CHARS = 4000;
const PIECE_CHARS = 10;
const HUGE_CHARS = 2 * 2 ** 20;
const HOLD_LIMIT_MS = 50;

async function asReports(turn: Dispatch, text: string, from = PIECE_CHARS, itemId?: string): Promise<void> {
  const flat = text.replace(/\s+/g, ' ');
  for (let to = from; to < flat.length + PIECE_CHARS; to += PIECE_CHARS) {
    turn.on('onItemEvent', { kind: 'preamble', itemId, progressText: flat.slice(0, to) });
    await sleep(40);
  }
}

const STREAMS: Record<string, (turn: Dispatch, text: string) => Promise<void>> = {
  'as drafts, then one report': async (turn, text) => {
    await turn.type(text, PIECE_CHARS);
    await asReports(turn, text, text.length, 'one');
  },
  'as reports': (turn, text) => asReports(turn, text, PIECE_CHARS, 'one'),
  'as reports with no id': asReports,
};

function textBeforeCall(stream: (typeof STREAMS)[string], times: number) {
  const text = report(2000).slice(0, times * SMALL_CHARS);
  return async (bot: Bot) => {
    const turn = bot.dispatch().start();
    await stream(turn, text);
    turn.tool('write')();
    await turn.finish('Saved.');
  };
}

const huge = (unit: string) => unit.repeat(HUGE_CHARS / unit.length);
const LOG = 'INFO 2026-03-01 handled in 12 ms, status=200 path=/a/b\n';
const HUGE: Record<string, string> = {
  'a log': huge(LOG),
  'one word': huge('a'),
  'names of secrets': huge('key="'),
  'commands that take passwords': huge('curl mysql echo '),
  'Chinese prose': huge('密码是什么，库存已经核对。'),
  'empty lines': huge('\n'),
  JSON: JSON.stringify({ error: huge(LOG) }),
};

/** The longest that the payload keeps the thread, in a turn whose one call has `text` as its command and its output. */
async function longestHoldMs(text: string): Promise<number> {
  async function script() {
    const turn = botWithIdleFeishu().dispatch().start();
    await sleep(1000);
    const end = turn.tool('exec', { command: text });
    await sleep(1000);
    end({ isError: true, result: { content: [{ type: 'text', text }] } });
    turn.on('onCommandOutput', { phase: 'end', toolCallId: 'call-1', exitCode: 1, output: text });
    await sleep(1000);
    await turn.finish('It failed.');
  }
  let [longestMs, last] = [0, process.hrtime.bigint()];
  await onFakeClock(script(), () => {
    const now = process.hrtime.bigint();
    [longestMs, last] = [Math.max(longestMs, Number(now - last) / 1e6), now];
  });
  return longestMs;
}

const rows: (string | boolean)[][] = [];
for (const [name, stream] of Object.entries(STREAMS)) {
  const { ratio, largeMs } = await scaling((times) => textBeforeCall(stream, times));
  const result = `${ratio.toFixed(1)}× (${largeMs.toFixed(0)} ms for ${10 * SMALL_CHARS} characters)`;
  rows.push([
    `CPU for 10 times the text before a call, ${name}`,
    result,
    `≤ ${SCALING_LIMIT}×`,
    ratio <= SCALING_LIMIT,
  ]);
}
for (const [name, text] of Object.entries(HUGE)) {
  const holds: number[] = [];
  for (let n = 0; n < REPEATS; n++) holds.push(await longestHoldMs(text));
  const ms = median(holds);
  rows.push([
    `Longest hold with a 2 MB command and output: ${name}`,
    `${ms.toFixed(0)} ms`,
    `≤ ${HOLD_LIMIT_MS} ms`,
    ms <= HOLD_LIMIT_MS,
  ]);
}
printTable(['Measure', 'Result', 'Target', 'Met'], rows);
