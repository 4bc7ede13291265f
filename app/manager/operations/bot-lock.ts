// Who gets a bot when several managers want it at once.
import { pauseBeforeRetry, type Lock } from '../../engine/lock';
import { asRefusal } from '../../engine/refusal';
import { advise, Failure } from '../advice';
import { readRecord, runningOperationId, saveCommand, tryBotLock } from '../stores/operation';

/** How long to wait for any one operation of another person's. A plain write takes a fraction of that. */
const WAIT_MS = 6_000;

/** Resolves to whether the bot's lock is held by an unattended repair, which is then told to stop. */
export async function cancelUnattended(dataDir: string): Promise<boolean> {
  const operation = readRecord(dataDir)?.operation;
  if (!operation?.request.unattended || operation.id !== runningOperationId(dataDir)) return false;
  await saveCommand(dataDir, operation.id, 'cancel');
  return true;
}

/**
 * An unattended repair never waits, since it will run again. A person waits briefly for another person, and cancels
 * an unattended repair, which lets go at its next safe point.
 *
 * Returns null where nobody holds the lock and this account cannot make one. It cannot write the bot's other files
 * then either, and the operation's first write reports the cause.
 */
export async function lockBot(
  dataDir: string,
  { unattended, cancelled }: { unattended?: boolean; cancelled?: AbortSignal },
): Promise<Lock | null> {
  let awaited = { id: runningOperationId(dataDir), since: performance.now() };
  for (;;) {
    try {
      const lock = await tryBotLock(dataDir);
      if (lock) return lock;
    } catch (error) {
      if (!asRefusal(error)) throw error;
      if (!runningOperationId(dataDir)) return null;
    }
    const id = runningOperationId(dataDir);
    if (unattended && id) throw new Failure(advise('busy'));
    if (cancelled?.aborted) throw new Failure(advise('cancelled'));

    if (id !== awaited.id) awaited = { id, since: performance.now() };
    const isYielding = !unattended && (await cancelUnattended(dataDir));
    if (!isYielding && performance.now() - awaited.since > WAIT_MS) throw new Failure(advise('busy'));
    await pauseBeforeRetry();
  }
}
