// A click on one of the card's buttons, and the message that it stands for.
import type { ReplyParams } from '../contract/host-types';
import { fields, filled, type Fields } from '../contract/values';
import type { InboundMessage } from './messages';

const ACTION = 'feishu-patch.card';
/** What the cards of earlier releases have, with a command that the plugin would run however late. */
const EARLIER_STOP = 'feishu-patch.stop';

/** From 2026.9, OpenClaw holds a message that has no lifecycle until the session's run has ended. */
const NOT_STORED = { onAdopted: () => undefined };

export interface Click {
  /** Names a job's card, and cannot be guessed. */
  ticket?: string;
  /** As JSON. */
  choice?: string;
  person?: string;
  chatId?: string;
  messageId?: string;
}

/** In the plugin's envelope and long expired, so that a plugin with no patch says so, and runs nothing. */
export const buttonValue = (ticket: string, choice: object): object => ({
  oc: 'ocf1',
  k: 'button',
  a: ACTION,
  m: { ticket, choice: JSON.stringify(choice) },
  c: { e: 1 },
});

/** From the parameters of `handleFeishuCardAction`. Undefined for any button but a job's. */
export function readClick(params: unknown): Click | undefined {
  const { action, operator, context } = fields(fields(params).event);
  const { a, m } = fields(fields(action).value);
  if (a !== ACTION && a !== EARLIER_STOP) return undefined;
  return {
    ticket: filled(fields(m).ticket),
    choice: filled(fields(m).choice),
    person: filled(fields(operator).open_id),
    chatId: filled(fields(context).chat_id),
    messageId: filled(fields(context).open_message_id),
  };
}

/**
 * A forwarded card is another message. Feishu may give a passing id in place of the message's, and then the chat must
 * do. An approver's direct chat is known only by their own id.
 */
export function isClickOn(click: Click, card: { chatId: string; messageId?: string }): boolean {
  const { chatId, person, messageId = '' } = click;
  return messageId.startsWith('card-action-c-')
    ? [chatId, person].includes(card.chatId)
    : messageId === card.messageId;
}

/** Where a message must be written to reach the same session. A thread that the reply has begun is named by its root. */
export function placeOfReplies({ id, place }: InboundMessage, { replyInThread }: ReplyParams): Fields {
  const beginsThread = replyInThread && !place.root_id && !place.thread_id;
  return beginsThread ? { ...place, root_id: id } : place;
}

/**
 * The parameters of `handleFeishuMessage`, as if whoever clicked had typed `text` there. So the plugin and OpenClaw
 * decide whether to obey, as they do for any message. The plugin's own way with a click loses the topic.
 */
export function asTyped(params: unknown, text: string, place: Fields): Fields {
  const { event, botOpenId } = fields(params);
  const { operator, context } = fields(event);
  const { chat_id, open_message_id } = fields(context);
  const mentions =
    place.chat_type === 'p2p' ? [] : [{ key: '@_bot', id: { open_id: botOpenId }, name: 'bot' }];
  const message = {
    ...place,
    chat_id,
    message_id: `card-action-${crypto.randomUUID()}`,
    reply_target_message_id: open_message_id,
    message_type: 'text',
    content: JSON.stringify({ text }),
    mentions,
  };
  return {
    ...fields(params),
    turnAdoptionLifecycle: NOT_STORED,
    event: { sender: { sender_id: operator }, message },
  };
}
