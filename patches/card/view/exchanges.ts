// The record of what passed between a job and its people: requests, how they ended, and follow-ups. As Markdown.
import { answerInWords, type Request } from '../model/requests';
import type { Turn } from '../model/turn-state';
import { escapeText, personTag } from './escape';
import { callName, type Disclosure } from './status';
import type { CardWords } from './words';

function subjectOf(request: Request, turn: Turn, words: CardWords, disclosure: Disclosure): string {
  if (request.kind === 'approval') return request.call ? callName(request.call, words, disclosure) : '';
  const isAnswered = request.outcome === 'answered';
  return request.questions
    .map((question) =>
      isAnswered ? `${question.header}: ${answerInWords(question, turn.secrets)}` : question.header,
    )
    .join(' · ');
}

export function exchangeRows(turn: Turn, words: CardWords, disclosure: Disclosure): string[] {
  const requests = turn.requests.flatMap((request) => {
    const how = request.outcome ?? (turn.outcome && 'cancelled');
    if (!how) return [];
    const subject = escapeText(subjectOf(request, turn, words, disclosure));
    return [words.outcomes[how], request.by && personTag(request.by), subject].filter(Boolean).join(' · ');
  });
  return [...requests, ...turn.followUps.map(({ text }) => escapeText(words.followUp(text)))];
}
