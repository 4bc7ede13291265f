// What the plugin sends for a turn in its own way, such as media: on disk from the start, and after what the turn owes.
import type { DeliveryInfo, ReplyPayload } from '../contract/host-types';
import { filled } from '../contract/values';
import type { Attachment } from '../feishu/outbox';
import { Transferred, type OwedDelivery } from '../feishu/owed-delivery';
import { newUuid } from '../feishu/stock-calls';
import type { JobContext } from './context';

export interface OwedAttachment {
  message: Attachment;
  delivery: OwedDelivery;
}

/** Each file by itself where nothing joins them, so that a later try does not repeat one that has arrived. */
function splitByFile(payload: ReplyPayload): ReplyPayload[] {
  const { text, presentation, interactive, channelData, mediaUrl, mediaUrls = [] } = payload;
  const urls = [...new Set([mediaUrl, ...mediaUrls])].flatMap((url) => filled(url) ?? []);
  if (urls.length < 2 || text || presentation || interactive || channelData) return [payload];
  return urls.map((url) => ({ ...payload, mediaUrl: url, mediaUrls: [url] }));
}

export class Attachments {
  /** Those that OpenClaw may take for delivered, and that are still on their way. */
  pending = 0;

  /** `onCards` gives the Markdown that the chat's cards hold. An image that they show is not sent again. */
  constructor(
    private readonly context: JobContext,
    private readonly onCards: () => string,
  ) {}

  owe(payload: ReplyPayload, { kind }: DeliveryInfo): OwedAttachment[] {
    return splitByFile(payload).map((part) => {
      const message: Attachment = { kind: 'attachment', uuid: newUuid(), payload: part, replyKind: kind };
      return { message, delivery: this.context.queue.owe(() => [message]) };
    });
  }

  /** Resolves to the plugin's last result or rejects with its first error, but resolves early if Feishu stalls. */
  async send(attachments: OwedAttachment[], info: DeliveryInfo): Promise<unknown> {
    const errors: unknown[] = [];
    let result: unknown;
    const task = async (message: Attachment) => {
      try {
        result = await this.sendOne(message, info);
      } catch (error) {
        if (error instanceof Transferred) throw error;
        errors.push(error);
      }
      this.pending--;
    };
    const { queue } = this.context;
    this.pending += attachments.length;
    await Promise.all(
      attachments.map(({ message, delivery }) => queue.enqueue(() => task(message), 0, delivery)),
    );
    if (errors.length > 0) throw errors[0];
    return result ?? { visibleReplySent: true };
  }

  private async sendOne(message: Attachment, info: DeliveryInfo): Promise<unknown> {
    const { outbox, images, deliverStock } = this.context;
    const payload = await images.unshown(message.payload, this.onCards());
    return payload && outbox.sendAttachment({ ...message, payload }, () => deliverStock(payload, info));
  }
}
