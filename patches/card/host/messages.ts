// An inbound message as the plugin's `handleFeishuMessage` gets it.
import type { Seam } from '../contract/seam';
import { fields, filled, type Fields } from '../contract/values';
import type { InboundTurn } from './inbound-turn';

export interface InboundMessage {
  accountId: string;
  chatId?: string;
  id: string;
  /** An open id. */
  sender?: string;
  /** Feishu's own fields, which say where in the chat it was written. */
  place: Fields;
  /** The plugin's own broadcast makes a turn of it for each agent, and for most of them it is no command. */
  isBroadcast: boolean;
}

/** `aside`: a command that asks about the job under way, and leaves it alone. */
export type MessageKind = 'stop' | 'approve' | 'aside' | 'command' | 'text';

/** A path, such as `/data/reports`, is no command. */
const COMMAND = /^\/([\w-]+)(?:[\s:@]|$)/;

export function readMessage(params: unknown): InboundMessage {
  const { event, accountId, cfg } = fields(params);
  const { sender, message } = fields(event);
  const { chat_id, chat_type, root_id, thread_id, message_id } = fields(message);
  return {
    accountId: filled(accountId) ?? 'default',
    chatId: filled(chat_id),
    id: filled(message_id) ?? crypto.randomUUID(),
    sender: filled(fields(fields(sender).sender_id).open_id),
    place: { chat_type, root_id, thread_id },
    isBroadcast: String(chat_id) in fields(fields(cfg).broadcast),
  };
}

/** OpenClaw also stops for a bare word, such as 停止. An approver need not be allowed other commands. */
export function kindOf(
  { text, mayCommand }: InboundTurn,
  seam: Pick<Seam, 'isAbortRequestText'>,
): MessageKind {
  const command = COMMAND.exec(text)?.[1]?.toLowerCase();
  if (command === 'stop' || seam.isAbortRequestText?.(text)) return 'stop';
  if (command === 'approve') return 'approve';
  if (mayCommand && (command === 'btw' || text.toLowerCase() === '/status')) return 'aside';
  return command ? 'command' : 'text';
}
