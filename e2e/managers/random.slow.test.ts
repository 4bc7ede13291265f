// Seeded random operations from three processes on one bot, some of them killed.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { sleep } from '../../app/common/process';
import { tryReadJson } from '../../app/common/read';
import { sha256 } from '../../app/engine/hash';
import { json } from '../cli/helpers';
import { scratchHome } from '../support/scratch';
import { patchedHash } from '../window/states';
import { botWithManagers } from './office';

const SEED = Number(process.env.FPM_SEED ?? 20_261_231);
const ROUNDS = Number(process.env.FPM_ROUNDS ?? 24);

const order = fc.constantFrom(
  'install',
  'install --restart',
  'rollback',
  'rollback --restart',
  'restart',
  null,
);
/** The change to the disk at which a process is killed. Past its last one, it is not killed. */
const killAt = fc.option(fc.integer({ min: 1, max: 130 }), { freq: 2 });
const round = fc.record({
  isUpdated: fc.boolean(),
  command: fc.record({ order, killAt }),
  job: fc.record({ killAt }),
  window: fc.record({ order, afterMs: fc.nat(500), killAfterMs: fc.option(fc.nat(300), { freq: 2 }) }),
});

/** In a random round the outcome depends on who is faster. These make sure that each kind of outcome is checked. */
const UNCONTESTED = [
  { order: 'install', killOn: '.monitor.patch.' },
  { order: 'install --restart' },
  { order: 'rollback' },
].map((command) => ({ command, job: null, window: { order: null } }));

it('leaves the file, the record and every window in agreement', async () => {
  const home = scratchHome();
  const bot = await botWithManagers(home, onTestFinished);
  const hashes = { install: patchedHash(bot.plugin), rollback: sha256(bot.plugin.pristine) };
  const envOf = ({ killAt, killOn }) => ({ KILL_AT: String(killAt ?? ''), KILL_ON: killOn ?? '' });
  const observer = await bot.openWindow();
  const seen = new Set();
  let window;

  /** Each resolves to whether the order was carried out, and to null if its process was killed. */
  async function byCommand(command) {
    const { exitCode, printed } = await bot.startCommand(
      [...command.order.split(' '), '--json'],
      envOf(command),
    ).ended;
    if (exitCode === 1) expect(['locked', 'changed-since-preview']).toContain(JSON.parse(printed).error.code);
    return exitCode === null ? null : exitCode === 0;
  }
  async function byWindow({ order, afterMs, killAfterMs }) {
    window ??= await bot.openWindow();
    const { target } = await window.look();
    await sleep(afterMs);
    const [method, flag] = order.split(' ');
    const request = method === 'restart' ? { id: target.id } : { ...target, restart: Boolean(flag) };
    const calling = window.bridge.call(method, request);
    if (killAfterMs !== null && !(await Promise.race([calling, sleep(killAfterMs)]))) {
      await window.kill();
      window = undefined;
      return null;
    }
    const reply = await calling;
    if (!reply.ok) expect(['busy', 'changed-since-preview']).toContain(reply.problem.code);
    return reply.ok;
  }

  for (const plan of [...UNCONTESTED, ...fc.sample(round, { seed: SEED, numRuns: ROUNDS })]) {
    const about = `seed ${SEED}: ${JSON.stringify(plan)}`;
    if (plan.isUpdated) bot.reinstallPlugin();
    const before = bot.plugin.hash();
    const [commandDone, windowDone] = await Promise.all([
      plan.command.order && byCommand(plan.command),
      plan.window.order && byWindow(plan.window),
      plan.job && bot.startJob(envOf(plan.job)).ended,
    ]);
    while (await bot.isRestarting()) await sleep(20);

    const file = bot.plugin.hash();
    expect(Object.values(hashes), about).toContain(file);
    const shown = await observer.look();
    const status = await json(home, 'status');
    expect(shown.install.sha256, about).toBe(file);
    expect(status, about).toMatchObject({
      bots: [{ situation: { kind: shown.situation.kind }, running: null }],
      installs: [{ sha256: file, lost: shown.install.lost }],
    });
    // A bot that was never patched gets no folder of ours, so only whoever restarted it is shown that outcome.
    if (!existsSync(bot.dataDir)) expect([file, shown.operation], about).toEqual([hashes.rollback, null]);
    else if (window) expect((await window.look()).operation, about).toEqual(shown.operation);

    // Where people's orders do not contradict each other, the job never gets the last word.
    const writes = [
      [plan.command.order, commandDone],
      [plan.window.order, windowDone],
    ].flatMap(([order, done]) =>
      /^(install|rollback)/.test(order) && done !== false ? { verb: order.split(' ')[0], done } : [],
    );
    if (writes.some(({ done }) => done) && new Set(writes.map(({ verb }) => verb)).size === 1)
      expect([file, shown.install.lost], about).toEqual([hashes[writes[0].verb], false]);

    const record = tryReadJson(join(bot.dataDir, 'operation', 'operation.json'));
    const outcome = shown.operation?.outcome;
    expect(outcome, about).not.toBeNull();
    if (record && !record.ended) {
      seen.add(outcome?.problem.code);
      // Only a restart that someone else has made since can leave nothing to say.
      if (!outcome) expect(record.operation.begun, about).toContain('wait');
      else expect(outcome.problem.code, about).toBe('interrupted');
    } else if (outcome && !outcome.problem && shown.operation.kind in hashes) {
      seen.add(shown.operation.kind);
      expect(file, about).toBe(hashes[shown.operation.kind]);
    }
    if (record?.ended && file !== before) expect(record.ended.sha256, about).toBe(file);
  }

  expect([...seen]).toEqual(expect.arrayContaining(['install', 'rollback', 'interrupted']));
  // Whatever was killed, the next person gets the bot, and the way back is whole.
  expect(await json(home, 'install', '--restart')).toMatchObject({
    exitCode: 0,
    install: { gateway: 'live' },
  });
  expect(await json(home, 'rollback')).toMatchObject({ exitCode: 0 });
  expect(readFileSync(bot.plugin.bundle).equals(bot.plugin.pristine)).toBe(true);
});
