// Editing a card notifies nobody. So what people must not miss comes with one short message.
import { OUTCOME_ICONS } from '../contract/card-parts';
import type { Request } from '../model/requests';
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
  /** The job's askers, which include whoever was steered into it. */
  joined?: readonly string[];
}

type Channel = Pick<JobContext, 'look' | 'outbox' | 'journal'>;

const inText = ({ who }: Pick<Mention, 'who'>) => `<at user_id="${who}"></at>`;

/** In a direct chat any message notifies its person. */
async function tell({ look, outbox, journal }: Channel, people: string[], text: string): Promise<void> {
  const mentions = look.isGroup ? people.map((who) => inText({ who })) : [];
  const failure = await outbox.sendNote([...mentions, text].join(' '));
  if (failure) journal.refused('a notice could not be sent', failure);
}

/** `isShown`: the card has the request. Where Feishu would not take it there, only OpenClaw's dashboard does. */
export function sendRequestNotice(
  channel: Channel,
  kind: Request['kind'],
  people: string[],
  isShown = true,
): Promise<void> {
  const words = CARD_WORDS[channel.look.settings.language];
  return tell(
    channel,
    people,
    `⏸ ${words.awaiting[kind]}${isShown ? words.seeAbove : ` · ${words.approval.inConsole}`}`,
  );
}

/** For a click that does not count because of whose it is. */
export function sendRefusal(
  channel: Channel,
  reason: 'not-asker' | 'not-approver',
  person: string,
): Promise<void> {
  const words = CARD_WORDS[channel.look.settings.language];
  return tell(channel, [person], reason === 'not-asker' ? words.notAsker : words.approval.notYours.trim());
}

/** After a long turn, or an answer that mentions someone. */
export async function sendNotice({ look, outbox, journal }: Channel, finish: Finish): Promise<void> {
  const { asker } = look;
  const { language, notifyAfter } = look.settings;
  const notified = mentionsIn(finish.sentWith).map(({ who }) => who);
  const mentioned = mentionsIn(finish.content).filter(({ who }) => !notified.includes(who));
  const isLate = notifyAfter > 0 && finish.elapsedMs > notifyAfter * 1000;
  const isUnannounced = !finish.hasSentMore && finish.content !== finish.sentWith;
  if (mentioned.length === 0 && !(isLate && isUnannounced)) return;

  const words = CARD_WORDS[language];
  const said = finish.hasFailed ? `${OUTCOME_ICONS.failed} ${words.failed}` : words.finished;
  const askers = look.isGroup ? new Set([...(asker ? [asker] : []), ...(finish.joined ?? [])]) : [];
  const unmentioned = [...askers].filter((person) => !mentioned.some(({ who }) => who === person));
  const people: Mention[] = [
    ...unmentioned.map((who) => ({ by: 'id', who, name: '' }) as const),
    ...mentioned,
  ];
  // Only a card can mention someone by address.
  const failure = people.some(({ by }) => by === 'email')
    ? await outbox.sendNoteCard([...people.map(mentionTag), said].join(' '))
    : await outbox.sendNote([...people.map(inText), said].join(' '));
  if (failure) journal.refused('the finish notice could not be sent', failure);
}
