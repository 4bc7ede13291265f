// How long the bot is without its connection to Feishu, as the stand-in sees it. FPM_CYCLES lowers the cycles.
import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { prepareRig } from '../rig/rig';
import { addService } from '../rig/service';
import { cliWith } from '../support/home';

const CYCLES = Number(process.env.FPM_CYCLES ?? 10);
const rig = await prepareRig();

async function offlineDuring(work: () => Promise<unknown>): Promise<number> {
  const since = Date.now();
  await work();
  return rig.connection.offlineMs(since);
}

async function command(env: NodeJS.ProcessEnv, ...args: string[]): Promise<void> {
  const { exitCode, stderr } = await cliWith(env)(...args);
  assert.equal(exitCode, 0, stderr);
}

/** Each installs or rolls back, and then restarts whether it is needed or not. */
async function cyclesThatEndConnected(): Promise<number> {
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

try {
  // A home's first start also sets it up, which would flatter us.
  await rig.start();
  await rig.stop();
  const coldStart = await offlineDuring(() => rig.start());
  const install = await offlineDuring(() => command(rig.env, 'install', '--restart'));
  const rollback = await offlineDuring(() => command(rig.env, 'rollback', '--restart'));
  const connected = await cyclesThatEndConnected();
  const service = await addService(rig);
  const byService = await offlineDuring(() => command(service.env, 'restart')).finally(() =>
    service.remove(),
  );

  const offline = (ms: number) => `${(ms / 1000).toFixed(1)} s, ${(ms / coldStart).toFixed(2)}×`;
  const rows: [measure: string, result: string, target: string, isMet?: boolean][] = [
    ['Offline in a cold start', offline(coldStart), ''],
    ['Offline in an install, by reload', offline(install), '≤ 1×', install <= coldStart],
    ['Offline in a rollback', offline(rollback), '0', rollback === 0],
    ['Offline in a service’s restart: a stop and a cold start', offline(byService), ''],
    ['Cycles under CPU load that end connected', `${connected} of ${CYCLES}`, 'all', connected === CYCLES],
  ];
  console.log(
    `OpenClaw ${rig.host.version}\n\n| Measure | Result | Target | Met |\n| --- | --- | --- | --- |`,
  );
  for (const [measure, result, target, isMet] of rows)
    console.log(
      `| ${measure} | ${result} | ${target} | ${isMet === undefined ? '' : isMet ? 'yes' : 'no'} |`,
    );
  if (rows.some(([, , , isMet]) => isMet === false)) process.exitCode = 1;
} finally {
  await rig.close();
}
