// Each job, with a fault at each of its changes to the disk in turn.
import { describe, expect, it } from 'vitest';
import { run } from '../../app/openclaw/run';
import { CLI } from '../support/home';
import { fail, INJECT, intercept, prepare } from './fault-support';

describe.each(['install', 'upgrade', 'rollback'])('%s', (job) => {
  it('survives SIGKILL before every change to the disk', async () => {
    const { home, plugin, method, goal, reset, inUse, expectRecovery } = await prepare(job);
    const left = new Set();
    for (let step = 1; ; step++) {
      const start = await reset();
      const { exitCode } = await run([process.execPath, '-r', INJECT, CLI, method], {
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
