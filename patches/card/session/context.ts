// All that a job's card needs: its way to the chat, its look, and what it must mask.
import type { StockReply } from '../contract/host-types';
import type { AnswerImages } from '../feishu/answer-images';
import type { Secrets } from '../model/redact';
import type { Look } from '../view/layout';
import type { ChatChannel } from './channels';

export interface JobContext extends ChatChannel {
  look: Look;
  images: AnswerImages;
  /** All that the gateway keeps secret, and those of them that are its own. */
  secrets: Secrets;
  credentials: Secrets;
  /** The footer, which names the model once that is known. */
  note(): string | undefined;
  /** Takes reasoning tags out of a draft. */
  clean(draft: string): string;
  /** The plugin's own delivery, with its calls counted towards this job. */
  deliverStock: StockReply['deliver'];
}
