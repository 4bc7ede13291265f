import { join } from 'node:path';
import { withLock } from '../engine/lock';
import { asRefusal } from '../engine/refusal';
import { containerOf } from '../openclaw/place';
import { userHome, type Platform } from '../openclaw/platform';

const LOCK = '.feishu-patch-schedule.lock';
const LOCK_WAIT_MS = 60_000;

/**
 * Lets one process at a time change an account's scheduled jobs. A crontab is read and written whole, so two changes at
 * once would lose one. The lock is in the home folder, because the app's data folder is deleted with its last job and
 * differs between processes with different environments.
 */
export async function withScheduleLock<T>(platform: Platform, work: () => Promise<T>): Promise<T> {
  // A container's home may be read-only.
  const folder = containerOf(platform.env)?.folder ?? userHome(platform);
  try {
    return await withLock(join(folder, LOCK), LOCK_WAIT_MS, work);
  } catch (error) {
    throw asRefusal(error) ?? error;
  }
}
