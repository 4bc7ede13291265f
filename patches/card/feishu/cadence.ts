// When a card's next write is due. Every write is metered, so a card gets as few as keep it looking alive.
import type { CardSettings } from '../contract/settings';
import { TYPED_CHARS_A_SECOND } from '../view/card-json';
import { ECONOMY_GAPS_MS } from '../view/pace';
import { OWED_RETRY_MS } from './courier';
import type { AppLoad } from './pacing';
import { backoffMs, type Failure } from './refusals';

const MIN_GAP_MS = 250;
/** One step of a turn is reported by several events in a row. They share a write. */
const GATHER_MS = 30;
const LIVE_GAP_MS = 1050;
/** While the typewriter has text to type, the next write can wait: until it has stood still for this long. */
const STILL_MS = 800;
/** Past this the typewriter cannot keep up with the model, and waiting would only add to the lag. */
const MOST_BRIDGED_MS = 2000;

export class Cadence {
  /** Transient failures in a row. */
  failures = 0;
  private isClosing = false;
  private isUrgent = false;
  private writes = 0;
  private typedChars = 0;
  private lastWriteAt = -Infinity;
  private retryAt = 0;
  private resetAt = 0;
  private wake?: () => void;

  constructor(
    private readonly load: AppLoad,
    private readonly pace: CardSettings['pace'],
  ) {}

  hurry(): void {
    this.isUrgent = true;
    this.wake?.();
  }

  /** Closing cuts short all but the least gap and a wait that Feishu asked for. */
  close(): void {
    this.isClosing = true;
    this.failures = this.retryAt = 0;
    this.wake?.();
  }

  created(): void {
    this.lastWriteAt = performance.now();
  }

  /** A write leaves now, with this many new characters for the typewriter. */
  writing(typedChars: number): void {
    this.lastWriteAt = performance.now();
    this.typedChars = typedChars;
    this.writes++;
  }

  failed(failure: Failure): void {
    const now = performance.now();
    this.retryAt = now + backoffMs(++this.failures, failure, this.isClosing ? OWED_RETRY_MS : undefined);
    if (failure.waitMs) this.resetAt = now + backoffMs(0, failure);
  }

  /** `isOpen`: the card is in the chat. Until it is, only a failure makes it wait. */
  async due(isOpen: boolean): Promise<void> {
    const gatheredAt = performance.now() + GATHER_MS;
    for (;;) {
      const pacedAt = Math.max(this.lastWriteAt + this.gapMs, this.isClosing ? 0 : gatheredAt);
      const ms = Math.ceil(Math.max(isOpen ? pacedAt : 0, this.retryAt, this.resetAt) - performance.now());
      if (ms <= 0) break;
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, ms);
        this.wake = () => (clearTimeout(timer), resolve());
      });
    }
    this.isUrgent = false;
  }

  private get gapMs(): number {
    const { shareMs } = this.load;
    if (this.isClosing) return MIN_GAP_MS;
    if (this.isUrgent) return Math.max(MIN_GAP_MS, shareMs / 4);
    if (this.pace === 'economy') return Math.max(shareMs, ...ECONOMY_GAPS_MS.slice(0, this.writes + 1));
    if (this.writes === 0) return MIN_GAP_MS;
    const bridgedMs = STILL_MS + (1000 * this.typedChars) / TYPED_CHARS_A_SECOND;
    return Math.max(shareMs, LIVE_GAP_MS, bridgedMs > MOST_BRIDGED_MS ? 0 : bridgedMs);
  }
}
