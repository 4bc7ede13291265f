// Sees to it that a turn's reply arrives whole and once: on its card if it can, and as normal messages if not.
import { OUTCOME_ICONS } from '../contract/card-parts';
import type { OwedCard, OwedItem, OwedReply, OwedSlot } from '../contract/owed';
import { CardCustody } from '../feishu/card-custody';
import { LiveCard } from '../feishu/live-card';
import { Undelivered } from '../feishu/outbox';
import type { OwedDelivery } from '../feishu/owed-delivery';
import { stopsEverything, type Failure } from '../feishu/refusals';
import { repeatsAnswer } from '../model/turn-state';
import type { CardView } from '../view/card-json';
import { grey } from '../view/escape';
import type { Layout } from '../view/layout';
import { CARD_WORDS, type CardWords } from '../view/words';
import type { JobContext } from './context';
import type { ChatChannel } from './channels';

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
  notice?: OwedReply['notice'];
}

/** All that a later try needs to publish the reply. */
export function owedReply({ card, pages, overflow }: Layout, ending: Ending): OwedReply {
  const { reply: text, newest, isPause, notice } = ending;
  return { kind: 'reply', card, text, newest, notice, ...(isPause ? { pages: [] } : { pages, overflow }) };
}

const owedClose = (view: CardView): OwedItem => ({ kind: 'close', view: { ...view, content: '' } });

/** Its asynchronous methods are tasks for the delivery queue. */
export class Publisher {
  card?: LiveCard;
  readonly custody: CardCustody;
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

  /** `inherited` is the card as an earlier try left it. */
  constructor(
    private readonly context: ChatChannel & Pick<JobContext, 'look'>,
    private readonly subject: Subject,
    inherited?: OwedCard,
  ) {
    this.custody = new CardCustody(inherited);
  }

  live(): LiveCard {
    return (this.card ??= new LiveCard(this.context, {
      view: () => this.withCaveat(this.subject.layout().card),
      simplify: () => this.subject.simplify(),
      superseded: this.words.moved,
      custody: this.custody,
    }));
  }

  /**
   * Puts a close on disk before its task runs. `onCard` is what it owes while the card can take it,
   * and `added` is the text that no earlier close has had.
   */
  owe(onCard: () => OwedItem[], added: string, slot?: OwedSlot): OwedDelivery {
    const { queue, outbox } = this.context;
    const asText = () => outbox.textMessages(added);
    if (this.custody.isTransferred) return queue.owe(asText, undefined, slot);
    return queue.owe(() => (this.isAmendable ? onCard() : asText()), this.custody, slot);
  }

  /** Rejects if Feishu took some of the reply in no form. */
  publish(ending: Ending): Promise<void> {
    return this.explaining(async () => {
      if (!this.isAmendable || !(await this.onCard(ending))) await this.asMessages(ending);
    });
  }

  /** Does what an earlier try has left of a publication that it began. Rejects as `publish` does. */
  resume(items: Exclude<OwedItem, OwedReply>[]): Promise<void> {
    const messages = items.flatMap((item) => (item.kind === 'close' || item.kind === 'recall' ? [] : [item]));
    const last = items.find((item) => item.kind === 'close' || item.kind === 'recall');
    return this.explaining(async () => {
      if (last) this.live();
      this.hasSentMore ||= messages.length > 0;
      await this.context.outbox.sendAll(messages, last && [last]);
      if (last?.kind === 'recall') await this.recall(() => last.view);
      if (last?.kind !== 'close') return;
      await this.card?.replaceWith(last.view, { keepsText: true });
      this.oweUntilClosed(last.view);
    });
  }

  /** Our own code has failed, and `reply` has gone as a normal message. */
  async abandon(reply: string, holdsAnswer: boolean): Promise<void> {
    const isEmpty = this.published === '' && !holdsAnswer;
    [this.isAmendable, this.hasSentMore] = [false, true];
    this.published ||= reply;
    if (isEmpty) await this.withdraw(this.words.moved);
    else this.card?.release();
  }

  withdraw(notice = ''): Promise<void> {
    return this.recall(() => this.mark(notice));
  }

  /** What a later try needs to withdraw the card. */
  owedRecall(notice = ''): OwedItem[] {
    return this.card ? [{ kind: 'recall', view: this.mark(notice) }] : [];
  }

  private get words(): CardWords {
    return CARD_WORDS[this.context.look.settings.language];
  }

  private async explaining(send: () => Promise<void>): Promise<void> {
    try {
      await send();
    } catch (error) {
      if (error instanceof Undelivered) await this.explain(error.failure);
      throw error;
    } finally {
      this.card?.release();
    }
  }

  private async recall(mark: () => CardView): Promise<void> {
    const { card, custody } = this;
    this.card = undefined;
    await card?.withdraw(mark).finally(() => card.release());
    // Feishu takes writes to a recalled card, so a later reply must not be told of it.
    custody.follow(undefined);
    this.context.queue.current?.setRemaining([]);
  }

  /** Where the card alone keeps failing, its close goes on after the task. */
  private oweUntilClosed(view: CardView): void {
    const { custody, context } = this;
    context.queue.throwIfTransferred();
    if (custody.isOpen) custody.keepUntilClosed(context.queue.owe(() => [owedClose(view)], custody));
  }

  /** False if the card does not take the reply. */
  private async onCard(ending: Ending): Promise<boolean> {
    const { context, subject } = this;
    const { shown, reply, isPause } = ending;
    let pages = 0;
    let holds = false;
    try {
      context.queue.current?.setRemaining([owedReply(subject.layout(), ending)]);
      pages = isPause ? 0 : subject.layout().pages.length;
      if (pages > 0) this.caveat = `${OUTCOME_ICONS.working} ${this.words.sending} · 📄 1/${pages + 1}`;
      holds = await this.live().finish({ isLast: pages === 0 });
    } catch (error) {
      context.journal.fault(error);
    }
    context.queue.throwIfTransferred();
    if (!holds) return false;
    const layout = subject.layout();
    [this.published, this.closedOn, this.onCards] = [reply, layout.card, layout.card.content];
    // Markup that has been turned into text can take more room, or less.
    if (!isPause && pages + layout.pages.length > 0) {
      [this.published, this.isAmendable, this.hasSentMore] = [shown, false, true];
      await context.outbox.sendAll(context.outbox.pageMessages(layout), [owedClose(layout.card)]);
      this.onCards += layout.pages.map(({ content }) => content).join('');
      this.caveat = undefined;
      await this.live().finish();
    }
    this.oweUntilClosed(layout.card);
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
    const messages = context.outbox.textMessages(reply.startsWith(sent) ? reply.slice(sent.length) : newest);
    await context.outbox.sendAll(messages, sent === '' ? this.owedRecall(this.words.moved) : []);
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
