// The card against the unpatched plugin and Lark's own, each on a real gateway, with a delay on every call to Feishu.
// FPM_REPEATS lowers the number of turns that each median is taken from, and FPM_LATENCY_MS runs one delay alone.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DATA_FOLDER } from '../../patches/card/contract/patch-report';
import { SETTINGS_FILE, type CardSettings } from '../../patches/card/contract/settings';
import type { Seen } from '../../patches/stand-in/view';
import { SESSION_PER_PERSON } from '../rig/config';
import { writeFiles } from '../rig/home';
import type { ModelStep } from '../rig/model';
import { startRig, type Rig, type RigOptions } from '../rig/rig';
import { answerOf, scenarios } from '../rig/scenarios';
import { LARK_VERSION, larkConfig } from './lark-plugin';
import { median } from './median';
import { printTable } from './table';
import { MAX_LAG_MS, MAX_STILL_MS, playAndMeasure, RUN_START, type TurnFigures } from './turn-figures';

/** The newest on which Lark's plugin runs. */
const HOST = '2026.7.35';
const LATENCIES_MS = process.env.FPM_LATENCY_MS ? [Number(process.env.FPM_LATENCY_MS)] : [80, 150];
const REPEATS = Number(process.env.FPM_REPEATS ?? 3);
/** A turn mostly waits, so turns overlap. Only their starts take much CPU, and no two are closer than this. */
const STAGGER_MS = 3000;
const MAX_CALLS = 20;
/** A card that gets no text for this long while the model writes has stalled. */
const STALL_MS = 5000;

const WARM_UP = scenarios.tools3.map((step) => ({ ...step, chunkChars: 12, chunkMs: 40 }));

const CONTENDERS: RigOptions[] = [
  {},
  { config: await larkConfig(HOST) },
  { patched: true, plugins: { 'run-start': RUN_START } },
];

/** The turns that one gateway played. */
type Turns = TurnFigures[];

interface Cell {
  value: number;
  note?: string;
}

const NO_CELL: Cell = { value: NaN };

function contest(rigs: Rig[], steps: ModelStep[]): Promise<Turns[]> {
  function repeat(rig: Rig, place: number) {
    return Promise.all(
      Array.from({ length: REPEATS }, async (_, round) => {
        await sleep((round * rigs.length + place) * STAGGER_MS);
        return playAndMeasure(rig, steps);
      }),
    );
  }
  return Promise.all(rigs.map(repeat));
}

/** The Stop button is on, to show that it costs no call. */
const setPace = ({ stateDir }: Rig, pace: CardSettings['pace']) =>
  writeFiles(join(stateDir, DATA_FOLDER), { [SETTINGS_FILE]: JSON.stringify({ pace, stopButton: 'on' }) });

/** Lark's plugin stops writing after one refusal, which saves calls by showing nothing. */
const hasStalled = ({ gapMs }: TurnFigures) => gapMs > STALL_MS;

/** The median over all of a gateway's turns, stalled or not. */
function cell(turns: Turns, name: keyof TurnFigures): Cell {
  const stalls = turns.filter(hasStalled).length;
  return {
    value: median(turns.map((figures) => figures[name])),
    note: stalls > 0 ? `stalled in ${stalls} of ${turns.length}` : undefined,
  };
}

/** `cells` are in the order of the contenders. `meets` gets our value, and the better peer's. */
function row(name: string, cells: Cell[], target = 'None', meets?: (ours: number, peer: number) => boolean) {
  const [stock = NaN, lark = NaN, ours = NaN] = cells.map(({ value }) => value);
  const texts = cells.map(({ value, note }) =>
    Number.isNaN(value) ? '–' : `${Math.round(value)}${note ? ` (${note})` : ''}`,
  );
  return [name, ...texts, target, meets?.(ours, Math.min(stock, lark)) ?? '–'];
}

const atMost = (limit: number) => [`≤ ${limit}`, (value: number) => value <= limit] as const;

