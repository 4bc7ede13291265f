// One message on its way through the plugin.
import type { InboundTurn } from '../host/inbound-turn';
import { readMessage, type InboundMessage, type MessageKind } from '../host/messages';
import { Receipt } from '../host/receipt';
import type { Interceptor } from '../host/shapes';
import type { Queued } from './chat-queue';
import type { Clicked } from './clicks';
import type { Dispatch } from './dispatch';
import type { Job } from './job';

export class Incoming implements Queued {
  readonly message: InboundMessage;
  readonly receipt: Receipt;
  /** These are known once the plugin hands it to OpenClaw. */
  text = '';
  sentAt = 0;
  kind?: Queued['kind'];
  sessionKey?: string;
  /** The job whose questions it answers by typing. */
  answers?: Job;
  /** What hears how it fares in OpenClaw's queue. */
  interceptor?: Interceptor;
  /** Set once the gate has given it a card. */
  dispatch?: Dispatch;
  /** Resolves when the gate has decided. */
  gate?: Promise<unknown>;
  askGateAgain?: () => Promise<void>;

  constructor(
    params: unknown,
    readonly clicked?: Clicked,
  ) {
    this.message = readMessage(params);
    this.receipt = new Receipt(params, (signal) => this.interceptor?.onQueue?.(signal));
  }

  get chat(): string {
    return `${this.message.accountId} ${this.message.chatId}`;
  }

  get sender(): string | undefined {
    return this.message.sender;
  }

  read({ text, sessionKey, sentAt }: InboundTurn, kind: MessageKind): void {
    [this.text, this.sessionKey, this.sentAt, this.kind] = [text, sessionKey, sentAt, kind];
  }

  jobs(): readonly Job[] {
    return this.dispatch?.allJobs ?? [];
  }

  onWait(): void {
    if (this.kind === 'text') this.dispatch?.waiting.onHeld();
  }

  onRelease(): void {
    this.dispatch?.waiting.onReleased();
  }

  onCancel(): void {
    this.receipt.isCancelled = true;
  }
}
