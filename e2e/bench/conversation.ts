// How soon a click or a typed message reaches a job that is under way, on a real gateway with a delay on every call to Feishu.
// FPM_REPEATS lowers the number of jobs that each median is taken from, and FPM_LATENCY_MS runs one delay alone.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ask } from '../../patches/stand-in/script';
import { everShown, untilShown, useSettings } from '../gateway/card-support';
import { buttonOn, buttonsOf, chatIn, marker, notesOf, PLACES } from '../gateway/conversation-support';
import { untilAllClosed, WITH_TOPICS, type Place } from '../gateway/conversation-support';
import type { Chat, Turn } from '../rig/chat';
import { mergeConfig } from '../rig/config';
import { startRig, type Rig } from '../rig/rig';
import { median } from './median';
import { printTable } from './table';

const LATENCIES_MS = process.env.FPM_LATENCY_MS ? [Number(process.env.FPM_LATENCY_MS)] : [80, 150];
const REPEATS = Number(process.env.FPM_REPEATS ?? 3);
/** Nobody presses Stop before Feishu has even told the bot which message its card is. */
const REACTION_MS = 500;
const OWNER = 'ou_owner';
const ASKS_FIRST = {
  commands: { ownerAllowFrom: [OWNER] },
  tools: { exec: { host: 'gateway', security: 'allowlist', ask: 'on-miss' } },
};

interface WaitingJob {
  turn: Turn;
  /** When the person was heard, by a sign that is none of the payload's doing. */
  reachedAt(): Promise<number>;
}

/** Gets ready, and returns the act that is timed. */
type Act = (rig: Rig, chat: Chat, turn: Turn) => Promise<() => Promise<unknown>>;

async function approval(rig: Rig, chat: Chat): Promise<WaitingJob> {
  const file = marker(rig);
  const turn = await chat.send({ steps: [{ tools: [file.call] }, { text: 'Ran.' }] });
  await rig.until('the notice', () => notesOf(turn).length > 0);
  assert.ok(!file.hasRun(), 'The command did not wait.');
  return {
    turn,
    async reachedAt() {
      await rig.until('the command to run', () => file.hasRun());
      return statSync(join(rig.workspace, file.name)).mtimeMs;
    },
  };
}

async function question(rig: Rig, chat: Chat): Promise<WaitingJob> {
  const turn = await chat.send({
    steps: [{ tools: [ask([['城市', '北京', '上海']])] }, { text: 'Booked.' }],
  });
  await rig.until('the notice', () => notesOf(turn).length > 0);
  return {
    turn,
    async reachedAt() {
      await rig.until('the model to be asked again', () => turn.played[1]);
      const { askedAt = NaN, toolResults = [] } = turn.played[1] ?? {};
      assert.match(toolResults.at(-1) ?? '', /城市: 上海/);
      return askedAt;
    },
  };
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function command(rig: Rig, chat: Chat): Promise<WaitingJob> {
  const file = join(rig.workspace, marker(rig).name);
  const args = { command: `echo $$ > ${file}; exec sleep 60`, yieldMs: 120_000 };
  const turn = await chat.send({ steps: [{ tools: [{ name: 'exec', args }] }] });
  const pid = () => (existsSync(file) ? Number(readFileSync(file, 'utf8')) : 0);
  await rig.until('the command to start', () => pid() > 0 && isAlive(pid()));
  await rig.until('the card', () => turn.messages.length > 0);
  await sleep(REACTION_MS);
  return {
    turn,
    async reachedAt() {
      await rig.until('the command to end', () => !isAlive(pid()));
      return Date.now();
    },
  };
}

/** In a group, Stop's label goes on to say whose it is. */
const click =
  (start: string): Act =>
  async (rig, chat, turn) => {
    const label = () => buttonsOf(turn).find((each) => each.startsWith(start));
    await rig.until(`the button "${start}"`, label);
    const { id, value } = await buttonOn(rig, turn, label() ?? start);
    return () => chat.click(id, value, chat.user, true);
  };

const typeApproval: Act = async (rig, chat, turn) => {
  await untilShown(rig, turn, '/approve');
  const text = /\/approve \w+ allow-once/.exec(everShown(turn))?.[0];
  return () => chat.send({ text });
};

const typeAnswer: Act = (_rig, chat) => Promise.resolve(() => chat.send({ text: '上海' }));

const typeStop: Act = async (rig, chat, turn) => {
  await chat.send();
  await untilShown(rig, turn, '↩ 已收到补充');
  return () => chat.send({ text: '/stop' });
};

type Case = [name: string, start: typeof approval, act: Act];

async function measure(rig: Rig, place: Place, [, start, prepare]: Case): Promise<number> {
  const chat = chatIn(rig, place, OWNER);
  const job = await start(rig, chat);
  const act = await prepare(rig, chat, job.turn);
  const actedAt = Date.now();
  const [reachedAt] = await Promise.all([job.reachedAt(), act()]);
  assert.ok(reachedAt > actedAt, 'The job went on by itself.');
  await untilAllClosed(rig, job.turn);
  return reachedAt - actedAt;
}

async function row(rig: Rig, latencyMs: number, measured: Case) {
  rig.feishu.latencyMs = latencyMs;
  const medians: number[] = [];
  for (const place of PLACES) {
    const times: number[] = [];
    while (times.length < REPEATS) times.push(await measure(rig, place, measured));
    medians.push(median(times));
  }
  const limit = 2 * latencyMs + 1000;
  return [
    measured[0],
    latencyMs,
    ...medians.map(Math.round),
    `≤ ${limit}`,
    medians.every((ms) => ms <= limit),
  ];
}

async function rowsOn(config: Record<string, unknown>, cases: Case[]) {
  const rig = await startRig({ patched: true, config: mergeConfig(config, WITH_TOPICS) });
  try {
    // With the command shown, a group has Allow too.
    useSettings(rig, { toolDetail: 'always', stopButton: 'on' });
    const rows = [];
    for (const measured of cases) {
      // A gateway loads its code on first use.
      await measure(rig, 'direct chat', measured);
      for (const latencyMs of LATENCIES_MS) rows.push(await row(rig, latencyMs, measured));
    }
    return rows;
  } finally {
    await rig.close();
  }
}

const approvals = await rowsOn(ASKS_FIRST, [
  ['click on Allow once', approval, click('允许一次')],
  ['typed `/approve`', approval, typeApproval],
]);
const others = await rowsOn({}, [
  ['click on an option', question, click('上海')],
  ['typed answer', question, typeAnswer],
  ['click on Stop', command, click('停止')],
  ['typed `/stop` after a follow-up', command, typeStop],
]);
console.log(`Medians of ${REPEATS} jobs, in ms.\n`);
printTable(['Until it reaches the job', 'Delay', ...PLACES, 'Target', 'Met'], [...approvals, ...others]);
