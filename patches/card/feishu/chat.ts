// Sending a card to the chat that a turn answers, where the plugin would have put it.
import type { Api, ApiRequest, ApiResult } from './api';
import type { ReplyParams } from '../contract/host-types';
import { persist } from './refusals';

export interface Route {
  /** As the plugin names it, such as `chat:oc_1`. */
  to: string;
  replyToMessageId?: string;
  replyInThread?: boolean;
  /** Whether a thread's reply may go to the chat itself once its target has gone. */
  allowTopLevelReplyFallback: boolean;
  rootId?: string;
}

export function routeOf(params: ReplyParams): Route {
  const { rootId, threadReply = false } = params;
  const replyToMessageId = params.skipReplyToInMessages ? undefined : params.replyToMessageId;
  return {
    to: params.sendTarget ?? params.chatId,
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

  /** However often this is called with one `uuid`, the chat gets one message. */
  async sendCard(card: object, uuid: string): Promise<ApiResult> {
    const { to, replyToMessageId, replyInThread, allowTopLevelReplyFallback, rootId } = this.route;
    const data = { msg_type: 'interactive', content: JSON.stringify(card), uuid };
    if (replyToMessageId) {
      const result = await this.persist({
        method: 'POST',
        route: '/im/v1/messages/*/reply',
        ids: [replyToMessageId],
        data: { ...data, ...(replyInThread && { reply_in_thread: true }) },
      });
      const mustStayInThread = replyInThread && !allowTopLevelReplyFallback;
      if (result.ok || result.trouble !== 'no-target' || mustStayInThread) return result;
    }
    return this.persist({
      method: 'POST',
      route: '/im/v1/messages',
      params: { receive_id_type: this.receiveIdType },
      data: {
        ...data,
        receive_id: to.replace(/^(?:(?:feishu|lark):)?(?:(?:chat|user|group|dm|open_id):)?/i, '').trim(),
        ...(rootId && !replyToMessageId && { root_id: rootId }),
      },
    });
  }

  /** Whether the message is gone. */
  async recall(messageId: string): Promise<boolean> {
    const result = await this.persist({ method: 'DELETE', route: '/im/v1/messages/*', ids: [messageId] });
    return result.ok || result.trouble === 'no-target';
  }

  private persist(request: ApiRequest): Promise<ApiResult> {
    return persist(() => this.api.call(() => request));
  }
}
