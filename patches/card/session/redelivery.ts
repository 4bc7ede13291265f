// One try at delivering what a job still owes, from its files.
import type { ReplyParams, Sdk } from '../contract/host-types';
import {
  OWED_LIMITS,
  type OwedAddress,
  type OwedFile,
  type OwedItem,
  type OwedReply,
  type OwedSlot,
} from '../contract/owed';
import { PATIENCE_MS } from '../feishu/delivery-queue';
import type { Journal } from '../feishu/journal';
import { Undelivered } from '../feishu/outbox';
import { NO_RESPONSE } from '../feishu/refusals';
import { isGroupChat, isMuted } from '../host/gate';
import type { Store } from '../host/store';
import type { ClaimedJob } from '../host/store-owed';
import { escapeAnswer } from '../view/escape';
import type { Layout } from '../view/layout';
import type { ChatChannel, ChatChannels } from './channels';
import type { JobContext } from './context';
import { sendNotice } from './notice';
import { Publisher, type Subject } from './publisher';

const LOSSES = {
  expired: 'it could not be delivered within 24 hours',
  muted: 'the chat has been muted since',
  unsaved: 'the disk was full or too much was owed, so it was in memory alone',
  unreadable: 'its file cannot be read',
};

type Context = ChatChannel & Pick<JobContext, 'look'>;

/** A reply as it was laid out before it was stored. */
class StoredReply implements Subject {
  private stored: Layout = {
    card: { content: '', status: '', summary: '', streaming: false },
    isFull: false,
    pages: [],
  };
  private isPlain = false;

  show(item: OwedItem): void {
    if (item.kind === 'reply') this.stored = { ...item, isFull: item.pages.length > 0 };
    else if (item.kind === 'close' || item.kind === 'recall')
      this.stored = { ...this.stored, card: item.view };
    this.isPlain = false;
  }

  layout(): Layout {
    return this.stored;
  }

  bare(): Layout['card'] {
    return { ...this.stored.card, content: '' };
  }

  simplify(): boolean {
    const { card } = this.stored;
    if (this.isPlain) return false;
    this.isPlain = true;
    this.stored = { ...this.stored, card: { ...card, content: escapeAnswer(card.content, true) } };
    return true;
  }
}

export class Redelivery {
  /** None if no file of the job's can be read. */
  readonly to?: OwedAddress;
  readonly cardIds: string[];
  private readonly readable: { slot: OwedSlot; file: OwedFile }[];
  private readonly journal: Journal;
  private readonly subject = new StoredReply();
  private isDropped = false;

  constructor(
    private readonly job: ClaimedJob,
    private readonly channels: ChatChannels,
    private readonly store: Store,
    private readonly sdk: Sdk,
  ) {
    this.readable = job.deliveries.flatMap(({ slot, file }) =>
      typeof file === 'string' ? [] : [{ slot, file }],
    );
    this.to = this.readable[0]?.file.to;
    this.cardIds = [...new Set(this.readable.flatMap(({ file }) => file.card?.id ?? []))];
    this.journal = channels.backgroundJournal(this.to?.accountId ?? 'unknown', 'redelivery');
  }

  /** What is neither delivered nor dropped is left for a later try. Never rejects. */
  async run(): Promise<'dropped' | 'tried'> {
    const { job, journal, to } = this;
    try {
      for (const { slot, file } of job.deliveries) {
        if (file !== 'unsaved' && file !== 'unreadable') continue;
        slot.delete();
        journal.dropped(file, LOSSES[file]);
      }
      if (this.isExpired) this.drop('expired');
      else if (to) await this.deliver(to);
    } catch (error) {
      journal.fault(error);
    }
    for (const { slot } of job.deliveries) slot.release();
    journal.report();
    return this.isDropped ? 'dropped' : 'tried';
  }

  private get ageMs(): number {
    return Date.now() - this.job.since;
  }

  private get isExpired(): boolean {
    return this.ageMs > OWED_LIMITS.ageMs;
  }

  private drop(why: keyof typeof LOSSES): void {
    this.isDropped = true;
    for (const { slot } of this.job.deliveries) slot.delete();
    this.journal.dropped(why, LOSSES[why]);
  }

  private async deliver(to: OwedAddress): Promise<void> {
    const { channels, journal, job } = this;
    const params = this.paramsFor(to);
    const settings = this.store.settings();
    const queue = channels.queue(journal, {
      newSlot: () => job.newSlot(to),
      patienceMs: Math.min(PATIENCE_MS, PATIENCE_MS - this.ageMs),
    });
    const look = { settings, isGroup: isGroupChat(params), asker: to.asker };
    const context = { ...channels.reopen(params, settings, journal, queue), look };
    if (!(await this.untilReachable(context))) return;
    if (job.deliveries.every(({ slot }) => slot.isTransferred)) return;
    // Asked only now, since the wait may have been long.
    if (await isMuted(this.paramsFor(to), this.sdk)) return this.drop('muted');

    const publisher = new Publisher(
      context,
      this.subject,
      this.readable.find(({ file }) => file.card)?.file.card,
    );
    // Media can become owed before the text that it is to follow.
    const isMedia = ({ items }: OwedFile) => Number(items[0]?.kind === 'attachment');
    const inOrder = [...this.readable].sort((a, b) => isMedia(a.file) - isMedia(b.file));
    const deliveries = inOrder.map(({ slot, file: { card, items } }) => {
      const reply = items.find((item) => item.kind === 'reply');
      if (reply) return { items, owed: publisher.owe(() => items, reply.newest, slot) };
      return { items, owed: queue.owe(() => items, card && publisher.custody, slot) };
    });
    const noteFault = (error: unknown) => error instanceof Undelivered || journal.fault(error);
    for (const { items, owed } of deliveries)
      queue.enqueue(() => this.send(items, publisher), 0, owed).catch(noteFault);
    queue.enqueue(() => this.notify(context, publisher)).catch(noteFault);
    await queue.idle();
  }

  private paramsFor(to: OwedAddress): ReplyParams {
    const cfg = this.channels.currentConfig();
    if (!cfg) throw new Error('The config cannot be read');
    return { ...to, cfg, runtime: { error: (line) => console.error(line) } };
  }

  /** False if Feishu stays away for as long as this try may wait. */
  private async untilReachable({ queue, chat }: Context): Promise<boolean> {
    let isReachable = false;
    const probe = async () => ((await chat.isReachable()) ? { ok: true as const } : NO_RESPONSE);
    await queue.enqueue(async () => (isReachable = (await queue.persist(probe)).ok));
    await queue.idle();
    return isReachable;
  }

  private async send(items: OwedItem[], publisher: Publisher): Promise<void> {
    for (const item of items) this.subject.show(item);
    const reply = items.find((item) => item.kind === 'reply');
    if (!reply) return publisher.resume(items.filter((item) => item.kind !== 'reply'));
    const { text, newest, notice } = reply;
    await publisher.publish({ shown: text, reply: text, newest, notice, isPause: false });
  }

  /** The turn that would have sent the finish notice is gone. */
  private async notify(context: Context, publisher: Publisher): Promise<void> {
    const { card, custody, published, hasSentMore } = publisher;
    const items = this.readable.flatMap(({ file }) => file.items);
    const reply = items.findLast((item): item is OwedReply => item.kind === 'reply');
    if (!reply?.notice || published === '' || !card?.isInChat || custody.isTransferred) return;
    await sendNotice(context, {
      hasFailed: reply.notice.hasFailed,
      elapsedMs: Date.now() - reply.notice.startedAt,
      content: reply.card.content,
      sentWith: card.sentWith?.content ?? '',
      hasSentMore,
    });
  }
}
