// Sending to the chat that a turn answers, where the plugin would have put it. Each call is one try.
import type { Api, ApiResult } from './api';
import type { ReplyParams } from '../contract/host-types';
import { fields, filled, parseJson, type Fields } from '../contract/values';

export interface Route {
  chatId: string;
  /** As the plugin names it, such as `chat:oc_1`. */
  to: string;
  replyToMessageId?: string;
  replyInThread?: boolean;
  /** Whether a thread's reply may go to the chat itself once its target has gone. */
  allowTopLevelReplyFallback: boolean;
  rootId?: string;
}

export function routeOf(params: ReplyParams): Route {
  const { chatId, rootId, threadReply = false } = params;
  const replyToMessageId = params.skipReplyToInMessages ? undefined : params.replyToMessageId;
  return {
    chatId,
    to: params.sendTarget ?? chatId,
    replyToMessageId,
    replyInThread: threadReply || params.replyInThread,
    allowTopLevelReplyFallback: threadReply && rootId !== undefined && replyToMessageId !== rootId,
    rootId,
  };
}

export class Chat {
  constructor(
    private readonly api: Api,
    private readonly route: Route,
    private readonly receiveIdType: string,
  ) {}

  /** Resolves when the chat can take another message. */
  hasRoom(isAnswer = () => true): Promise<void> {
    return this.api.connection.load.admitToChat(this.route.chatId, isAnswer);
  }

  sendCard(card: object, uuid: string): Promise<ApiResult> {
    return this.send('interactive', card, uuid);
  }

  /** However often this is called with one `uuid`, the chat gets one message. */
  async send(type: 'interactive' | 'post' | 'text', content: object, uuid: string): Promise<ApiResult> {
    const { to, replyToMessageId, replyInThread, allowTopLevelReplyFallback, rootId } = this.route;
    const data = { msg_type: type, content: JSON.stringify(content), uuid };
    if (replyToMessageId) {
      const result = await this.api.call(() => ({
        method: 'POST',
        route: '/im/v1/messages/*/reply',
        ids: [replyToMessageId],
        data: { ...data, ...(replyInThread && { reply_in_thread: true }) },
      }));
      if (result.ok) return result;
      // A reply to a recalled message can be refused with no code at all.
      const mayLackTarget = result.trouble === 'no-target' || result.trouble === 'rejected';
      const mayLeave = !replyInThread || allowTopLevelReplyFallback;
      if (result.trouble !== 'no-threads' && !(mayLackTarget && mayLeave)) return result;
    }
    return this.api.call(() => ({
      method: 'POST',
      route: '/im/v1/messages',
      params: { receive_id_type: this.receiveIdType },
      data: {
        ...data,
        receive_id: to.replace(/^(?:(?:feishu|lark):)?(?:(?:chat|user|group|dm|open_id):)?/i, '').trim(),
        ...(rootId && !replyToMessageId && { root_id: rootId }),
      },
    }));
  }

  recall(messageId: string): Promise<ApiResult> {
    return this.api.call(() => ({ method: 'DELETE', route: '/im/v1/messages/*', ids: [messageId] }));
  }

  /**
   * The id of the recent message whose card holds `text`, if there is one and the app may read the chat.
   * Feishu lists a card with no id, and only as a stub unless its JSON is asked for.
   */
  async findCard(text: string): Promise<string | undefined> {
    const params = {
      container_id_type: 'chat',
      container_id: this.route.chatId,
      sort_type: 'ByCreateTimeDesc',
      page_size: 50,
      card_msg_content_type: 'user_card_content',
    };
    const result = await this.api.call(() => ({ method: 'GET', route: '/im/v1/messages', params }));
    const items: unknown[] = result.ok && Array.isArray(result.data.items) ? result.data.items : [];
    // Written out again, since JSON may spell any character as an escape.
    const cardOf = ({ body }: Fields) => JSON.stringify(parseJson(filled(fields(body).content) ?? '') ?? '');
    const found = items.map(fields).find((item) => cardOf(item).includes(text));
    return filled(found?.message_id);
  }

  /** Whether the messaging service answers at all, if only to refuse. Sends nothing. */
  async isReachable(): Promise<boolean> {
    const ids = [this.route.chatId];
    const result = await this.api.call(() => ({ method: 'GET', route: '/im/v1/chats/*', ids }));
    return result.ok || result.trouble !== 'transient';
  }
}
