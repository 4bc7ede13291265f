// What Keep it on last did, by the activity log. A run that finds nothing to do logs nothing. Pure.
import type { Activity, ActivityAction, KeepOn } from '../api';

const MENDING: string[] = [
  'install',
  'update',
  'repair',
  'restart',
  'rollback',
  'restore',
] satisfies ActivityAction[];

const isScheduled = ({ by }: Activity) => by?.client === 'schedule';
const isDone = ({ outcome }: Activity) => outcome === 'done';

/** `log` is newest first. A failure is no longer told once someone has dealt with the bot by hand. */
export function lastScheduledResult(log: Activity[]): KeepOn['lastResult'] {
  const index = log.findIndex(isScheduled);
  const [last, before] = [log[index], log[index + 1]];
  if (!last) return null;
  const isMended = log.slice(0, index).some((entry) => isDone(entry) && MENDING.includes(entry.action));
  if (isMended && !isDone(last)) return null;
  const endsRepair = isDone(last) && before?.action === 'repair' && isScheduled(before) && isDone(before);
  const goal = last.action === 'restart' && !endsRepair ? 'restart' : 'patch';
  return { at: last.at, goal, outcome: last.outcome };
}
