// What Feishu tells a bot, by either way of delivery.
import { randomUUID } from 'node:crypto';
import { botIdOf } from '../../patches/stand-in/feishu';
import type { Message } from '../../patches/stand-in/messages';
import type { Fields } from '../../patches/stand-in/protocol';
import { SECRETS } from './config';

export interface Envelope {
  group: boolean;
  mentionBot: boolean;
  /** The open ids of others who are mentioned. */
  mentions: string[];
}

export interface Click {
  user: string;
  chatId: string;
  messageId: string;
  /** What the button was given to send back. */
  value: Fields;
}

const eventOf = (appId: string, type: string, at: number, event: Fields): Fields => ({
  schema: '2.0',
  header: {
    event_id: randomUUID(),
    event_type: type,
    create_time: String(at),
    token: SECRETS.verificationToken,
    app_id: appId,
  },
  event,
});

export function messageEvent(appId: string, message: Message, envelope: Envelope): Fields {
  const mentioned = [...(envelope.mentionBot ? [botIdOf(appId)] : []), ...envelope.mentions];
  const mentions = mentioned.map((id, index) => ({
    key: `@_user_${index + 1}`,
    id: { open_id: id },
    name: id,
  }));
  return eventOf(appId, 'im.message.receive_v1', message.at, {
    sender: { sender_id: { open_id: message.from.id }, sender_type: 'user' },
    message: {
      message_id: message.id,
      root_id: message.rootId,
      parent_id: message.replyTo,
      thread_id: message.threadId,
      create_time: String(message.at),
      chat_id: message.chatId,
      chat_type: envelope.group ? 'group' : 'p2p',
      message_type: 'text',
      content: JSON.stringify({ text: [...mentions.map(({ key }) => key), message.content.text].join(' ') }),
      mentions,
    },
  });
}

export const clickEvent = (appId: string, { user, chatId, messageId, value }: Click): Fields =>
  eventOf(appId, 'card.action.trigger', Date.now(), {
    operator: { open_id: user },
    token: `c-${randomUUID()}`,
    action: { tag: 'button', value },
    host: 'im_message',
    context: { open_message_id: messageId, open_chat_id: chatId },
  });
