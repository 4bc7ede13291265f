// Shows one turn in the chat, and sees to it that the answer arrives whole and once.
import type { CardView } from '../view/card-json';
import { grey, hasSubstance, layOut, replyText, type Layout, type Look } from '../view/layout';
import { LiveCard, type CardLine } from '../feishu/live-card';
import { Undelivered, type Outbox } from '../feishu/outbox';
import {
  advance,
  hasReply,
  repeatsAnswer,
  withoutReply,
  type Outcome,
  type Turn,
  type TurnEvent,
} from '../model/turn-state';
import { CARD_WORDS, type CardWords } from '../view/words';

export interface Stage extends CardLine {
  outbox: Outbox;
  look: Look;
  /** The footer, which names the model once that is known. */
  note(): string | undefined;
  /** Takes reasoning tags out of a draft. */
  clean(draft: string): string;
}

export class TurnCard {
  isClosed = false;
  /** The reply as the chat has it, once the turn has closed. */
  private published = '';
  private card?: LiveCard;
  /** The live card holds all of `published`, so that a later reply can join it there. */
  private isAmendable = true;
  private closedOn?: CardView;
  private isPlain = false;
  /** Snapshots come far faster than writes, so only the one that gets shown is looked at. */
  private unread?: string;
  private laidOut?: { turn: Turn; layout: Layout };
  private closing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly stage: Stage,
    private state: Turn,
    /** A background task's card is worth keeping even if it has only a status line. */
    private readonly isTask = false,
  ) {}

  get turn(): Turn {
    const text = this.unread;
    this.unread = undefined;
    if (text !== undefined) this.step({ type: 'draft', text: this.stage.clean(text) });
    return this.state;
  }

  get messageId(): string | undefined {
    return this.card?.messageId;
  }

  /** Whether the chat has words of the agent's from this turn. */
  get hasSpoken(): boolean {
    const { draft, reasoning, entries } = this.state;
    const hasAside = draft !== '' || reasoning !== '' || entries.some(({ kind }) => kind === 'note');
    return this.published !== '' || (hasAside && this.messageId !== undefined);
  }

  /** Whether the answer so far runs on beyond this card. */
  get isFull(): boolean {
    return this.layout().isFull;
  }

  open(): void {
    this.live().touch();
  }

  apply(event: TurnEvent): void {
    if (this.isClosed) return;
    if (event.type === 'draft' && this.growsOutOfSight(event.text)) return void (this.unread = event.text);
    const hadDraft = this.hasDraft;
    if (event.type === 'draft') this.unread = event.text;
    else this.step(event);
    // The answer displaces the reasoning, or a draft proves to be commentary.
    if (this.hasDraft !== hadDraft) this.card?.hurry();
    if (this.card || hasSubstance(this.turn)) this.open();
  }

  /**
   * Ends the turn, with `last` as its last event. May be called again for a reply that comes later still.
   * Rejects if Feishu took the reply in no form.
   */
  close(outcome: (turn: Turn) => Outcome, last?: TurnEvent): Promise<void> {
    this.isClosed = true;
    const closed = this.closing.then(() => {
      if (last) this.step(last);
      this.step({ type: 'end', outcome: outcome(this.turn) });
      return this.publish(last && 'text' in last ? last.text : '');
    });
    this.closing = closed.catch(() => undefined);
    return closed;
  }

  /** Resolves once every close that was asked for is over. */
  async settled(): Promise<void> {
    await this.closing;
  }

  /** Our own code has failed, and the plugin has sent `reply`. Never rejects. */
  async abandon(reply: string): Promise<void> {
    const holdsAnswer = this.published !== '' || this.state.answers.some((answer) => answer !== reply);
    [this.isClosed, this.isAmendable] = [true, false];
    this.published ||= reply;
    try {
      if (!holdsAnswer) await this.withdraw(this.words.moved);
    } catch (error) {
      this.stage.journal.fault(error);
    }
  }

  private get hasDraft(): boolean {
    return this.unread !== undefined || this.state.draft !== '';
  }

  /** Once the first page is full, more of the same draft changes nothing on the card. */
  private growsOutOfSight(draft: string): boolean {
    const { laidOut, state } = this;
    if (laidOut?.turn !== state || !laidOut.layout.isFull) return false;
    return state.draft !== '' && !state.draftIsOld && draft.length >= state.draft.length;
  }

  private get words(): CardWords {
    return CARD_WORDS[this.stage.look.settings.language];
  }

  private step(event: TurnEvent): void {
    this.state = advance(this.turn, event, Date.now());
  }

  private live(): LiveCard {
    return (this.card ??= new LiveCard(this.stage, {
      view: () => this.layout().card,
      simplify: () => {
        const wasPlain = this.isPlain;
        [this.isPlain, this.laidOut] = [true, undefined];
        return !wasPlain;
      },
    }));
  }

  private layout(): Layout {
    const { turn } = this;
    if (this.laidOut?.turn !== turn) {
      this.laidOut = {
        turn,
        layout: layOut(turn, { ...this.stage.look, note: this.stage.note(), plain: this.isPlain }),
      };
    }
    return this.laidOut.layout;
  }

  private async publish(newest: string): Promise<void> {
    const { turn, published } = this;
    const wasInterrupted = turn.outcome === 'failed' || turn.outcome === 'stopped';
    if (!this.isTask && !hasSubstance(turn) && !(this.card && wasInterrupted)) return this.withdraw();
    const shown = replyText(turn, this.stage.look.pageChars);
    // A draft alone is kept where it stands, but not sent another way: its reply may yet be delivered.
    const reply = hasReply(turn) ? shown : '';

    if (this.isAmendable && (await this.finishCard())) {
      const layout = this.layout();
      [this.published, this.closedOn] = [reply, layout.card];
      if (layout.pages.length === 0 || turn.outcome === 'working') return;
      [this.published, this.isAmendable] = [shown, false];
      return this.stage.outbox.sendPages(layout);
    }
    if (this.isAmendable && (published !== '' || reply === '')) {
      // The card keeps the reply that it had, and must at least stop streaming.
      await this.card?.replaceWith(this.closedOn ?? this.mark(''));
    }
    this.isAmendable = false;
    if (reply === '' || repeatsAnswer([published], reply)) return;
    if (published === '') await this.sendInstead(reply);
    else
      await this.stage.outbox.sendText(reply.startsWith(published) ? reply.slice(published.length) : newest);
    this.published = reply;
  }

  private async finishCard(): Promise<boolean> {
    try {
      return await this.live().finish();
    } catch (error) {
      this.stage.journal.fault(error);
      return false;
    }
  }

  /** The card goes only once the message is there, so that the chat is never left with less. */
  private async sendInstead(reply: string): Promise<void> {
    try {
      await this.stage.outbox.sendText(reply);
    } catch (error) {
      if (error instanceof Undelivered) await this.card?.replaceWith(this.mark('', 'failed'));
      throw error;
    }
    await this.withdraw(this.words.moved);
  }

  private async withdraw(notice = ''): Promise<void> {
    const { card } = this;
    this.card = undefined;
    await card?.withdraw(() => this.mark(notice));
  }

  /** The closed card with a notice in place of the answer. */
  private mark(notice: string, outcome = this.state.outcome ?? 'done'): CardView {
    const bare = { ...withoutReply(this.state), outcome };
    const { card } = layOut(bare, this.stage.look);
    return notice ? { ...card, content: grey(notice), summary: notice } : card;
  }
}
