// The status line, as plain text.
import { OUTCOME_ICONS } from '../contract/card-parts';
import { keepStart } from '../model/text';
import { describeTool } from '../model/tools';
import { callsOf, notesOf, type Turn } from '../model/turn-state';
import { duration, type CardWords } from './words';

const line = (icon: string, ...parts: (string | false)[]) => `${icon} ${parts.filter(Boolean).join(' · ')}`;

function currentCall(turn: Turn, words: CardWords, detail: boolean): string {
  const calls = callsOf(turn);
  const call = calls.findLast(({ endedAt }) => endedAt === undefined) ?? calls.at(-1);
  if (!call) return '';
  const { label } = describeTool(call.name, words);
  return detail && call.target ? `${label} ${keepStart(call.target, 50)}` : label;
}

export function statusLine(turn: Turn, words: CardWords, detail: boolean): string {
  const hasTools = turn.callCount > 0;
  const tools = hasTools && words.tools(turn.callCount);
  const ran = hasTools && words.ran(turn.callCount);
  const elapsed = duration(turn.clock - turn.startedAt);

  const { outcome } = turn;
  if (outcome === 'working') return line(OUTCOME_ICONS.working, tools, words.working);
  if (outcome) return line(OUTCOME_ICONS[outcome], words[outcome], ran, elapsed);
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
