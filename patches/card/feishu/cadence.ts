// When a card's next write is due. Every write is metered, so a card gets as few as keep it looking alive.
import type { CardSettings } from '../contract/settings';
import { ECONOMY_GAPS_MS } from '../view/pace';
import { OWED_RETRY_MS } from './delivery-queue';
import type { AppLoad } from './pacing';
import { backoffMs, type Failure } from './refusals';

const MIN_GAP_MS = 250;
/** One step of a turn is reported by several events in a row. They share a write. */
const GATHER_MS = 30;
/** A call that is over this soon costs one write, and not one for its start and another for its end. */
const QUICK_CALL_MS = 400;
/** The least time between two writes, and the most that a change waits to be looked at. */
const LIVE_GAP_MS = 1080;
/** Feishu allows a card 10 writes a second. Closing writes leave with no gap, but stay under that. */
const BURST = { writes: 8, ms: 1000 };

export class Cadence {
  /** Transient failures in a row. */
  failures = 0;
  private isClosing = false;
  private isUrgent = false;
  private writes = 0;
  /** When the card's last few writes left, its creation included. */
  private departures: number[] = [];
  private lingers = false;
  private postponedTo = 0;
  private retryAt = 0;
  private resetAt = 0;
  private wake?: () => void;

  constructor(
    private readonly load: AppLoad,
    private readonly pace: CardSettings['pace'],
  ) {}

  /** When the last write left, or else the card was created. */
  get lastWriteAt(): number {
    return this.leftAt(1);
  }

  hurry(): void {
    this.isUrgent = true;
    this.wake?.();
  }

  /** A call has just begun. */
  linger(): void {
    this.lingers = true;
  }

  /** What there is to write can wait until `at`. The card is looked at again meanwhile, since more may change. */
  postpone(at: number): void {
    this.postponedTo = Math.min(at, performance.now() + LIVE_GAP_MS);
  }

  /** Closing cuts short every wait but those that Feishu asks for. */
  close(): void {
    this.isClosing = true;
    this.failures = this.retryAt = 0;
    this.wake?.();
  }

  created(): void {
    this.departures = [performance.now()];
  }

  /** A write leaves now. */
  writing(): void {
    this.departures = [...this.departures.slice(1 - BURST.writes), performance.now()];
    this.writes++;
  }

  failed(failure: Failure): void {
    const now = performance.now();
    this.retryAt = now + backoffMs(++this.failures, failure, this.isClosing ? OWED_RETRY_MS : undefined);
    if (failure.waitMs) this.resetAt = now + backoffMs(0, failure);
  }

  /** `isOpen`: the card is in the chat. Until it is, only a failure makes it wait. */
  async due(isOpen: boolean): Promise<void> {
    const askedAt = performance.now();
    for (;;) {
      const pacedAt = isOpen ? this.pacedAt(askedAt) : 0;
      const ms = Math.ceil(Math.max(pacedAt, this.retryAt, this.resetAt) - performance.now());
      if (ms <= 0) break;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, ms);
        this.wake = () => (clearTimeout(timer), resolve());
      });
    }
    this.isUrgent = this.lingers = false;
    this.postponedTo = 0;
  }

  private leftAt(writesAgo: number): number {
    return this.departures.at(-writesAgo) ?? -Infinity;
  }

  private pacedAt(askedAt: number): number {
    if (this.isClosing) return this.leftAt(BURST.writes) + BURST.ms;
    const gatherMs = this.lingers && !this.isUrgent ? QUICK_CALL_MS : GATHER_MS;
    return Math.max(this.lastWriteAt + this.gapMs, askedAt + gatherMs, this.isUrgent ? 0 : this.postponedTo);
  }

  private get gapMs(): number {
    const { shareMs } = this.load;
    if (this.isUrgent) return Math.max(MIN_GAP_MS, shareMs / 4);
    if (this.pace === 'economy') return Math.max(shareMs, ...ECONOMY_GAPS_MS.slice(0, this.writes + 1));
    return this.writes === 0 ? MIN_GAP_MS : Math.max(shareMs, LIVE_GAP_MS);
  }
}
