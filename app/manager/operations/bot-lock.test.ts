import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { scratchHome } from '../../../e2e/support/scratch';
import { lockBot } from './bot-lock';

const { intercept } = createRequire(import.meta.url)('../../../e2e/cli/inject.cjs');

/** The next change to the disk fails, and those after it work. */
function failOnce(code) {
  const restore = intercept((_, [path]) => {
    restore();
    throw Object.assign(new Error(code), { code, path, syscall: 'mkdir' });
  });
  onTestFinished(restore);
}

it('tries again after a passing fault, and does not go on without the lock', async () => {
  const dataDir = join(scratchHome().path, 'feishu-patch');
  failOnce('EBUSY');
  const lock = await lockBot(dataDir, {});
  expect(lock?.isHeld()).toBe(true);
  await lock.release();
});

it('goes on without the lock on a full disk, unless someone holds it', async () => {
  const dataDir = join(scratchHome().path, 'feishu-patch');
  failOnce('ENOSPC');
  expect(await lockBot(dataDir, {})).toBeNull();

  const held = await lockBot(dataDir, {});
  onTestFinished(held.release);
  failOnce('ENOSPC');
  await expect(lockBot(dataDir, { unattended: true })).rejects.toThrow('Something else is being done');
});
