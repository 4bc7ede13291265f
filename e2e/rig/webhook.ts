// Events as Feishu posts them to a bot: encrypted and signed.
import { createCipheriv, createHash, randomBytes, randomUUID } from 'node:crypto';
import { sha256 } from '../../app/engine/hash';
import { botIdOf } from '../../patches/stand-in/feishu';
import type { Message } from '../../patches/stand-in/messages';
import { SECRETS, type Account } from './config';

export interface Envelope {
  group: boolean;
  mentionBot: boolean;
  /** The open ids of others who are mentioned. */
  mentions: string[];
}

function messageEvent(account: Account, message: Message, envelope: Envelope) {
  const mentioned = [...(envelope.mentionBot ? [botIdOf(account.appId)] : []), ...envelope.mentions];
  const mentions = mentioned.map((id, index) => ({
    key: `@_user_${index + 1}`,
    id: { open_id: id },
    name: id,
  }));
  return {
    schema: '2.0',
    header: {
      event_id: randomUUID(),
      event_type: 'im.message.receive_v1',
      create_time: String(message.at),
      token: SECRETS.verificationToken,
      app_id: account.appId,
    },
    event: {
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
        content: JSON.stringify({
          text: [...mentions.map(({ key }) => key), message.content.text].join(' '),
        }),
        mentions,
      },
    },
  };
}

function encrypt(plain: string): string {
  const iv = randomBytes(16);
  const cipher = createCipheriv('aes-256-cbc', createHash('sha256').update(SECRETS.encryptKey).digest(), iv);
  return Buffer.concat([iv, cipher.update(plain), cipher.final()]).toString('base64');
}

export async function postMessage(account: Account, message: Message, envelope: Envelope): Promise<void> {
  const body = JSON.stringify({ encrypt: encrypt(JSON.stringify(messageEvent(account, message, envelope))) });
  const timestamp = String(Math.floor(message.at / 1000));
  const nonce = randomUUID();
  const response = await fetch(`http://127.0.0.1:${account.webhookPort}/feishu/events`, {
    method: 'POST',
    body,
    headers: {
      connection: 'close',
      'content-type': 'application/json',
      'x-lark-request-timestamp': timestamp,
      'x-lark-request-nonce': nonce,
      'x-lark-signature': sha256(timestamp + nonce + SECRETS.encryptKey + body),
    },
  });
  const reply = await response.text();
  if (!response.ok) throw new Error(`The plugin's webhook answered ${response.status}: ${reply}`);
}
