// Editing a card notifies nobody. So a long turn, or an answer that mentions someone, ends with one short message.
import { OUTCOME_ICONS } from '../contract/card-parts';
import { mentionsIn, mentionTag, type Mention } from '../view/markdown/mentions';
import { CARD_WORDS } from '../view/words';
import type { JobContext } from './context';

export interface Finish {
  hasFailed: boolean;
  /** Since the turn began, until its reply could be seen. */
  elapsedMs: number;
  /** The card's text as it is now, and as it was when it was sent. */
  content: string;
  sentWith: string;
  /** A page or a normal message has just gone, which notified the chat but not those whom the card mentions. */
  hasSentMore: boolean;
}

const inText = ({ who }: Mention) => `<at user_id="${who}"></at>`;

export async function sendNotice(
  { look, outbox, journal }: Pick<JobContext, 'look' | 'outbox' | 'journal'>,
  finish: Finish,
): Promise<void> {
  const { asker } = look;
  const { language, notifyAfter } = look.settings;
  const notified = mentionsIn(finish.sentWith).map(({ who }) => who);
  const mentioned = mentionsIn(finish.content).filter(({ who }) => !notified.includes(who));
  const isLate = notifyAfter > 0 && finish.elapsedMs > notifyAfter * 1000;
  const isUnannounced = !finish.hasSentMore && finish.content !== finish.sentWith;
  if (mentioned.length === 0 && !(isLate && isUnannounced)) return;

  const words = CARD_WORDS[language];
  const said = finish.hasFailed ? `${OUTCOME_ICONS.failed} ${words.failed}` : words.finished;
  const isAskerMissing = look.isGroup && !mentioned.some(({ who }) => who === asker);
  const people: Mention[] = [
    ...(asker && isAskerMissing ? [{ by: 'id', who: asker, name: '' } as const] : []),
    ...mentioned,
  ];
  // Only a card can mention someone by address.
  const failure = people.some(({ by }) => by === 'email')
    ? await outbox.sendNoteCard([...people.map(mentionTag), said].join(' '))
    : await outbox.sendNote([...people.map(inText), said].join(' '));
  if (failure) journal.refused('the finish notice could not be sent', failure);
}
