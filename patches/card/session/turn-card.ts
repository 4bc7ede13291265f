// One turn as the chat sees it: its state, the card that follows it, and its end.
import { now } from '../contract/clock';
import type { DeliveryInfo, ReplyPayload } from '../contract/host-types';
import type { OwedItem } from '../contract/owed';
import type { CardView } from '../view/card-json';
import { hasSubstance, layOut, replyText, type Layout } from '../view/layout';
import type { Choice } from '../view/controls';
import { imageAddressesIn } from '../view/markdown/images';
import { Undelivered } from '../feishu/outbox';
import { Transferred } from '../feishu/owed-delivery';
import { finalAnswer, hasReply, maskReply, overflowsNote } from '../model/disclosure';
import {
  advance,
  hasDraft,
  passagesOf,
  repeatsAnswer,
  repliesOf,
  withoutReply,
  type EventOf,
  type Outcome,
  type Turn,
  type TurnEvent,
} from '../model/turn-state';
import { Attachments, type OwedAttachment } from './attachments';
import { sendNotice } from './notice';
import { owedReply, Publisher, type Ending } from './publisher';
import type { JobContext } from './context';

export class TurnCard {
  isClosed = false;
  private readonly publisher: Publisher;
  private readonly attachments: Attachments;
  private isPlain = false;
  /** Replies that OpenClaw has handed over, and that are still on their way. */
  private owedReplies = 0;
  private hasSignedOff = false;
  /** At the `economy` pace: the text as it last stood still. */
  private stillContent = '';
  /** Snapshots come far faster than writes, so only the one that gets shown is looked at. */
  private unread?: EventOf<'draft' | 'commentary'>;
  private laidOut?: { turn: Turn; layout: Layout };
  /** Media from a block, which waits for the card to close. */
  private readonly heldMedia: OwedAttachment[] = [];
  /** The last events of the closes whose tasks have not begun. */
  private queuedEvents: TurnEvent[] = [];
  /** The text that each close has brought. */
  private readonly closedWith: string[] = [];
  /** As a date, which another process can read. */
  private startedAt?: number;
  private closing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly context: JobContext,
    private state: Turn,
    /** A background task's card opens only when told to, and is worth keeping even with only a status line. */
    private readonly isTask = false,
  ) {
    this.publisher = new Publisher(context, {
      layout: () => this.paced(this.layout()),
      bare: () => this.bare(),
      simplify: () => {
        const wasPlain = this.isPlain;
        [this.isPlain, this.laidOut] = [true, undefined];
        return !wasPlain;
      },
    });
    this.attachments = new Attachments(context, () => this.publisher.onCards);
  }

  get turn(): Turn {
    this.readSnapshot();
    return this.state;
  }

  get messageId(): string | undefined {
    return this.publisher.card?.messageId;
  }

  /** What its buttons offer now. */
  get choices(): Choice[] {
    return (this.isClosed ? undefined : this.layout().choices) ?? [];
  }

  /** Resolves to whether the chat can see its requests and buttons. */
  async showsControls(): Promise<boolean> {
    return (await this.publisher.card?.showsControls()) ?? false;
  }

  /** Whether the chat has words of the agent's from this turn, will have, or knows why not. */
  get hasSpoken(): boolean {
    const hasAside =
      this.state.reasoning !== '' || passagesOf(this.state).some(({ role }) => role !== 'reply');
    const { published, hasExplained } = this.publisher;
    const isOnItsWay = this.owedReplies + this.attachments.pending > 0;
    return published !== '' || hasExplained || isOnItsWay || (hasAside && this.messageId !== undefined);
  }

  /** Whether media must wait for the close: pages are to come first, or the card may show the same image. */
  private get holdsMediaBack(): boolean {
    if (this.isClosed) return false;
    return this.layout().isFull || imageAddressesIn(finalAnswer(this.turn)).length > 0;
  }

  open(): void {
    this.publisher.live().touch();
  }

  apply(event: TurnEvent): void {
    if (this.isClosed) return;
    if (this.unread?.type !== event.type) this.readSnapshot();
    if ((event.type === 'draft' || event.type === 'commentary') && this.growsOutOfSight(event)) {
      this.unread = event;
      return;
    }
    const hadDraft = this.hasDraft;
    if (event.type === 'draft') this.unread = event;
    else this.step(event);
    const { card } = this.publisher;
    const isExchange = event.type === 'request' || event.type === 'follow-up';
    // The answer displaces the reasoning, a draft proves to be commentary, or someone is waiting to see this.
    if ((this.hasDraft !== hadDraft && card?.showsText) || isExchange) card?.hurry();
    if (event.type === 'request') card?.retryControls();
    if (event.type === 'tool-start') card?.linger();
    if (card || (hasSubstance(this.turn) && !this.isTask)) this.open();
  }

  /**
   * Ends the turn, with `last` as its last event. May be called again for a reply that comes later still.
   * Rejects if Feishu took the reply in no form. Resolves early if Feishu stalls: the delivery queue goes on.
   */
  close(outcome: (turn: Turn) => Outcome, last?: TurnEvent): Promise<void> {
    const { context, publisher } = this;
    this.isClosed = true;
    const newest =
      last?.type === 'answer' || last?.type === 'error' ? maskReply(last.text, context.credentials) : '';
    const added = repeatsAnswer(this.closedWith, newest) ? '' : newest;
    const chars = newest.length + replyText(this.state).length;
    const owed = Number(newest !== '' || hasReply(this.state));
    this.owedReplies += owed;
    this.closedWith.push(newest);
    if (last) this.queuedEvents.push(last);
    const eventsSoFar = [...this.queuedEvents];
    const delivery = publisher.owe(() => this.owedAfter(eventsSoFar, outcome, newest), added);
    const task = async () => {
      try {
        this.queuedEvents = this.queuedEvents.filter((event) => !eventsSoFar.includes(event));
        // A later try has the card, so what is new goes by itself.
        if (publisher.custody.isTransferred) return await context.outbox.sendText(added);
        if (last) this.step(last);
        await context.images.upload(finalAnswer(this.turn));
        this.step({ type: 'end', outcome: outcome(this.turn) });
        if (this.isWorthACard(this.turn)) await publisher.publish(this.ending(this.turn, newest));
        else await publisher.withdraw();
      } catch (error) {
        if (error instanceof Undelivered || error instanceof Transferred || newest === '') throw error;
        context.journal.fault(error);
        await context.outbox.sendText(newest);
        await this.giveWayTo(newest);
      } finally {
        // A reply that is left to a later try is still on its way.
        if (!delivery.isTransferred) this.owedReplies -= owed;
      }
    };
    const closed = context.queue.enqueue(task, chars, delivery);
    this.closing = closed.catch(() => undefined);
    return closed;
  }

  /** Resolves once every close that was asked for is over, or has stalled. */
  async settled(): Promise<void> {
    await this.closing;
  }

  holdMedia(media: ReplyPayload): void {
    this.heldMedia.push(...this.attachments.owe(media, { kind: 'final' }));
  }

  /** Sends the media that is held, unless it must wait for the close. */
  async sendMedia(info: DeliveryInfo, { force = false } = {}): Promise<void> {
    if (this.heldMedia.length === 0 || (this.holdsMediaBack && !force)) return;
    await this.sendAttachments(this.heldMedia.splice(0), info);
  }

  /** Has the plugin send a reply, less the images that the card shows. */
  handOn(payload: ReplyPayload, info: DeliveryInfo): Promise<unknown> {
    return this.sendAttachments(this.attachments.owe(payload, info), info);
  }

  /** OpenClaw has nothing more to deliver. Notifies the chat where that is due, and logs the turn. Never rejects. */
  signOff(askers: readonly string[]): Promise<void> {
    const { queue, journal } = this.context;
    return queue.enqueue(async () => {
      await this.notify(askers).catch((error: unknown) => this.noteFault(error));
      journal.report();
    });
  }

  /** Our own code has failed, and the plugin has sent `reply`. Never rejects. */
  abandon(reply: string): Promise<void> {
    this.isClosed = true;
    return this.context.queue.enqueue(() => this.giveWayTo(reply));
  }

  private get hasDraft(): boolean {
    return this.unread?.type === 'draft' || hasDraft(this.state);
  }

  private readSnapshot(): void {
    const event = this.unread;
    this.unread = undefined;
    if (event) this.step(event.type === 'draft' ? { ...event, text: this.context.clean(event.text) } : event);
  }

  /** Once the first page or the note is full, more of the same text changes nothing on the card. */
  private growsOutOfSight(event: EventOf<'draft' | 'commentary'>): boolean {
    const { laidOut, state } = this;
    if (event.type === 'commentary') return overflowsNote(state, event);
    if (laidOut?.turn !== state || !laidOut.layout.isFull) return false;
    return hasDraft(state) && !state.drafts.isStale && event.text.length >= state.drafts.latest.length;
  }

  private step(event: TurnEvent): void {
    this.state = advance(this.turn, event, now());
  }

  private layout(): Layout {
    const { turn } = this;
    if (this.laidOut?.turn !== turn) {
      this.laidOut = { turn, layout: this.layOut(turn) };
    }
    return this.laidOut.layout;
  }

  private layOut(turn: Turn): Layout {
    return layOut(turn, { ...this.context.look, note: this.context.note(), plain: this.isPlain });
  }

  /** At the `economy` pace an answer is not shown half-written. */
  private paced(layout: Layout): Layout {
    const { card } = layout;
    if (this.context.pace === 'live' || !card.streaming) return layout;
    if (this.state.activity !== 'writing') this.stillContent = card.content;
    return { ...layout, card: { ...card, content: this.stillContent } };
  }

  private bare(): CardView {
    const outcome = this.state.outcome ?? 'done';
    return layOut({ ...withoutReply(this.state), outcome }, this.context.look).card;
  }

  /** How a turn ended is worth keeping a card for, but not opening one: the chat may be muted. */
  private isWorthACard(turn: Turn): boolean {
    const endedEarly = turn.outcome !== 'done' && turn.outcome !== 'working';
    return this.isTask || hasSubstance(turn) || (this.publisher.card !== undefined && endedEarly);
  }

  private ending(turn: Turn, newest: string): Ending {
    const shown = replyText(turn, this.context.look.pageChars);
    const reply = hasReply(turn) ? shown : '';
    const notice = {
      startedAt: (this.startedAt ??= Date.now() - (now() - turn.startedAt)),
      hasFailed: turn.outcome === 'failed',
    };
    return {
      shown,
      reply,
      newest,
      isPause: turn.outcome === 'working',
      notice: this.mayNotify(turn) ? notice : undefined,
    };
  }

  /** What a close will have to do, foreseen while its task still waits. */
  private owedAfter(events: TurnEvent[], outcome: (turn: Turn) => Outcome, newest: string): OwedItem[] {
    const queued = events.filter((event) => this.queuedEvents.includes(event));
    const before = queued.reduce((turn, event) => advance(turn, event, now()), this.turn);
    const turn = advance(before, { type: 'end', outcome: outcome(before) }, now());
    if (!this.isWorthACard(turn)) return this.publisher.owedRecall();
    return [owedReply(this.layOut(turn), this.ending(turn, newest))];
  }

  private sendAttachments(attachments: OwedAttachment[], info: DeliveryInfo): Promise<unknown> {
    this.publisher.hasSentMore ||= this.isClosed;
    return this.attachments.send(attachments, info);
  }

  private async giveWayTo(reply: string): Promise<void> {
    const holdsAnswer = repliesOf(this.state).some((answer) => answer !== reply);
    await this.publisher.abandon(reply, holdsAnswer).catch((error: unknown) => this.noteFault(error));
  }

  private noteFault(error: unknown): void {
    if (!(error instanceof Transferred)) this.context.journal.fault(error);
  }

  /** Whoever stops a turn is looking at it, and OpenClaw itself delivers what a background task has found. */
  private mayNotify({ outcome }: Turn): boolean {
    return !this.hasSignedOff && !this.isTask && outcome !== 'working' && outcome !== 'stopped';
  }

  private async notify(joined: readonly string[]): Promise<void> {
    const { card, custody, published, hasSentMore, hasExplained } = this.publisher;
    const { outcome, startedAt } = this.state;
    const hasNews = published !== '' || hasExplained;
    if (!this.mayNotify(this.state) || !hasNews || !card?.isInChat || custody.isTransferred) return;
    this.hasSignedOff = true;
    await sendNotice(this.context, {
      hasFailed: outcome === 'failed' || hasExplained,
      elapsedMs: now() - startedAt,
      content: published === '' ? '' : this.layout().card.content,
      sentWith: card.sentWith?.content ?? '',
      hasSentMore,
      joined,
    });
  }
}
