// The status line, as plain text.
import { keepStart } from '../model/text';
import { describeTool } from '../model/tools';
import { callsOf, notesOf, type Turn } from '../model/turn-state';
import { duration, type Words } from './words';

const line = (icon: string, ...parts: (string | false)[]) => `${icon} ${parts.filter(Boolean).join(' · ')}`;

function currentCall(turn: Turn, words: Words, detail: boolean): string {
  const calls = callsOf(turn);
  const call = calls.findLast(({ endedAt }) => endedAt === undefined) ?? calls.at(-1);
  if (!call) return '';
  const { label } = describeTool(call.name, words);
  return detail && call.target ? `${label} ${keepStart(call.target, 50)}` : label;
}

export function statusLine(turn: Turn, words: Words, detail: boolean): string {
  const hasTools = turn.callCount > 0;
  const tools = hasTools && words.tools(turn.callCount);
  const ran = hasTools && words.ran(turn.callCount);
  const elapsed = duration(turn.clock - turn.startedAt);

  switch (turn.outcome) {
    case 'done':
      return line('✅', words.done, ran, elapsed);
    case 'failed':
      return line('⚠️', words.failed, ran, elapsed);
    case 'stopped':
      return line('⏹', words.stopped, ran, elapsed);
    case 'working':
      return line('⏳', tools, words.working);
    case undefined:
  }
  if (turn.compacting) return line('📦', tools, words.compacting);
  if (turn.wait) return line('⏳', tools, turn.wait);
  switch (turn.activity) {
    case 'waiting':
      return line('⏳', words.waiting);
    case 'reasoning':
      return line('💭', words.reasoning);
    case 'commentary':
      return line('💬', keepStart(notesOf(turn).at(-1)?.text ?? '', 80));
    case 'tool':
      return line('⏳', tools, elapsed, currentCall(turn, words, detail));
    case 'writing':
      return line(hasTools ? '✅' : '⏳', tools, words.writing);
  }
}
