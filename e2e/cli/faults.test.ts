import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { sha256 } from '../../app/engine/hash';
import { run } from '../../app/openclaw/run';
import { readManifest } from '../../patches/tools/artifacts';
import { CLI } from '../support/home';
import { managerIn, value } from '../support/manager';
import { scratchHome } from '../support/scratch';
import { hiddenBeside, leftoversBeside, withRevision } from './helpers';

const require = createRequire(import.meta.url);
const { intercept } = require('./inject.cjs');
const fail = (code) => Promise.reject(Object.assign(new Error(code), { code }));
const build = readManifest().builds.find(({ version }) => version === '2026.9.5');

async function prepare(job) {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const app = managerIn(home);
  const method = job === 'rollback' ? 'rollback' : 'install';
  const dataDir = join(plugin.stateDir, 'feishu-patch');
  async function reset() {
    for (const name of hiddenBeside(plugin)) rmSync(join(dirname(plugin.bundle), name), { recursive: true });
    rmSync(dataDir, { recursive: true, force: true });
    writeFileSync(plugin.bundle, job === 'upgrade' ? withRevision(plugin.pristine, 0) : plugin.pristine);
    if (job === 'rollback') await value(app.manager.install(await app.target()));
    return plugin.hash();
  }
  const goal = job === 'rollback' ? build.pristineSha256 : build.patchedSha256;
  async function expectRecovery() {
    await value(app.manager[method](await app.target()));
    expect(plugin.hash()).toBe(goal);
    expect(leftoversBeside(plugin)).toEqual([]);
    expect((await value(app.manager.backups(await app.target()))).map(({ kind }) => kind)).not.toContain(
      'damaged',
    );
  }
  return { ...app, home, plugin, method, goal, dataDir, reset, expectRecovery };
}

// All three take one path through the engine, and a sweep takes a minute. `test:builds` runs the other two.
const JOBS = process.env.FPM_SLOW ? ['install', 'rollback'] : ['upgrade'];

describe.each(JOBS)('%s', (job) => {
  it('survives SIGKILL before every change to the disk', async () => {
    const { home, plugin, method, goal, reset, inUse, expectRecovery } = await prepare(job);
    const left = new Set();
    for (let step = 1; ; step++) {
      const start = await reset();
      const { exitCode } = await run([process.execPath, '-r', require.resolve('./inject.cjs'), CLI, method], {
        env: { ...home.env, KILL_AT: String(step) },
        timeoutMs: 60_000,
      });
      if (exitCode === 0) break;
      expect([start, goal], `step ${step}`).toContain(plugin.hash());
      left.add(plugin.hash());
      // A rollback that was cut short must never look like an update's doing, or `repair` would undo it.
      expect(await inUse(), `step ${step}`).toMatchObject({ lost: false });
      await expectRecovery();
    }
    expect(left.size).toBe(2);
  }, 900_000);

  it.each([
    // Deleting needs no room.
    ['the disk is full', 'ENOSPC', 'disk-full', (name) => name !== 'rm' && name !== 'unlink'],
    ['the disk turns read-only', 'EROFS', 'read-only', () => true],
    ['renames fail', 'EIO', 'file-error', (name) => name === 'rename'],
  ])('tells the truth when %s, from each change on', async (_, code, problem, isHit) => {
    const { plugin, manager, method, goal, reset, target, expectRecovery } = await prepare(job);
    const outcomes = new Set();
    for (let step = 1, count = Infinity; count >= step - 1; step++) {
      const start = await reset();
      const request = await target();
      count = 0;
      const restore = intercept((name) => isHit(name) && ++count >= step && fail(code));
      const result = await manager[method](request).finally(restore);
      expect(plugin.hash(), `step ${step}`).toBe(result.ok ? goal : start);
      if (!result.ok) expect(result.problem, `step ${step}`).toMatchObject({ code: problem, changed: false });
      outcomes.add(result.ok);
      // A lock left with no owner is waited for, which the tests of the lock cover.
      if (code === 'EROFS' && step <= 2) continue;
      await expectRecovery();
    }
    expect(outcomes).toEqual(new Set([false, true]));
  });
});

it.each(['EPERM', 'EBUSY'])('retries a rename that Windows refuses with %s', async (code) => {
  const { plugin, manager, target, goal } = await prepare('install');
  let refusals = 0;
  onTestFinished(
    intercept((name, [, to]) => name === 'rename' && to === plugin.bundle && refusals++ < 3 && fail(code)),
  );
  await value(manager.install(await target()));
  expect({ refusals, hash: plugin.hash() }).toEqual({ refusals: 4, hash: goal });
});

it('puts the old bytes back if the new ones do not read back', async () => {
  const { plugin, manager, target } = await prepare('install');
  let isFirst = true;
  onTestFinished(
    intercept((name, [from, to]) => {
      if (name !== 'rename' || to !== plugin.bundle || !isFirst) return;
      isFirst = false;
      writeFileSync(from, 'what a bad disk made of it');
    }),
  );
  expect(await manager.install(await target())).toMatchObject({
    problem: { code: 'verify-failed', changed: false },
  });
  expect(readFileSync(plugin.bundle).equals(plugin.pristine)).toBe(true);
});

it('stops if the backup does not read back', async () => {
  const { plugin, manager, target } = await prepare('install');
  onTestFinished(
    intercept((name, [from, to]) => name === 'rename' && /backup-/.test(to) && writeFileSync(from, 'torn')),
  );
  expect(await manager.install(await target())).toMatchObject({
    problem: { code: 'verify-failed', changed: false },
  });
  expect(hiddenBeside(plugin)).toEqual([]);
});

it.each(['after the preview', 'during the backup'])(
  'writes nothing over a bundle that changes %s',
  async (when) => {
    const { plugin, manager, target } = await prepare('install');
    const request = await target();
    const update = () => writeFileSync(plugin.bundle, withRevision(plugin.pristine, 0));
    if (when === 'after the preview') update();
    else onTestFinished(intercept((name, [, to]) => name === 'rename' && /backup-/.test(to) && update()));
    expect(await manager.install(request)).toMatchObject({ problem: { code: 'changed-since-preview' } });
    expect(plugin.hash()).toBe(sha256(withRevision(plugin.pristine, 0)));
  },
);

it('changes nothing if the wish cannot be recorded', async () => {
  const { plugin, manager, target, dataDir } = await prepare('install');
  writeFileSync(dataDir, 'a file in the folder’s place');
  expect(await manager.install(await target())).toMatchObject({
    problem: { code: 'file-error', changed: false, what: { en: expect.stringContaining(dataDir) } },
  });
  expect([readFileSync(plugin.bundle).equals(plugin.pristine), hiddenBeside(plugin)]).toEqual([true, []]);
});
