// One turn as the chat sees it: its state, the card that follows it, and its end.
import { now } from '../contract/clock';
import type { DeliveryInfo, ReplyPayload } from '../contract/host-types';
import type { CardView } from '../view/card-json';
import { hasSubstance, layOut, replyText, type Layout } from '../view/layout';
import { imageAddressesIn } from '../view/markdown/images';
import { Undelivered } from '../feishu/outbox';
import { finalAnswer, hasReply, maskReply, overflowsNote } from '../model/disclosure';
import {
  advance,
  hasDraft,
  passagesOf,
  repliesOf,
  withoutReply,
  type EventOf,
  type Outcome,
  type Turn,
  type TurnEvent,
} from '../model/turn-state';
import { sendNotice } from './notice';
import { Publisher } from './publisher';
import type { JobContext } from './context';

export class TurnCard {
  isClosed = false;
  private readonly publisher: Publisher;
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
  private readonly heldMedia: ReplyPayload[] = [];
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
  }

  get turn(): Turn {
    this.readSnapshot();
    return this.state;
  }

  get messageId(): string | undefined {
    return this.publisher.card?.messageId;
  }

  /** Whether the chat has words of the agent's from this turn, will have, or knows why not. */
  get hasSpoken(): boolean {
    const hasAside =
      this.state.reasoning !== '' || passagesOf(this.state).some(({ role }) => role !== 'reply');
    const { published, hasExplained } = this.publisher;
    return (
      published !== '' || hasExplained || this.owedReplies > 0 || (hasAside && this.messageId !== undefined)
    );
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
    // The answer displaces the reasoning, a draft proves to be commentary, or the turn waits for the reader.
    if ((this.hasDraft !== hadDraft && card?.showsText) || event.type === 'approval') card?.hurry();
    if (event.type === 'tool-start') card?.linger();
    if (card || (hasSubstance(this.turn) && !this.isTask)) this.open();
  }

  /**
   * Ends the turn, with `last` as its last event. May be called again for a reply that comes later still.
   * Rejects if Feishu took the reply in no form. Resolves early if Feishu stalls: the delivery queue goes on.
   */
  close(outcome: (turn: Turn) => Outcome, last?: TurnEvent): Promise<void> {
    this.isClosed = true;
    const newest = last && 'text' in last ? maskReply(last.text, this.context.credentials) : '';
    const chars = newest.length + replyText(this.state).length;
    const owed = Number(newest !== '' || hasReply(this.state));
    this.owedReplies += owed;
    const task = async () => {
      try {
        if (last) this.step(last);
        await this.context.images.upload(finalAnswer(this.turn));
        this.step({ type: 'end', outcome: outcome(this.turn) });
        await this.publish(newest);
      } catch (error) {
        if (error instanceof Undelivered || newest === '') throw error;
        this.context.journal.fault(error);
        await this.context.outbox.sendText(newest);
        await this.giveWayTo(newest);
      } finally {
        this.owedReplies -= owed;
      }
    };
    const closed = this.context.queue.enqueue(task, chars);
    this.closing = closed.catch(() => undefined);
    return closed;
  }

  /** Resolves once every close that was asked for is over, or has stalled. */
  async settled(): Promise<void> {
    await this.closing;
  }

  holdMedia(media: ReplyPayload): void {
    this.heldMedia.push(media);
  }

  /** Sends the media that is held, unless it must wait for the close. */
  async sendMedia(info: DeliveryInfo, { force = false } = {}): Promise<void> {
    if (this.heldMedia.length === 0 || (this.holdsMediaBack && !force)) return;
    for (let media; (media = this.heldMedia.shift());) await this.handOn(media, info);
  }

  /** Has the plugin send a reply, less the images that the card shows. */
  handOn(payload: ReplyPayload, info: DeliveryInfo): Promise<unknown> {
    const { images, deliverStock } = this.context;
    return this.after(async () => {
      const rest = await images.unshown(payload, this.publisher.onCards);
      return rest ? deliverStock(rest, info) : { visibleReplySent: true };
    });
  }

  /** What the plugin sends must not overtake what the turn still owes. */
  private async after<T>(send: () => T): Promise<T | { visibleReplySent: true }> {
    const { queue, chat, outbox } = this.context;
    this.publisher.hasSentMore ||= this.isClosed;
    const paced = () => chat.hasRoom().then(send);
    if (!queue.isBusy) return paced();
    let result: T | undefined;
    let isAwaited = true;
    await queue.enqueue(async () => {
      try {
        result = await paced();
      } catch (error) {
        if (isAwaited) throw error;
        outbox.noteLost(error);
      }
    });
    isAwaited = false;
    return result ?? { visibleReplySent: true };
  }

  /** OpenClaw has nothing more to deliver. Notifies the chat where that is due, and logs the turn. Never rejects. */
  signOff(): Promise<void> {
    const { queue, journal } = this.context;
    return queue.enqueue(async () => {
      await this.notify().catch((error: unknown) => journal.fault(error));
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
      this.laidOut = {
        turn,
        layout: layOut(turn, { ...this.context.look, note: this.context.note(), plain: this.isPlain }),
      };
    }
    return this.laidOut.layout;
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

  private publish(newest: string): Promise<void> {
    const { turn, publisher } = this;
    // How a turn ended is worth keeping a card for, but not opening one: the chat may be muted.
    const endedEarly = turn.outcome !== 'done' && turn.outcome !== 'working';
    if (!this.isTask && !hasSubstance(turn) && !(publisher.card && endedEarly)) return publisher.withdraw();
    const shown = replyText(turn, this.context.look.pageChars);
    const reply = hasReply(turn) ? shown : '';
    return publisher.publish({ shown, reply, newest, isPause: turn.outcome === 'working' });
  }

  private async giveWayTo(reply: string): Promise<void> {
    const holdsAnswer = repliesOf(this.state).some((answer) => answer !== reply);
    await this.publisher
      .abandon(reply, holdsAnswer)
      .catch((error: unknown) => this.context.journal.fault(error));
  }

  /** Whoever stops a turn is looking at it, and OpenClaw itself delivers what a background task has found. */
  private async notify(): Promise<void> {
    const { card, published, hasSentMore, hasExplained } = this.publisher;
    const { outcome, startedAt } = this.state;
    const isOver = outcome !== 'working' && outcome !== 'stopped';
    const hasNews = published !== '' || hasExplained;
    if (this.hasSignedOff || this.isTask || !isOver || !hasNews || !card?.isInChat) return;
    this.hasSignedOff = true;
    await sendNotice(this.context, {
      hasFailed: outcome === 'failed' || hasExplained,
      elapsedMs: now() - startedAt,
      content: published === '' ? '' : this.layout().card.content,
      sentWith: card.sentWith?.content ?? '',
      hasSentMore,
    });
  }
}
