// A job's background tasks, one row each, in plain text.
import { OUTCOME_ICONS } from '../contract/card-parts';
import { keepStart } from '../model/text';
import type { TaskRow, Turn } from '../model/turn-state';
import { callName, type Disclosure } from './status';
import type { CardWords } from './words';

const MOST_ROWS = 6;
const NAME_CHARS = 24;
const CALL_CHARS = 40;
/** The most that the rows may take of a card. */
export const TASK_BYTES = 3500;

function row({ name, outcome, call }: TaskRow, turn: Turn, words: CardWords, disclosure: Disclosure): string {
  // A task that outlives its job goes on in a card of its own.
  const state = outcome ?? (turn.outcome && 'yielded');
  const doing = state ? words[state] : call ? callName(call, words, disclosure) : words.waiting;
  const parts = [keepStart(name, NAME_CHARS), keepStart(doing, CALL_CHARS)].filter(Boolean);
  return `${OUTCOME_ICONS[state ?? 'working']} ${parts.join(' · ')}`;
}

/** In the order in which they began. Where there are too many, those that have ended give way first. */
export function taskRows(turn: Turn, words: CardWords, disclosure: Disclosure): string[] {
  const { tasks } = turn;
  const shown = [...tasks].sort((a, b) => Number(Boolean(a.outcome)) - Number(Boolean(b.outcome)));
  const listed = tasks.filter((task) => shown.indexOf(task) < MOST_ROWS);
  return [
    ...listed.map((task) => row(task, turn, words, disclosure)),
    ...(tasks.length > MOST_ROWS ? [words.moreTasks(tasks.length - MOST_ROWS)] : []),
  ];
}
