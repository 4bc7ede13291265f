// Feishu's typewriter as the reader sees it, and from that, how long new text can wait for its write. Makes no calls.
import { TYPEWRITER } from '../view/pace';

const MS_PER_CHAR = TYPEWRITER.print_frequency_ms.default / TYPEWRITER.print_step.default;
/** How long the text may stand still while there is more to show. */
const MAX_STILL_MS = 1000;
/** How long a character may take from us to the screen. The gateway and the network add to it. */
const MAX_LAG_MS = 3000;
/** A write leaves a little after it is due, which must not cost another. */
const TOLERANCE_MS = 150;
/** Text that is too long to type in time is shown by the following write, so two writes share its allowance. */
const CATCH_UP_MS = MAX_LAG_MS / 2;

/** Link targets, tags, entities and marks. Feishu does not document whether they take time to type. */
const MARKUP = /\]\([^()]*\)|<[^<>]*>|&#?\w+(?=;)|-{3,}|[*~`#|[]/g;

/** The text up to `end` that no earlier arrival covers came at `since`, or later. */
interface Arrival {
  since: number;
  end: number;
}

export class Typewriter {
  /** What has come since the last write. */
  private arrivals: Arrival[] = [];
  /** The earliest that it can have typed all that it was given. */
  private idleAt = -Infinity;
  /** When some of what it was given becomes late, unless a write shows it first. */
  private lateAt = Infinity;

  /** `text` is what the card was created with. */
  constructor(private text: string) {}

  /** It needs another write to show its text in time, even if no more comes. */
  get isBehind(): boolean {
    return this.lateAt + TOLERANCE_MS < this.idleAt;
  }

  /** The text to show is now `text`, and began to change at `since`. Returns when it must be written. */
  dueAt(text: string, since: number): number {
    if (!text.startsWith(this.text)) return since;
    if (text.length > (this.arrivals.at(-1)?.end ?? this.text.length))
      this.arrivals.push({ since, end: text.length });
    const starts = this.arrivals.map(
      (arrival) => arrival.since + MAX_LAG_MS - Math.min(this.typingMs(arrival), CATCH_UP_MS),
    );
    return Math.min(this.idleAt + MAX_STILL_MS, this.lateAt, ...starts);
  }

  /** A write that left at `at` has streamed `text`. Feishu types only a text that continues the one before. */
  streamed(text: string, at: number): void {
    if (!text.startsWith(this.text)) return this.replaced(text, at);
    const late = this.arrivals.find(
      (arrival) => at + this.typingMs(arrival) > arrival.since + MAX_LAG_MS + TOLERANCE_MS,
    );
    this.lateAt = late ? Math.max(late.since + MAX_LAG_MS, at + CATCH_UP_MS) : Infinity;
    this.idleAt = at + MS_PER_CHAR * [...text.slice(this.text.length).replace(MARKUP, '')].length;
    this.text = text;
    this.arrivals = [];
  }

  /** A write that left at `at` has shown `text` at once. */
  replaced(text: string, at: number): void {
    this.lateAt = Infinity;
    this.idleAt = at;
    this.text = text;
    this.arrivals = [];
  }

  /** The longest that it can take from the next write to the end of this arrival. */
  private typingMs({ end }: Arrival): number {
    return MS_PER_CHAR * (end - this.text.length);
  }
}
