// Finishes what no turn is working on any more: the deliveries that are on disk, and the cards that were left open.
import { now } from '../contract/clock';
import type { Config, Sdk } from '../contract/host-types';
import type { OpenCard } from '../contract/open-cards';
import { CardEntity } from '../feishu/card-entity';
import { closeStray } from '../feishu/strays';
import { ResumedJobs } from '../host/resumed-jobs';
import type { Store } from '../host/store';
import type { ClaimedJob } from '../host/store-owed';
import { strayStatus } from '../view/layout';
import type { ChatChannels } from './channels';
import { Redelivery } from './redelivery';

/** Between two tries at a delivery that has had its first half hour. */
const RETRY_MS = 5 * 60_000;
/** A rollback waits 30 seconds for a last try, so the wait for the next one looks out for it this often. */
const DISMISSAL_CHECK_MS = 10_000;

/** The account for which a turn's card has just worked. */
export interface ServedAccount {
  accountId: string;
  cfg: Config;
}

export class Recovery {
  readonly resumedJobs: ResumedJobs;
  /** The ids of the cards that are being closed, or that a redelivery has. */
  private readonly busyCards = new Set<string>();
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly channels: ChatChannels,
    private readonly store: Store,
    private readonly sdk: Sdk,
  ) {
    this.resumedJobs = new ResumedJobs(sdk);
    store.owed.onUnfinished = () => this.retryAt(now() + RETRY_MS);
  }

  /** Never throws. */
  run(served?: ServedAccount): void {
    // In this order, since a card that is owed its answer is not interrupted.
    this.redeliver(this.store.owed.claim({ isServing: served !== undefined }));
    const cards = this.unattendedCards(served);
    for (const accountId of new Set(cards.map(({ account }) => account))) {
      const ofAccount = cards.filter(({ account }) => account === accountId);
      void this.closeStrays(accountId, ofAccount, served?.cfg);
    }
  }

  private retryAt(dueAt: number): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      if (now() >= dueAt || this.store.isDismissed()) this.run();
      else this.retryAt(dueAt);
    }, DISMISSAL_CHECK_MS).unref();
  }

  /** The open cards that no turn writes, and those whose delivery someone has deleted. */
  private unattendedCards(served?: ServedAccount): OpenCard[] {
    const { openCards, owed } = this.store;
    const abandoned = owed.takeAbandonedCards().filter(({ id }) => openCards.mayBeOpen(id));
    // A later load may be delivering to them.
    if (!this.store.isInCharge()) return [];
    const strays = openCards.strays({ isServing: served !== undefined });
    const due = strays.filter(({ account }) => !served || account === served.accountId);
    const byId = new Map([...due, ...abandoned].map((card) => [card.id, card]));
    return [...byId.values()].filter(({ id }) => !this.busyCards.has(id));
  }

  /** Each chat gets its replies in the order in which they became owed. */
  private redeliver(jobs: ClaimedJob[]): void {
    const chats = new Map<string | undefined, Promise<void>>();
    for (const job of jobs) {
      const redelivery = new Redelivery(job, this.channels, this.store, this.sdk);
      const { to, cardIds } = redelivery;
      const run = async () => {
        const isDropped = (await redelivery.run()) === 'dropped';
        for (const id of cardIds) this.busyCards.delete(id);
        if (isDropped && to) void this.interrupt(to.accountId, cardIds);
      };
      for (const id of cardIds) this.busyCards.add(id);
      chats.set(to?.chatId, chats.get(to?.chatId)?.then(run) ?? run());
    }
  }

  /** Closes the cards whose reply will not come. */
  private async interrupt(accountId: string, cardIds: string[]): Promise<void> {
    const { openCards } = this.store;
    for (const id of cardIds) openCards.ledger(accountId).leave(id);
    const cards = openCards.strays({ isServing: false }).filter(({ id }) => cardIds.includes(id));
    await this.closeStrays(accountId, cards);
  }

  /** `servingConfig` is given once turns have run, when a session's state no longer tells of a resumed one. */
  private async closeStrays(accountId: string, cards: OpenCard[], servingConfig?: Config): Promise<void> {
    if (cards.length === 0) return;
    const { channels, store } = this;
    const journal = channels.backgroundJournal(accountId, 'task');
    const queue = channels.queue(journal);
    let hasFailed = false;
    for (const { id } of cards) this.busyCards.add(id);
    try {
      const cfg = servingConfig ?? channels.currentConfig();
      if (!cfg) return;
      const api = channels.apiFor(cfg, accountId, journal);
      const close = async (card: OpenCard, status: string) => {
        if (hasFailed) return;
        const entity = new CardEntity(api, store.openCards.ledger(accountId), card);
        const result = await queue.persist(
          async () => (await closeStray(entity, status)) ?? { ok: true as const },
        );
        if (result.ok) return;
        hasFailed = true;
        journal.refused('an interrupted card cannot be closed yet', result);
      };
      const closeWhenKnown = async (card: OpenCard) => {
        const isResumed = !servingConfig && (await this.isResumed(card, cards, cfg));
        const outcome = isResumed ? 'resumed' : 'interrupted';
        await queue.enqueue(() => close(card, strayStatus(outcome, store.settings().language)));
      };
      await Promise.all(cards.map(closeWhenKnown));
      await queue.idle();
    } catch (error) {
      journal.fault(error);
    } finally {
      for (const { id } of cards) this.busyCards.delete(id);
      journal.report();
    }
  }

  /** A session has one run at a time, which is that of its oldest card. The others were waiting behind it. */
  private async isResumed(card: OpenCard, cards: OpenCard[], cfg: Config): Promise<boolean> {
    const { job } = card;
    if (!job) return false;
    const oldest = cards.find((other) => other.job?.sessionKey === job.sessionKey);
    return oldest === card
      ? this.resumedJobs.isRunResumed(job, cfg)
      : this.resumedJobs.isDispatchedAgain(job);
  }
}
