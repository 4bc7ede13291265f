// Writes to several bots, for "Install on all" in the window and for the command's `--all` and `repair`.
import type { AdviceCode, Result, WriteOutcome } from './api';

/** The patch has broken a bot, or may have done so while nobody could see it. */
const PATCH_IN_DOUBT: AdviceCode[] = [
  'rolled-back',
  'rollback-failed',
  'unhealthy',
  'not-connected',
  'connection-lost',
];

const STOPS_THE_REST: Record<'install' | 'rollback', AdviceCode[]> = {
  install: ['restart-cancelled', ...PATCH_IN_DOUBT],
  rollback: ['restart-cancelled'],
};

/**
 * Writes to one target at a time, so that a patch that breaks one bot never reaches the next. A target that is only
 * refused does not stop the others.
 */
export async function* writeInSequence<Target>(
  kind: keyof typeof STOPS_THE_REST,
  targets: Target[],
  write: (target: Target) => Promise<Result<WriteOutcome>>,
): AsyncGenerator<[Target, Result<WriteOutcome>], void> {
  for (const target of targets) {
    const result = await write(target);
    yield [target, result];
    if (!result.ok && STOPS_THE_REST[kind].includes(result.problem.code)) return;
  }
}
