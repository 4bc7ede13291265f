// Who gets a bot when several managers want it at once.
import { pauseBeforeRetry, type Lock } from '../../engine/lock';
import { asRefusal, type Refusal } from '../../engine/refusal';
import { advise, Failure } from '../advice';
import {
  deleteEmptyFolders,
  readRecord,
  runningOperationId,
  saveCommand,
  tryBotLock,
} from '../stores/operation';

/** How long to wait for any one operation of another person's. A plain write takes a fraction of that. */
const WAIT_MS = 6_000;
const CANNOT_WRITE = ['read-only', 'disk-full'];

/** Resolves to whether the bot's lock is held by an unattended repair, which is then told to stop. */
async function cancelUnattended(dataDir: string): Promise<boolean> {
  const operation = readRecord(dataDir)?.operation;
  if (!operation?.request.unattended || operation.id !== runningOperationId(dataDir)) return false;
  await saveCommand(dataDir, operation.id, 'cancel');
  return true;
}

/**
 * An unattended repair never waits, since it will run again. A person waits briefly for another person, and cancels
 * an unattended repair, which releases the lock at its next safe point.
 *
 * Returns null where nobody holds the lock and the disk is full or read-only. Every write then fails with that cause,
 * and a restart, which may be what the bot needs, still works.
 */
export async function lockBot(
  dataDir: string,
  { unattended, cancelled }: { unattended?: boolean; cancelled?: AbortSignal },
): Promise<Lock | null> {
  let awaited = { id: runningOperationId(dataDir), since: performance.now() };
  for (;;) {
    let fault: Refusal | null = null;
    try {
      const lock = await tryBotLock(dataDir);
      if (lock) return lock;
    } catch (error) {
      fault = asRefusal(error);
      if (!fault) throw error;
      if (CANNOT_WRITE.includes(fault.reason.code) && !runningOperationId(dataDir)) return null;
    }
    const id = runningOperationId(dataDir);
    if (unattended && id) throw new Failure(advise('busy'));
    if (cancelled?.aborted) throw new Failure(advise('cancelled'));

    if (id !== awaited.id) awaited = { id, since: performance.now() };
    const isRepairStopping = !unattended && (await cancelUnattended(dataDir));
    if (!isRepairStopping && performance.now() - awaited.since > WAIT_MS)
      throw id || !fault ? new Failure(advise('busy')) : fault;
    await pauseBeforeRetry();
  }
}

/** Runs `work` once no unattended repair is at work on the bot, and keeps one from starting meanwhile. */
export async function withoutRepair<T>(dataDir: string, work: () => Promise<T>): Promise<T> {
  // If a person holds the lock, that keeps a repair out just as well.
  const lock = await lockBot(dataDir, {}).catch(() => null);
  try {
    return await work();
  } finally {
    await lock?.release();
    await deleteEmptyFolders(dataDir);
  }
}
