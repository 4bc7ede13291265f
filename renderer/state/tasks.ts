// Runs a call that has steps, and keeps its progress and its result for the window to show.
import type { Advice, Problem, Result, OperationStep } from '../../app/manager/api';
import { rescan } from './scan';
import { useStore } from './store';

export type TaskKind = 'install' | 'repair' | 'rollback' | 'restore' | 'restart' | 'adopt' | 'practice';

/** Stands for an install's id while the practice install is being made. */
export const PRACTICE_TASK = 'practice';

export interface Ending {
  /** The plugin's hash afterwards. Once it has another, the task is old news. */
  sha256?: string;
  /** The backup that undoes the task. */
  backup?: string | null;
  /** What the user still has to do, such as restart by hand. */
  advice?: Advice;
  problem?: Problem;
}

export interface Task {
  kind: TaskKind;
  /** The steps to expect. */
  plan: OperationStep[];
  /** The steps that have begun. */
  begun: OperationStep[];
  /** Null while it runs. */
  ending: Ending | null;
  /** Repeats it after a failure. */
  again?: (consent: boolean) => void;
}

function put(id: string, change: (task: Task | undefined) => Task | undefined): void {
  useStore.setState(({ tasks }) => ({ tasks: { ...tasks, [id]: change(tasks[id]) } }));
}

export const dismissTask = (id: string): void => put(id, (task) => (task?.ending ? undefined : task));

export function noteStep(id: string | null, step: OperationStep): void {
  put(id ?? PRACTICE_TASK, (task) =>
    task?.ending === null && !task.begun.includes(step) ? { ...task, begun: [...task.begun, step] } : task,
  );
}

/** Resolves to whether it succeeded. An install runs one task at a time. */
export async function runTask<T>(
  id: string,
  task: Pick<Task, 'kind' | 'plan' | 'again'>,
  call: () => Promise<Result<T>>,
  endingOf: (value: T) => Ending,
): Promise<boolean> {
  if (useStore.getState().tasks[id]?.ending === null) return false;
  put(id, () => ({ ...task, begun: [], ending: null }));
  const reply = await call();
  // The result is shown with the state that it led to, never with one from halfway.
  await rescan();
  const ending = reply.ok ? endingOf(reply.value) : { problem: reply.problem };
  put(id, (running) => running && { ...running, ending });
  return reply.ok;
}
