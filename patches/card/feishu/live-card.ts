// One CardKit card, kept up to date: one request in flight, always the latest view.
import { waitUntil } from '../contract/clock';
import type { CardView } from '../view/card-json';
import { Cadence } from './cadence';
import { CardOpener, type CardChannel, type CardSource, type Opened } from './card-opener';
import { stopsEverything, type Failure, type Trouble } from './refusals';
import { Typewriter } from './typewriter';

const HALTING: Trouble[] = ['token', 'gone', 'denied', 'quota'];
/** After this many failures in a row we ask whether the trouble is Feishu's as a whole, or the card's alone. */
const SUSPECT_AFTER = 4;
const CONTROLS_WAIT_MS = 8000;

export class LiveCard {
  private readonly opener: CardOpener;
  private readonly cadence: Cadence;
  private typewriter?: Typewriter;
  private halt?: Failure | 'withdrawn' | 'fault';
  private isDirty = false;
  /** The first time that the view may have changed since it was last read. */
  private changedAt?: number;
  private isClosing = false;
  /** The closing view is the card's last word, and no step on the way to it. */
  private isLast = false;
  private isDraining = false;
  private draining = Promise.resolve();
  private wasReachable = false;
  /** Tells whoever waits for the close that the card keeps failing while messages would get through. */
  private onStuck?: () => void;

  constructor(
    private readonly channel: CardChannel,
    private source: CardSource,
  ) {
    this.cadence = new Cadence(channel.api.connection.load, channel.pace);
    this.opener = new CardOpener(channel, source, this.cadence);
  }

  get messageId(): string | undefined {
    return this.opener.messageId;
  }

  get isInChat(): boolean {
    return this.opener.isSent;
  }

  get showsText(): boolean {
    return this.opener.card?.sync.showsText === true;
  }

  /** What the card said when it was sent. Only that has notified anyone. */
  get sentWith(): CardView | undefined {
    return this.opener.card?.created;
  }

  shows(status: string): boolean {
    return this.isInChat && this.opener.card?.sync.status === status;
  }

  /** The view may have changed. The first call opens the card. */
  touch(): void {
    this.changedAt ??= performance.now();
    this.isDirty = true;
    if (!this.isDraining) this.draining = this.drain();
  }

  /** What the card shows is now wrong, and not just behind. */
  hurry(): void {
    this.cadence.hurry();
  }

  /** Resolves to whether the chat can see the controls of the view, once it can or nothing more is being tried. */
  async showsControls(): Promise<boolean> {
    const isShown = () => this.isInChat && this.opener.card?.sync.showsControls(this.source.view()) === true;
    await waitUntil(() => isShown() || !this.isDraining, CONTROLS_WAIT_MS);
    return isShown();
  }

  /** The controls are about to change, perhaps to something that Feishu will take. */
  retryControls(): void {
    this.opener.card?.sync.forgive('controls');
  }

  /** What the card is about to show may be over in a moment. */
  linger(): void {
    this.cadence.linger();
  }

  /** Writes the closing view. Resolves to whether the chat can see its content. */
  async finish({ isLast = true } = {}): Promise<boolean> {
    // These may have passed, and the card may hold the whole answer and lack only its close.
    const trouble = typeof this.halt === 'object' ? this.halt.trouble : this.halt;
    if (trouble === 'token' || trouble === 'fault') this.halt = undefined;
    await this.close(isLast);
    const holds = this.isInChat && this.opener.card?.sync.holds(this.source.view()) === true;
    // The answer now goes another way, and must not turn up here as well.
    if (!holds && this.isDraining) await this.stop();
    return holds;
  }

  /** Recalls the card. Where Feishu does not allow that, closes it on `mark`. */
  async withdraw(mark: () => CardView): Promise<void> {
    await this.stop();
    const { messageId } = this;
    if (messageId) {
      const result = await this.channel.queue.persist(() => this.channel.chat.recall(messageId));
      if (result.ok || result.trouble === 'no-target') return this.opener.card?.entity.unlist('forget');
    }
    await this.replaceWith(mark());
  }

  /** Closes the card on another view than its source's, if it is in the chat or may be. */
  async replaceWith(view: CardView, { keepsText = false } = {}): Promise<void> {
    const { card } = this.opener;
    if (!card) return;
    if (keepsText) card.sync.keepText();
    else card.sync.forgive('content');
    this.source = { ...this.source, view: () => view, simplify: () => false };
    this.opener.sendsNoMore = true;
    this.halt = undefined;
    await this.close(true);
  }

  /** Nothing more can be written for now, though the card is not finished. */
  leave(failure: Failure): void {
    this.halt ??= failure;
  }

