import type { Operation, OperationStep } from '../../app/manager/api';
import { isCancellation } from '../../app/manager/attention';

export type StepState = 'waiting' | 'running' | 'done' | 'asking' | 'failed';

/** The steps that began, then those still expected. A step that never began is never shown as done. */
export function progressOf({
  plan,
  begun,
  outcome,
}: Pick<Operation, 'plan' | 'begun' | 'outcome'>): [OperationStep, StepState][] {
  const last = begun.at(-1);
  const undoneAt = begun.indexOf('undo');
  const failed = undoneAt > 0 ? begun[undoneAt - 1] : outcome?.problem && last;
  const reached = Math.max(-1, ...begun.map((step) => plan.indexOf(step)));
  const ahead = undoneAt >= 0 || (outcome && !outcome.problem) ? [] : plan.slice(reached + 1);
  const stateOf = (step: OperationStep): StepState => {
    if (step === failed && outcome?.problem && isCancellation(outcome.problem)) return 'waiting';
    if (step === failed) return outcome?.problem?.action === 'consent' ? 'asking' : 'failed';
    if (step !== last) return 'done';
    // With advice and no health check, the restart was left to the user.
    return outcome ? (outcome.advice && step === 'restart' ? 'waiting' : 'done') : 'running';
  };
  return [
    ...begun.map((step): [OperationStep, StepState] => [step, stateOf(step)]),
    ...ahead.map((step): [OperationStep, StepState] => [step, 'waiting']),
  ];
}