async function atLatency(rigs: Rig[], ours: Rig, latencyMs: number) {
  for (const rig of rigs) rig.feishu.latencyMs = latencyMs;
  await setPace(ours, 'live');
  const everyday = await contest(rigs, scenarios.everyday);
  const fast = await contest(rigs, scenarios.fast);
  await setPace(ours, 'economy');
  const economy = await contest([ours], scenarios.everyday);

  const of = (played: Turns[], name: keyof TurnFigures) => played.map((turns) => cell(turns, name));
  const oursOf = (played: Turns[], name: keyof TurnFigures) => [
    NO_CELL,
    NO_CELL,
    ...of(played.slice(-1), name),
  ];
  const peerCalls = everyday
    .slice(0, -1)
    .map((turns) => turns.filter((turn) => !hasStalled(turn)))
    .filter((turns) => turns.length > 0)
    .map((turns) => cell(turns, 'calls').value);
  const twoTrips = 2 * latencyMs;
  const first = ['first', (ms: number, peer: number) => ms < peer] as const;
  return [
    row(
      'calls, `live`',
      of(everyday, 'calls'),
      `≤ ${MAX_CALLS}, and ≤ 1/7 of the better peer that types`,
      (calls) => peerCalls.length > 0 && calls <= Math.min(MAX_CALLS, Math.min(...peerCalls) / 7),
    ),
    row('of those, writes of the answer', of(everyday, 'writes')),
    row('calls, `economy`', oursOf(economy, 'calls'), ...atMost(8)),
    row('message to first thing visible, ms', of(everyday, 'firstVisibleMs'), ...first),
    row(
      "run's start to first thing visible, ms",
      oursOf(everyday, 'afterRunStartMs'),
      ...atMost(twoTrips + 100),
    ),
    row(
      'last token to closed card, ms',
      of(everyday, 'closingMs'),
      `≤ ${twoTrips}, and first`,
      (ms, peer) => ms <= twoTrips && ms < peer,
    ),
    row('longest time that the text stands still, ms', of(everyday, 'stillMs'), ...atMost(MAX_STILL_MS)),
    row('how far the text trails the model, ms', of(everyday, 'lagMs'), ...atMost(MAX_LAG_MS)),
    row('longest gap between writes of the answer, ms', of(everyday, 'gapMs')),
    row('`fast`: calls', of(fast, 'calls')),
    row('`fast`: last token to closed card, ms', of(fast, 'closingMs'), ...first),
    row('`fast`: longest time that the text stands still, ms', of(fast, 'stillMs'), ...atMost(MAX_STILL_MS)),
    row('`fast`: how far the text trails the model, ms', of(fast, 'lagMs'), ...atMost(MAX_LAG_MS)),
  ];
}

/** Lark's plugin logs no end for a command, so this waits on the chat and not on the log. */
async function messagesForTools(rig: Rig): Promise<number> {
  const chat = rig.chat();
  const command = await chat.send({ text: '/verbose on' });
  await rig.until('the reply to the command', () => command.messages.length > 0);
  const turn = await chat.send({ steps: scenarios.tools12 });
  const isAnswer = ({ card, text }: Seen) => !card?.streaming && text.includes(answerOf(scenarios.tools12));
  await rig.until('the answer', () => turn.messages.some(isAnswer));
  await sleep(STAGGER_MS);
  return turn.messages.length;
}

const rigs: Rig[] = [];
try {
  const start = async (options: RigOptions, place: number) => {
    const rig = (rigs[place] = await startRig({
      version: HOST,
      ...options,
      config: { ...SESSION_PER_PERSON, ...options.config },
    }));
    // A gateway's first turn loads most of its code.
    await playAndMeasure(rig, WARM_UP);
    return rig;
  };
  const started = await Promise.allSettled(CONTENDERS.map(start));
  for (const result of started) if (result.status === 'rejected') throw result.reason;
  const ours = rigs.at(-1) as Rig;
  const messages = await Promise.all(rigs.map(messagesForTools));
  const print = (title: string, rows: Parameters<typeof printTable>[1]) => {
    console.log();
    printTable([title, 'Unpatched', "Lark's plugin", 'Patched', 'Target', 'Met'], rows);
  };
  console.log(`OpenClaw ${HOST}, Lark's plugin ${LARK_VERSION}. Medians of ${REPEATS} turns.`);
  const counts = messages.map((value) => ({ value }));
  print('`verbose` on', [row('messages for 12 tools', counts, '1', (count) => count === 1)]);
  for (const ms of LATENCIES_MS) print(`\`everyday\`, ${ms} ms a call`, await atLatency(rigs, ours, ms));
} finally {
  await Promise.all(rigs.map((rig) => rig.close()));
}
