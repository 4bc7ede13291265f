// Sees to it that a turn's reply arrives whole and once: on its card if it can, and as normal messages if not.
import { OUTCOME_ICONS } from '../contract/card-parts';
import { LiveCard } from '../feishu/live-card';
import { Undelivered } from '../feishu/outbox';
import { stopsEverything, type Failure } from '../feishu/refusals';
import { repeatsAnswer } from '../model/turn-state';
import type { CardView } from '../view/card-json';
import { grey, type Layout } from '../view/layout';
import { CARD_WORDS, type CardWords } from '../view/words';
import type { JobContext } from './context';

/** The turn, as it would look in the chat. */
export interface Subject {
  layout(): Layout;
  /** The closed card with no answer in it. */
  bare(): CardView;
  /** Turns the answer's images and mentions into text. False if that has been done. */
  simplify(): boolean;
}

export interface Ending {
  /** All the text of the closed card and its pages. */
  shown: string;
  /** The same, or nothing where it is only a draft. That stays where it stands: its reply may yet be delivered. */
  reply: string;
  /** What OpenClaw has delivered last. */
  newest: string;
  /** The run may go on, so no pages follow yet. */
  isPause: boolean;
}

/** Its asynchronous methods are tasks for the delivery queue. */
export class Publisher {
  card?: LiveCard;
  /** The reply as the chat has it, once the turn has closed. */
  published = '';
  /** As much of it as went on cards, as their Markdown. */
  onCards = '';
  /** A page or a normal message has gone since the card closed, which notified the chat. */
  hasSentMore = false;
  /** The chat has been told why the reply is not whole. */
  hasExplained = false;
  /** The live card holds all of `published`, so that a later reply can join it there. */
  private isAmendable = true;
  /** The reply as far as it has been sent, whether or not Feishu took it. A later one adds only what is new. */
  private tried = '';
  private closedOn?: CardView;
  /** Stands in the status line while "done" would be untrue. */
  private caveat?: string;

  constructor(
    private readonly context: JobContext,
    private readonly subject: Subject,
  ) {}

  live(): LiveCard {
    return (this.card ??= new LiveCard(this.context, {
      view: () => this.withCaveat(this.subject.layout().card),
      simplify: () => this.subject.simplify(),
      superseded: this.words.moved,
    }));
  }

  /** Rejects if Feishu took some of the reply in no form. */
  async publish(ending: Ending): Promise<void> {
    try {
      if (!this.isAmendable || !(await this.onCard(ending))) await this.asMessages(ending);
    } catch (error) {
      if (error instanceof Undelivered) await this.explain(error.failure);
      throw error;
    } finally {
      this.card?.release();
    }
  }

  /** Our own code has failed, and `reply` has gone as a normal message. */
  async abandon(reply: string, holdsAnswer: boolean): Promise<void> {
    const isEmpty = this.published === '' && !holdsAnswer;
    [this.isAmendable, this.hasSentMore] = [false, true];
    this.published ||= reply;
    if (isEmpty) await this.withdraw(this.words.moved);
    else this.card?.release();
  }

  async withdraw(notice = ''): Promise<void> {
    const { card } = this;
    this.card = undefined;
    await card?.withdraw(() => this.mark(notice)).finally(() => card.release());
  }

  private get words(): CardWords {
    return CARD_WORDS[this.context.look.settings.language];
  }

  /** False if the card does not take the reply. */
  private async onCard({ shown, reply, isPause }: Ending): Promise<boolean> {
    const { context, subject } = this;
    let pages: number;
    try {
      pages = isPause ? 0 : subject.layout().pages.length;
      if (pages > 0) this.caveat = `${OUTCOME_ICONS.working} ${this.words.sending} · 📄 1/${pages + 1}`;
      if (!(await this.live().finish({ isLast: pages === 0 }))) return false;
    } catch (error) {
      context.journal.fault(error);
      return false;
    }
    const layout = subject.layout();
    [this.published, this.closedOn, this.onCards] = [reply, layout.card, layout.card.content];
    // Markup that has been turned into text can take more room, or less.
    if (isPause || pages + layout.pages.length === 0) return true;
    [this.published, this.isAmendable, this.hasSentMore] = [shown, false, true];
    await context.outbox.sendPages(layout);
    this.onCards += layout.pages.map(({ content }) => content).join('');
    this.caveat = undefined;
    await this.live().finish();
    return true;
  }

  private async asMessages({ reply, newest }: Ending): Promise<void> {
    const { published, card, closedOn, context, isAmendable: hasRefused } = this;
    if (hasRefused && (published !== '' || reply === '')) {
      // The card keeps what it had, and must at least stop streaming.
      await card?.replaceWith(closedOn ?? this.mark(''), { keepsText: published === '' });
    }
    this.isAmendable = false;
    const sent = this.tried || published;
    if (reply === '' || repeatsAnswer([sent], reply)) return;
    if (hasRefused) context.journal.fellShort('fallback');
    this.tried = reply;
    await context.outbox.sendText(reply.startsWith(sent) ? reply.slice(sent.length) : newest);
    [this.published, this.hasSentMore] = [reply, true];
    // The card goes only once the message is there, so that the chat is never left with less.
    if (sent === '') await this.withdraw(this.words.moved);
  }

  /** The card keeps its text, and says why the reply stops there. */
  private async explain(failure: Failure): Promise<void> {
    const { card } = this;
    // With the quota used up nothing can be said. A later turn closes the card.
    if (failure.trouble === 'quota') return card?.leave(failure);
    const { cutShort } = this.words;
    const why = `${OUTCOME_ICONS.failed} ${failure.trouble === 'audit' ? cutShort.audit : cutShort.refused}`;
    const closed = this.closedOn ?? this.subject.bare();
    const view = { ...closed, content: '', status: grey(why), summary: why };
    await card?.replaceWith(view, { keepsText: true });
    if (stopsEverything(failure)) return;
    this.hasExplained = card?.shows(view.status) === true || !(await this.context.outbox.sendNote(why));
  }

  private withCaveat(view: CardView): CardView {
    return this.caveat ? { ...view, status: grey(this.caveat) } : view;
  }

  /** The closed card with a notice in place of the answer. */
  private mark(notice: string): CardView {
    const card = this.subject.bare();
    return notice ? { ...card, content: grey(notice), summary: notice } : card;
  }
}
