// OpenClaw sends the reply of a queued or resumed run through the channel's outbound adapter, past any dispatcher.
// This stands in front of that adapter. A message gets here only after OpenClaw's hooks and its send policy.
import type { OutboundAdapter, OutboundContext, PluginRuntime, ReplyPayload } from '../contract/host-types';
import { filled } from '../contract/values';
import { sortPayload } from './deliveries';
import { isQuestionPrompt } from './questions';

/** OpenClaw gives `sendPayload` a whole reply, unchunked and with its recipient, only if it has channel data. */
const MARK = 'feishuPatch';

export interface Recipient {
  accountId: string;
  /** A chat's or a person's id. */
  id: string;
  threadId?: string;
}

export interface ReplyTaker {
  expectsReply(): boolean;
  /** Undefined if no job waits for it. Resolves to the id of the message that holds it. */
  takeReply(to: Recipient, payload: ReplyPayload): Promise<string> | undefined;
  /** The same for the prompt of a question. Resolves to undefined if no card shows it. */
  takeQuestion(to: Recipient): Promise<string | undefined>;
}

/** `user:ou_1`, `chat:oc_1` and a bare id are all in use. */
export const idOfTarget = (target: string): string => target.slice(target.lastIndexOf(':') + 1);

export class Outbound {
  private readonly wrapped = new WeakSet<OutboundAdapter>();

  constructor(private readonly taker: ReplyTaker) {}

  /** Before 2026.9 the adapter's `sendPayload` is undefined, and nothing else gets a reply whole. It stays OpenClaw's message. */
  async intercept(runtime: PluginRuntime): Promise<void> {
    const adapter = await runtime.channel?.outbound?.loadAdapter?.('feishu');
    if (!adapter?.sendPayload || this.wrapped.has(adapter)) return;
    this.wrapped.add(adapter);
    const { sendPayload, normalizePayload } = adapter;
    adapter.sendPayload = (context) => this.send(context, sendPayload);
    adapter.normalizePayload = (params) => {
      const payload = normalizePayload ? normalizePayload(params) : params.payload;
      const isWanted = payload && this.taker.expectsReply() && sortPayload(payload, 'final').as !== 'stock';
      return isWanted ? { ...payload, channelData: { [MARK]: true } } : payload;
    };
  }

  private async send(context: OutboundContext, stock: Required<OutboundAdapter>['sendPayload']) {
    const to = {
      accountId: context.accountId ?? 'default',
      id: idOfTarget(context.to),
      threadId: filled(context.threadId),
    };
    const askedOn = isQuestionPrompt(context.payload) && (await this.taker.takeQuestion(to));
    if (askedOn) return { channel: 'feishu', messageId: askedOn };
    if (!context.payload.channelData?.[MARK]) return stock(context);
    const payload = { ...context.payload, channelData: undefined };
    const { mediaUrl, mediaUrls = [], ...words } = payload;
    const messageId = await this.taker.takeReply(to, words);
    if (messageId === undefined) return stock({ ...context, payload });
    if (!mediaUrl && mediaUrls.length === 0) return { channel: 'feishu', messageId };
    // Only this call may read the files, which OpenClaw deletes once it returns.
    const ttsSupplement = payload.ttsSupplement && {
      ...payload.ttsSupplement,
      visibleTextAlreadyDelivered: true,
    };
    return stock({ ...context, text: '', payload: { ...payload, text: undefined, ttsSupplement } });
  }
}
