// One CardKit card, kept up to date: one request in flight, always the latest view.
import type { Api } from './api';
import { cardJson, type CardView } from '../view/card-json';
import { CardSync } from './card-sync';
import type { Chat } from './chat';
import type { Journal } from './journal';
import { newUuid } from './stock-calls';
import { backoffMs, isRefusal, MAX_TRIES, persist, type Failure, type Trouble } from './refusals';
import { filled } from '../contract/values';
import type { Write } from './writes';

export const MIN_GAP_MS = 250;
/** One step of a turn is reported by several events in a row. They share a write. */
const GATHER_MS = 30;
const HALTING: Trouble[] = ['token', 'gone', 'denied', 'quota'];

export interface CardSource {
  view(): CardView;
  /** Turns the answer's images and mentions into text. False if that has been done. */
  simplify(): boolean;
}

export interface CardLine {
  api: Api;
  chat: Chat;
  journal: Journal;
}

export class LiveCard {
  messageId?: string;
  private entity?: { id: string; uuid: string; sync: CardSync };
  private isSent = false;
  /** An official example starts at 1, and one report says that 1 is refused. */
  private sequence = 1;
  private halt?: Trouble | 'withdrawn';
  private isDirty = false;
  private isUrgent = false;
  private isClosing = false;
  private isDraining = false;
  private draining = Promise.resolve();
  private wake?: () => void;
  private failures = 0;
  private lastWriteAt = -Infinity;
  private hasWritten = false;
  private retryAt = 0;
  private resetAt = 0;

  constructor(
    private readonly line: CardLine,
    private source: CardSource,
  ) {}

  /** The view may have changed. The first call opens the card. */
  touch(): void {
    this.isDirty = true;
    if (!this.isDraining) this.draining = this.drain();
  }

  /** Any text that the card shows is now wrong, and not just behind. */
  hurry(): void {
    if (!this.entity?.sync.showsText) return;
    this.isUrgent = true;
    this.wake?.();
  }

  /** Writes the closing view. Resolves to whether the chat can see its content. */
  async finish(): Promise<boolean> {
    if (this.halt === 'transient' || this.halt === 'token') this.halt = undefined;
    await this.close();
    return this.isSent && this.entity?.sync.holds(this.source.view()) === true;
  }

  /** Recalls the card. Where Feishu does not allow that, closes it on `mark`. */
  async withdraw(mark: () => CardView): Promise<void> {
    if (this.halt === 'quota') return;
    this.halt = 'withdrawn';
    await this.close();
    if (this.messageId && (await this.line.chat.recall(this.messageId))) return;
    await this.replaceWith(mark());
  }

  /** Closes the card on another view than its source's, if it is in the chat or may be. */
  async replaceWith(view: CardView): Promise<void> {
    if (!this.entity || this.halt === 'quota') return;
    this.entity.sync.forgive('content');
    this.source = { view: () => view, simplify: () => false };
    // A send that was never confirmed may have arrived, and must not be made now.
    this.isSent = true;
    this.halt = undefined;
    await this.close();
  }

  private close(): Promise<void> {
    // A card that is written again gets another chance to stop streaming.
    this.entity?.sync.forgive('settings');
    this.isClosing = true;
    this.failures = this.retryAt = 0;
    this.wake?.();
    this.touch();
    return this.draining;
  }

  private async drain(): Promise<void> {
    const { load } = this.line.api.connection;
    this.isDraining = true;
    load.writers++;
    try {
      if (!this.isSent && !this.halt) await this.open();
      while (this.isDirty && !this.halt && this.entity) {
        await this.pause();
        if (this.halt) break;
        const view = this.source.view();
        const write = this.entity.sync.next(view);
        this.isDirty = this.isUrgent = false;
        if (write) await this.write(this.entity, write, view);
      }
    } catch (error) {
      this.halt = 'rejected';
      this.line.journal.fault(error);
    } finally {
      load.writers--;
      this.isDraining = false;
    }
  }

  private async open(): Promise<void> {
    let failure = await this.createAndSend();
    if (failure && isRefusal(failure.trouble) && this.source.simplify()) {
      this.entity = undefined;
      failure = await this.createAndSend();
    }
    if (!failure) return;
    this.halt ??= failure.trouble;
    this.line.journal.refused('the card cannot be opened, using normal messages', failure);
  }

  private async createAndSend(): Promise<Failure | undefined> {
    const { api, chat, journal } = this.line;
    if (!this.entity) {
      const view = this.source.view();
      const data = { type: 'card_json', data: JSON.stringify(cardJson(view)) };
      const created = await persist(() =>
        api.call(() => ({ method: 'POST', route: '/cardkit/v1/cards', data })),
      );
      if (!created.ok) return created;
      const id = filled(created.data.card_id);
      if (!id) return { ok: false, trouble: 'gone', code: 0 };
      if (this.halt) return undefined;
      this.entity = { id, uuid: newUuid(), sync: new CardSync(view, journal.refused.bind(journal)) };
      this.lastWriteAt = performance.now();
    }
    const sent = await chat.sendCard({ type: 'card', data: { card_id: this.entity.id } }, this.entity.uuid);
    if (!sent.ok) return sent;
    this.isSent = true;
    this.messageId = filled(sent.data.message_id);
    return undefined;
  }

  /** Waits until the next write is due. Closing cuts short all but the least gap and a wait that Feishu asked for. */
  private async pause(): Promise<void> {
    const gatheredAt = performance.now() + GATHER_MS;
    while (!this.halt) {
      const { paceMs } = this.line.api.connection.load;
      const liveGap = this.isUrgent ? Math.max(MIN_GAP_MS, paceMs / 4) : paceMs;
      const gap = this.isClosing || !this.hasWritten ? MIN_GAP_MS : liveGap;
      const dueAt = Math.max(
        this.lastWriteAt + gap,
        this.retryAt,
        this.resetAt,
        this.isClosing ? 0 : gatheredAt,
      );
      const ms = Math.ceil(dueAt - performance.now());
      if (ms <= 0) return;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, ms);
        this.wake = () => (clearTimeout(timer), resolve());
      });
    }
  }

  private async write({ id, sync }: { id: string; sync: CardSync }, write: Write, view: CardView) {
    const result = await this.line.api.call(() => {
      this.lastWriteAt = performance.now();
      return {
        ...write,
        ids: [id, write.elementId ?? ''],
        data: { ...write.data, sequence: ++this.sequence, uuid: newUuid() },
      };
    });
    this.hasWritten = true;
    if (result.ok) {
      this.failures = 0;
      sync.succeeded(write, view);
      this.isDirty ||= sync.next(view) !== undefined;
      return;
    }

    const { trouble } = result;
    const isSpent = trouble === 'transient' && ++this.failures >= MAX_TRIES;
    const isAboutText = write.parts.includes('content') && (write.parts.length === 1 || trouble === 'markup');
    if (HALTING.includes(trouble)) {
      this.halt ??= trouble;
      this.line.journal.refused('the card cannot be written', result);
    } else if (isRefusal(trouble) && isAboutText) {
      this.source.simplify();
    }
    sync.failed(write, view, result, isSpent && !view.streaming);

    if (isSpent && !view.streaming) this.failures = 0;
    else if (trouble === 'transient') this.retryAt = performance.now() + backoffMs(this.failures, result);
    if (result.waitMs && trouble === 'transient') this.resetAt = performance.now() + backoffMs(0, result);
    // Through an outage a live card is tried again only when it has something new.
    this.isDirty ||= !isSpent || !view.streaming;
  }
}
