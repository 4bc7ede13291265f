// What a person in the chat sees.
import { places, type CardElement, type CardJson } from './card-json';
import { isFields } from './fields';
import type { Message } from './messages';
import type { Fields } from './protocol';

export interface CardView {
  json: CardJson;
  streaming: boolean;
  /** The preview in the chat list. */
  summary?: string;
  title?: string;
  /** The text of each element that has an id, in reading order; empty for a rule or a container. */
  elements: Record<string, string>;
  /** All the text of its body, but for its buttons. */
  text: string;
  /** What a click on each button sends back, by its label. */
  buttons: Record<string, Fields>;
}

export interface Seen extends Pick<Message, 'id' | 'at' | 'chatId' | 'type' | 'replyTo' | 'threadId'> {
  appId: string;
  text: string;
  card?: CardView;
  /** Each state of a card entity, from its creation on. */
  history: (CardView & { at: number })[];
}

const labelOf = ({ text }: CardElement) => (text as CardElement | undefined)?.content ?? '';
const valueOf = ({ behaviors }: CardElement) =>
  (behaviors as { value?: Fields }[] | undefined)?.[0]?.value ?? {};

export function viewCard(json: CardJson): CardView {
  const all = [...places(json.body.elements)].map(({ element }) => element);
  return {
    json,
    streaming: json.config?.streaming_mode === true,
    summary: json.config?.summary?.content,
    title: json.header?.title?.content,
    elements: Object.fromEntries(all.flatMap((e) => (e.element_id ? [[e.element_id, e.content ?? '']] : []))),
    text: all.flatMap((e) => (e.tag === 'div' ? labelOf(e) : e.content) || []).join('\n'),
    buttons: Object.fromEntries(
      all.filter(({ tag }) => tag === 'button').map((e) => [labelOf(e), valueOf(e)]),
    ),
  };
}

export function plainText(content: Fields): string {
  if (typeof content.text === 'string') return content.text;
  const post = Object.values(content).find(isFields) ?? content;
  if (!Array.isArray(post.content)) return '';
  const rows = post.content as { text?: string }[][];
  return rows.map((row) => row.map((part) => part.text ?? '').join('')).join('\n');
}

export function viewMessage({ id, at, chatId, type, replyTo, threadId, from, ...message }: Message): Seen {
  // A card sent inline was checked against the same rules as an entity.
  const inline = 'schema' in message.content ? (message.content as unknown as CardJson) : undefined;
  const json = message.card?.json ?? inline;
  const card = json && viewCard(json);
  return {
    ...{ id, at, chatId, type, replyTo, threadId, card },
    appId: from.id,
    text: card?.text ?? plainText(message.content),
    history: (message.card?.history ?? []).map((state) => ({ at: state.at, ...viewCard(state.json) })),
  };
}
