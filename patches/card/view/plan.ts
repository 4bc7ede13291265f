// The agent's plan as a checklist, in plain text.
import type { PlanStep } from '../model/turn-state';
import type { CardWords } from './words';

const MARKS = { done: '✓', current: '▸', pending: '○' };

function currentIndex(plan: readonly PlanStep[]): number {
  const current = plan.findIndex(({ status }) => status === 'current');
  return current >= 0 ? current : plan.findLastIndex(({ status }) => status === 'done');
}

/** `2/5`: the step under way, or else the last that is done. */
export const planPosition = (plan: readonly PlanStep[]): string =>
  plan.length === 0 ? '' : `${currentIndex(plan) + 1}/${plan.length}`;

/** At most `most` steps around the current one, and a count of those before and after them. */
export function checklist(plan: readonly PlanStep[], most: number, words: CardWords): string[] {
  const from = Math.max(0, Math.min(currentIndex(plan) - Math.floor(most / 3), plan.length - most));
  const later = plan.length - from - most;
  return [
    ...(from > 0 ? [words.stepsBefore(from)] : []),
    ...plan.slice(from, from + most).map(({ status, text }) => `${MARKS[status]} ${text}`),
    ...(later > 0 ? [words.stepsAfter(later)] : []),
  ];
}
