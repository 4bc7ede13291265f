// The status line, as plain text.
import { OUTCOME_ICONS } from '../contract/card-parts';
import { latestNote } from '../model/disclosure';
import { pendingOf } from '../model/requests';
import { keepStart } from '../model/text';
import { describeTool } from '../model/tool-catalog';
import { callsOf, type Call, type Turn } from '../model/turn-state';
import { planPosition } from './plan';
import { duration, type CardWords } from './words';

/** How much the card says of a call. */
export type Disclosure = 'nothing' | 'name' | 'target';

const line = (icon: string, ...parts: (string | false)[]) => `${icon} ${parts.filter(Boolean).join(' · ')}`;

export function callName(
  { name, target }: Pick<Call, 'name' | 'target'>,
  words: CardWords,
  disclosure: Disclosure,
): string {
  if (disclosure === 'nothing') return '';
  const label = describeTool(name).label[words.language];
  return disclosure === 'target' && target ? `${label} ${keepStart(target, 50)}` : label;
}

export const taskProgress = ({ tasks }: Turn, words: CardWords): string =>
  `${words.tasks} ${tasks.filter(({ outcome }) => outcome).length}/${tasks.length}`;

/** The chat list's preview of a card that is not closed. */
export function liveSummary(turn: Turn, words: CardWords): string {
  const [request] = pendingOf(turn.requests);
  if (request) return line('⏸', words.awaiting[request.kind]);
  return line('⏳', turn.standby === 'queued' ? words.queued : words.working);
}

export function statusLine(turn: Turn, words: CardWords, disclosure: Disclosure): string {
  const { outcome, callCount } = turn;
  const tools = callCount > 0 && words.tools(callCount);
  // A call that a stop cuts short is reported as failed.
  const failures = outcome === 'stopped' ? '' : words.failures(turn.failedCount);
  const ran = callCount > 0 && words.ran(callCount) + failures;
  const elapsed = duration(turn.clock - turn.startedAt);
  if (outcome === 'working') return line(OUTCOME_ICONS.working, tools, words.working);
  if (outcome) return line(OUTCOME_ICONS[outcome], words[outcome], ran, elapsed);

  const step = planPosition(turn.plan);
  const [request] = pendingOf(turn.requests);
  const held = request?.kind === 'approval' && request.call;
  if (request)
    return line('⏸', step, words.awaiting[request.kind], held ? callName(held, words, disclosure) : '');
  if (turn.standby === 'queued') return line('⏳', words.queued);
  if (turn.standby === 'handed-over') return line('⏳', step, taskProgress(turn, words));
  if (turn.compacting) return line('📦', step, tools, words.compacting);
  const { delay } = turn;
  if (delay)
    return line(
      '⏳',
      step,
      tools,
      delay.kind === 'slow' ? words.delayed : words.retrying(delay.attempt, delay.maxAttempts),
    );
  const note = turn.activity === 'commentary' && latestNote(turn);
  if (note) return line('💬', step, keepStart(note, 80));
  switch (turn.activity) {
    case 'waiting':
      return line('⏳', step, words.waiting);
    case 'reasoning':
      return line('💭', step, words.reasoning);
    case 'tool': {
      // A call known only from a summary has no reported end, so only the newest can be taken to run.
      const calls = turn.callsAreSummaries ? callsOf(turn).slice(-1) : callsOf(turn);
      const running = calls.findLast(({ endedAt }) => endedAt === undefined);
      return line(
        '⏳',
        step,
        tools,
        tools && elapsed,
        running ? callName(running, words, disclosure) : words.waiting,
      );
    }
    case 'commentary':
    case 'writing':
      return line(tools ? '✅' : '⏳', step, tools, words.writing);
  }
}
