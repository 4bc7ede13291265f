import type { OperationStep } from '../../app/manager/api';
import type { Task } from '../state/tasks';

export type StepState = 'waiting' | 'running' | 'done' | 'asking' | 'failed';

/** The steps that began, then those still expected. A step that never began is never shown as done. */
export function progressOf({
  plan,
  begun,
  ending,
}: Pick<Task, 'plan' | 'begun' | 'ending'>): [OperationStep, StepState][] {
  const last = begun.at(-1);
  const undoneAt = begun.indexOf('undo');
  const failed = undoneAt > 0 ? begun[undoneAt - 1] : ending?.problem && last;
  const reached = Math.max(-1, ...begun.map((step) => plan.indexOf(step)));
  const ahead = undoneAt >= 0 || (ending && !ending.problem) ? [] : plan.slice(reached + 1);
  const stateOf = (step: OperationStep): StepState => {
    if (step === failed) return ending?.problem?.action === 'consent' ? 'asking' : 'failed';
    if (step !== last) return 'done';
    // Advice at the end means that the last step was left to the user.
    return ending ? (ending.advice ? 'waiting' : 'done') : 'running';
  };
  return [
    ...begun.map((step): [OperationStep, StepState] => [step, stateOf(step)]),
    ...ahead.map((step): [OperationStep, StepState] => [step, 'waiting']),
  ];
}
