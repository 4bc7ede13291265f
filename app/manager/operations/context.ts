import { advise, Failure } from '../advice';
import type { Intent, OperationStep } from '../api';
import type { Context } from '../context';
import type { HandOver } from '../stores/operation';

/** What the code of an operation is given. */
export interface OperationContext extends Context {
  /** Announces the steps that are to come. */
  planSteps: (...steps: OperationStep[]) => void;
  beginStep: (step: OperationStep) => void;
  /** Says what the operation has turned out to be, where its kind would mislead. */
  setIntent: (intent: Intent) => void;
  /** Someone has cancelled it. A write that has begun is finished all the same. */
  cancelled: AbortSignal;
  /** Someone does not want to wait for the bot to be idle, or for its undelivered answers. */
  skipWait: AbortSignal;
  /** Throws if this process has stalled for so long that another has taken the bot's lock. */
  assertLocked: () => void;
  /** Leaves the restart, and the operation's lock and outcome, to the next manager. False if that cannot be saved. */
  handOver: (handOver: HandOver) => Promise<boolean>;
}

/** Marks a safe point at which to stop. */
export function stopIfCancelled({ cancelled }: OperationContext): void {
  if (cancelled.aborted) throw new Failure(advise('cancelled'));
}
