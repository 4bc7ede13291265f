// The card against the unpatched plugin, on a real gateway, with a realistic delay on every call to Feishu.
import assert from 'node:assert/strict';
import type { Turn } from '../rig/chat';
import type { ModelStep } from '../rig/model';
import { DEFAULT_VERSION, startRig, type Rig } from '../rig/rig';
import { answerOf, FEISHU_LATENCY_MS, scenarios } from '../rig/scenarios';

/** Each time is taken when the call reaches Feishu. */
async function play(rig: Rig, steps: ModelStep[]) {
  const turn = await rig.chat().turn(steps);
  const { inbound, messages, calls, played } = turn;
  const [card] = messages;
  const { firstTokenAt, lastTokenAt } = played.at(-1) ?? {};
  assert.ok(card && firstTokenAt && lastTokenAt, 'The turn was not played.');
  assert.equal(card.card?.elements.content, answerOf(steps), 'The card does not hold the whole answer.');
  const closedAt = card.history.find(({ streaming }) => !streaming)?.at;
  assert.ok(closedAt, 'The card was left streaming.');
  return {
    calls: calls.length,
    firstVisibleMs: Math.max(card.at, card.history.find(({ text }) => text.trim())?.at ?? 0) - inbound.at,
    closingMs: closedAt - lastTokenAt,
    longestPauseMs: longestPause(turn, firstTokenAt, lastTokenAt),
  };
}

/** From the answer's first appearance to the model's last token. */
function longestPause({ messages }: Turn, from: number, to: number): number {
  const changes = (messages[0]?.history ?? [])
    .filter(
      ({ at, elements }, i, all) =>
        at >= from && elements.content && elements.content !== all[i - 1]?.elements.content,
    )
    .map(({ at }) => at);
  const [first = Infinity] = changes;
  if (first > to) return to - from;
  return Math.max(...changes.map((at, i) => (at < to ? (changes[i + 1] ?? at) - at : 0)));
}

async function measure(patched: boolean) {
  const rig = await startRig({ patched, latencyMs: FEISHU_LATENCY_MS });
  try {
    // A gateway's first turn loads most of its code.
    await rig.chat().turn(scenarios.tools3);
    const everyday = await play(rig, scenarios.everyday);
    const fast = await play(rig, scenarios.fast);
    const chat = rig.chat();
    await chat.command('/verbose on');
    const { messages } = await chat.turn(scenarios.tools12);
    return { everyday, fast, messages: messages.length };
  } finally {
    await rig.close();
  }
}

type Figures = Awaited<ReturnType<typeof measure>>;

/** A target is a share of the unpatched figure, or a limit of its own. */
const MEASURES: { name: string; of: (figures: Figures) => number; oneIn?: number; limit?: number }[] = [
  { name: 'everyday: Feishu calls', of: (f) => f.everyday.calls, oneIn: 3 },
  { name: 'everyday: first thing visible, ms', of: (f) => f.everyday.firstVisibleMs, oneIn: 10 },
  { name: 'fast: last token to closed card, ms', of: (f) => f.fast.closingMs, oneIn: 20 },
  {
    name: 'longest pause while tokens flow, ms',
    of: (f) => Math.max(f.everyday.longestPauseMs, f.fast.longestPauseMs),
    limit: 1200,
  },
  { name: 'messages for 12 tools, verbose on', of: (f) => f.messages, limit: 1 },
];

console.log(`OpenClaw ${DEFAULT_VERSION}, ${FEISHU_LATENCY_MS} ms on every call to the Feishu stand-in`);
const stock = await measure(false);
const ours = await measure(true);
const rows = MEASURES.map(({ name, of, oneIn = 1, limit }) => {
  const [unpatched, patched] = [of(stock), of(ours)];
  const target = limit === undefined ? `≤ 1/${oneIn}` : `≤ ${limit}`;
  const ratio = Number((patched / unpatched).toPrecision(2));
  return [name, { unpatched, patched, ratio, target, met: patched <= (limit ?? unpatched / oneIn) }] as const;
});
console.table(Object.fromEntries(rows));
if (rows.some(([, { met }]) => !met)) process.exitCode = 1;
