// The card against the unpatched plugin and Lark's own, each on a real gateway, with a delay on every call to Feishu.
// FPM_REPEATS lowers the number of turns that each median is taken from.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DATA_FOLDER } from '../../patches/card/contract/proof';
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
import { playAndMeasure, RUN_START, type TurnFigures } from './turn-figures';

/** The newest on which Lark's plugin runs. */
const HOST = '2026.7.35';
const LATENCIES_MS = [80, 150];
const REPEATS = Number(process.env.FPM_REPEATS ?? 3);
/** A turn mostly waits, so turns overlap. Only their starts take much CPU, and no two are closer than this. */
const STAGGER_MS = 3000;
const LONGEST_GAP_MS = 1200;

const CONTENDERS: RigOptions[] = [
  {},
  { config: await larkConfig(HOST) },
  { patched: true, plugins: { 'run-start': RUN_START } },
];

/** The median of each figure, for each gateway. */
function contest(rigs: Rig[], steps: ModelStep[]): Promise<TurnFigures[]> {
  async function repeat(rig: Rig, place: number) {
    const played = await Promise.all(
      Array.from({ length: REPEATS }, async (_, round) => {
        await sleep((round * rigs.length + place) * STAGGER_MS);
        return playAndMeasure(rig, steps);
      }),
    );
    const names = Object.keys(played[0] ?? {}) as (keyof TurnFigures)[];
    const medians = names.map((name) => [name, median(played.map((figures) => figures[name]))]);
    return Object.fromEntries(medians) as TurnFigures;
  }
  return Promise.all(rigs.map(repeat));
}

/** The Stop button is on, to show that it costs no call. */
const setPace = ({ stateDir }: Rig, pace: CardSettings['pace']) =>
  writeFiles(join(stateDir, DATA_FOLDER), { [SETTINGS_FILE]: JSON.stringify({ pace, stopButton: 'on' }) });

/** `values` are in the order of the contenders. `meets` gets ours, and the better peer's. */
function row(name: string, values: number[], target: string, meets: (ours: number, peer: number) => boolean) {
  const [stock = NaN, lark = NaN, ours = NaN] = values;
  const cells = [stock, lark, ours].map((value) => (Number.isNaN(value) ? '–' : Math.round(value)));
  return [name, ...cells, target, meets(ours, Math.min(stock, lark))];
}

async function atLatency(rigs: Rig[], ours: Rig, latencyMs: number) {
  for (const rig of rigs) rig.feishu.latencyMs = latencyMs;
  await setPace(ours, 'live');
  const everyday = await contest(rigs, scenarios.everyday);
  const fast = await contest(rigs, scenarios.fast);
  await setPace(ours, 'economy');
  const economy = await contest([ours], scenarios.everyday);

  const of = (figures: TurnFigures[], name: keyof TurnFigures) => figures.map((each) => each[name]);
  const oursOf = (figures: TurnFigures[], name: keyof TurnFigures) => [
    NaN,
    NaN,
    figures.at(-1)?.[name] ?? NaN,
  ];
  const worst = (name: keyof TurnFigures) =>
    of(everyday, name).map((ms, i) => Math.max(ms, fast[i]?.[name] ?? NaN));
  // Lark's plugin stops writing after one refusal, which saves calls by showing nothing.
  const typingPeers = everyday.slice(0, -1).filter(({ gapMs }) => gapMs <= LONGEST_GAP_MS);
  const twoTrips = 2 * latencyMs;
  const keepsMoving = [`≤ ${LONGEST_GAP_MS}`, (ms: number) => ms <= LONGEST_GAP_MS] as const;
  const closesFirst = [
    `≤ ${twoTrips}, and first`,
    (ms: number, peer: number) => ms <= twoTrips && ms < peer,
  ] as const;
  return [
    row(
      'calls, `live`',
      of(everyday, 'calls'),
      '≤ 1/5 of the better peer that types',
      (calls) => typingPeers.length > 0 && calls <= Math.min(...typingPeers.map((peer) => peer.calls)) / 5,
    ),
    row('calls, `economy`', oursOf(economy, 'calls'), '≤ 8', (calls) => calls <= 8),
    row(
      'message to first thing visible, ms',
      of(everyday, 'firstVisibleMs'),
      'first',
      (ms, peer) => ms < peer,
    ),
    row(
      "run's start to first thing visible, ms",
      oursOf(everyday, 'afterRunStartMs'),
      `≤ ${twoTrips + 100}`,
      (ms) => ms <= twoTrips + 100,
    ),
    row('last token to closed card, ms', of(everyday, 'closingMs'), ...closesFirst),
    row('the same for `fast`, ms', of(fast, 'closingMs'), 'first', (ms, peer) => ms < peer),
    row('longest gap between writes of the answer, ms', worst('gapMs'), ...keepsMoving),
    row('longest time that the answer stands still, ms', worst('stillMs'), ...keepsMoving),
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
    await playAndMeasure(rig, scenarios.tools3);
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
  print('`verbose` on', [row('messages for 12 tools', messages, '1', (count) => count === 1)]);
  for (const ms of LATENCIES_MS) print(`\`everyday\`, ${ms} ms a call`, await atLatency(rigs, ours, ms));
} finally {
  await Promise.all(rigs.map((rig) => rig.close()));
}
