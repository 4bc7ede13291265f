// What unattended repairs have tried on a bot, so that a schedule does not repeat a failure every few minutes.
import { ignore } from '../../engine/durable';
import { STATE, type PatchState } from './formats';
import { readStore, updateStore } from './store';

/** For attempts that end with no verdict, as in a crash or on a full disk. */
const MAX_ATTEMPTS = 3;
const ENTRIES_KEPT = 20;

export type Attempts = PatchState['attempts'][number];

/** Versions in a row often have the same bundle, and each update to one removes the patch anew. */
export const buildKey = (version: string | null, sha256: string, revision: number): string =>
  `${version}:${sha256}:${revision}`;

/** For the restart that our latest write calls for. */
export const restartKey = ({ writes }: PatchState): string => `restart:${writes.at(-1)?.at}`;

export const attemptsAt = ({ attempts }: PatchState, key: string): Attempts =>
  attempts.find((entry) => entry.key === key) ?? { key, count: 0, verdict: null };

export const hasGivenUp = ({ count, verdict }: Attempts): boolean =>
  verdict !== null || count >= MAX_ATTEMPTS;

/** What unattended repairs have given up on, of the one thing that is left to do. */
export function givenUpOn(state: PatchState, goal: 'patch' | 'restart', key: string) {
  const attempts = attemptsAt(state, key);
  return hasGivenUp(attempts) ? { goal, ...attempts } : null;
}

export async function saveAttempts(dataDir: string, entry: Attempts): Promise<void> {
  await updateStore(dataDir, STATE, ({ attempts }) => ({
    attempts: [...attempts.filter(({ key }) => key !== entry.key), entry]
      .filter(({ count }) => count > 0)
      .slice(-ENTRIES_KEPT),
  }));
}

export async function forgetAttempts(dataDir: string): Promise<void> {
  if (readStore(dataDir, STATE).attempts.length > 0)
    await updateStore(dataDir, STATE, () => ({ attempts: [] })).catch(ignore);
}