  /** The turn has done what it can. A card that it could not close is left for a later try. */
  release(): void {
    void this.draining.then(() => {
      if (this.isDraining) return;
      const mayClose = typeof this.halt === 'object' && stopsEverything(this.halt);
      this.opener.card?.entity.unlist(mayClose ? 'leave' : 'forget');
    });
  }

  private stop(): Promise<void> {
    this.halt ??= 'withdrawn';
    this.isClosing = true;
    this.cadence.close();
    return this.draining;
  }

  private async close(isLast: boolean): Promise<void> {
    // A card that is written again gets another chance to stop streaming.
    this.opener.card?.sync.forgive('settings');
    this.retryControls();
    [this.isClosing, this.isLast, this.wasReachable] = [true, isLast, false];
    this.cadence.close();
    this.touch();
    this.channel.queue.track(this.draining);
    await Promise.race([this.draining, new Promise<void>((resolve) => (this.onStuck = resolve))]);
    this.onStuck = undefined;
  }

  private async drain(): Promise<void> {
    const { load } = this.channel.api.connection;
    const { opener } = this;
    this.isDraining = true;
    load.writers++;
    try {
      while (this.isDirty && !this.halt) {
        const card = opener.isSent || opener.sendsNoMore ? opener.card : undefined;
        await this.cadence.due(card !== undefined);
        if (!card) await this.channel.chat.hasRoom(() => this.isClosing);
        if (this.halt) break;
        const failure = await (card ? this.write(card) : this.open());
        if (failure?.trouble === 'transient') await this.bear(failure);
        else [this.cadence.failures, this.wasReachable] = [0, false];
      }
    } catch (error) {
      this.halt = 'fault';
      this.channel.journal.fault(error);
    } finally {
      load.writers--;
      this.isDraining = false;
    }
  }

  private async open(): Promise<Failure | undefined> {
    const failure = await this.opener.open(() => !this.halt);
    if (failure && failure.trouble !== 'transient') {
      this.halt ??= failure;
      this.channel.journal.refused('the card cannot be opened, using normal messages', failure);
      this.channel.journal.fellShort('fallback');
    }
    return failure;
  }

  private async write({ entity, sync, created }: Opened): Promise<Failure | undefined> {
    const typewriter = (this.typewriter ??= new Typewriter(created.content));
    const view = this.source.view();
    const write = sync.next(view);
    const changedAt = this.changedAt ?? performance.now();
    this.changedAt = undefined;
    this.isDirty = false;
    if (!write) return undefined;
    // Only a write of text alone waits for the typewriter. Any other takes the text along.
    const hasText = write.parts.includes('content');
    const isTyped = hasText && write.kind === 'stream' && !this.isClosing;
    const dueAt = isTyped ? typewriter.dueAt(view.content, changedAt) : 0;
    if (dueAt > performance.now()) {
      this.cadence.postpone(dueAt);
      this.isDirty = true;
      return undefined;
    }

    if (write.kind !== 'confirm') entity.list();
    const result = await entity.write(write, () => this.cadence.writing());
    if (result.ok) {
      this.channel.queue.moved();
      sync.succeeded(write, view);
      if (isTyped) typewriter.streamed(view.content, this.cadence.lastWriteAt);
      else if (hasText) typewriter.replaced(view.content, this.cadence.lastWriteAt);
      if (isTyped && typewriter.isBehind && this.channel.pace === 'live') sync.repeatText();
      const next = sync.next(view);
      this.isDirty ||= next !== undefined;
      if (this.isLast && !view.streaming && (!next || next.kind === 'confirm')) entity.unlist('forget');
      return undefined;
    }

    if (HALTING.includes(result.trouble)) {
      this.halt ??= result;
      this.channel.journal.refused('the card cannot be written', result);
      if (result.trouble !== 'token') this.channel.journal.fellShort('fallback');
    } else if (result.trouble === 'markup' && hasText) {
      this.source.simplify();
    }
    // Someone is waiting for them, whatever the pace.
    if (write.parts.includes('controls')) this.hurry();
    sync.failed(write, view, result);
    this.isDirty ||= result.trouble !== 'transient';
    return result;
  }

  /** Decides whether a transient failure is followed by another try. */
  private async bear(failure: Failure): Promise<void> {
    const { cadence, channel } = this;
    cadence.failed(failure);
    const isSuspect = cadence.failures >= SUSPECT_AFTER;
    if (!this.isClosing) {
      // Through an outage a live card is tried again only when it has something new.
      this.isDirty = !isSuspect || (this.isDirty && this.isInChat);
      return;
    }
    this.isDirty = true;
    channel.journal.failing(failure);
    if (!channel.queue.isPatient) this.halt ??= failure;
    else if (!isSuspect || !this.onStuck) return;
    else if (!this.wasReachable) this.wasReachable = await channel.chat.isReachable();
    else if (!this.isInChat || !this.opener.card?.sync.stopBatching(failure)) this.onStuck();
  }
}
