// How long the bot is without its connection to Feishu, as the stand-in sees it. FPM_CYCLES lowers the cycles.
import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { DEFAULT_PAIRING } from '../../app/openclaw/pairings';
import { prepareRig, type Rig } from '../rig/rig';
import { cliWith } from '../support/home';
import { lacksSystemd } from '../support/systemd';

const CYCLES = Number(process.env.FPM_CYCLES ?? 10);

async function offlineDuring(rig: Rig, work: () => Promise<unknown>): Promise<number> {
  const since = Date.now();
  await work();
  return rig.connection.offlineMs(since);
}

async function command(env: NodeJS.ProcessEnv, ...args: string[]): Promise<void> {
  const { exitCode, stderr } = await cliWith(env)(...args);
  assert.equal(exitCode, 0, stderr);
}

/** Each installs or rolls back, and then restarts whether it is needed or not. */
async function cyclesThatEndConnected(rig: Rig): Promise<number> {
  const load = Array.from({ length: availableParallelism() }, () => new Worker('for (;;);', { eval: true }));
  let connected = 0;
  try {
    for (let cycle = 0; cycle < CYCLES; cycle++) {
      await command(rig.env, cycle % 2 === 0 ? 'install' : 'rollback');
      const { exitCode, stderr } = await cliWith(rig.env)('restart');
      if (exitCode === 0 && rig.connection.isOpen()) connected += 1;
      else console.error(stderr);
    }
  } finally {
    await Promise.all(load.map((worker) => worker.terminate()));
  }
  return connected;
}

/** Gives `measure` a running gateway, and the time that its cold start took. */
async function withGateway<T>(
  service: boolean,
  measure: (rig: Rig, coldStart: number) => Promise<T>,
): Promise<T> {
  const rig = await prepareRig({ service });
  try {
    // A home's first start also sets it up, which would flatter us.
    await rig.start();
    await rig.stop();
    return await measure(rig, await offlineDuring(rig, () => rig.start()));
  } finally {
    await rig.close();
  }
}

type Row = [measure: string, result: string, target: string, isMet?: boolean];

const offline = (ms: number, coldStart: number) =>
  `${(ms / 1000).toFixed(1)} s, ${(ms / coldStart).toFixed(2)}×`;
const offlineIn = (rig: Rig, verb: string) => offlineDuring(rig, () => command(rig.env, verb, '--restart'));

async function inTerminal(rig: Rig, coldStart: number): Promise<Row[]> {
  const install = await offlineIn(rig, 'install');
  const rollback = await offlineIn(rig, 'rollback');
  const connected = await cyclesThatEndConnected(rig);
  return [
    ['In a terminal: offline in a cold start', offline(coldStart, coldStart), ''],
    ['In a terminal: offline in an install', offline(install, coldStart), '≤ 1×', install <= coldStart],
    ['Offline in a rollback', offline(rollback, coldStart), '0', rollback === 0],
    ['Cycles under CPU load that end connected', `${connected} of ${CYCLES}`, 'all', connected === CYCLES],
  ];
}

async function underSystemd(rig: Rig, coldStart: number): Promise<Row[]> {
  return [
    ['Under systemd: offline in a cold start', offline(coldStart, coldStart), ''],
    ['Under systemd: offline in an install', offline(await offlineIn(rig, 'install'), coldStart), ''],
  ];
}

const rows = await withGateway(false, inTerminal);
if (!lacksSystemd()) rows.push(...(await withGateway(true, underSystemd)));
console.log(
  `OpenClaw ${DEFAULT_PAIRING.host}\n\n| Measure | Result | Target | Met |\n| --- | --- | --- | --- |`,
);
for (const [measure, result, target, isMet] of rows)
  console.log(`| ${measure} | ${result} | ${target} | ${isMet === undefined ? '' : isMet ? 'yes' : 'no'} |`);
if (rows.some(([, , , isMet]) => isMet === false)) process.exitCode = 1;
