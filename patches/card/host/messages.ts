// An inbound message as the plugin's `handleFeishuMessage` gets it.
import type { Seam } from '../contract/seam';
import { fields, filled, parseJson, type Fields } from '../contract/values';
import type { InboundTurn } from './inbound-turn';

export interface InboundMessage {
  accountId: string;
  chatId?: string;
  id: string;
  /** An open id. */
  sender?: string;
  isCommand: boolean;
  isApproval: boolean;
  /** Feishu's own fields, which say where in the chat it was written. */
  place: Fields;
}

/** `prompt`: a command that is about the job under way, and is of no use once that has ended. */
export type MessageKind = 'stop' | 'prompt' | 'command' | 'text';

const COMMAND = /^(?:\s|@_\w+)*\//;
const APPROVAL = /^(?:\s|@_\w+)*\/approve\s/i;
const ASIDE = /^\/(?:status$|btw[\s:])/i;

export function readMessage(params: unknown): InboundMessage {
  const { event, accountId } = fields(params);
  const { sender, message } = fields(event);
  const { chat_id, chat_type, root_id, thread_id, message_id, content } = fields(message);
  const { text } = fields(parseJson(filled(content) ?? ''));
  return {
    accountId: filled(accountId) ?? 'default',
    chatId: filled(chat_id),
    id: filled(message_id) ?? crypto.randomUUID(),
    sender: filled(fields(fields(sender).sender_id).open_id),
    isCommand: COMMAND.test(filled(text) ?? ''),
    isApproval: APPROVAL.test(filled(text) ?? ''),
    place: { chat_type, root_id, thread_id },
  };
}

/** OpenClaw also stops for a bare word, such as 停止. An approver need not be allowed other commands. */
export function kindOf(
  { text, mayCommand }: InboundTurn,
  { isAbortRequestText }: Pick<Seam, 'isAbortRequestText'>,
): MessageKind {
  if (isAbortRequestText?.(text) ?? text === '/stop') return 'stop';
  if (APPROVAL.test(text) || (mayCommand && ASIDE.test(text))) return 'prompt';
  return text.startsWith('/') ? 'command' : 'text';
}
