// The one owner of what a turn still owes the chat. It works in order, and goes on long after OpenClaw has moved on.
import type { OwedItem, OwedSlot } from '../contract/owed';
import type { CardCustody } from './card-custody';
import { Transferred, OwedDelivery } from './owed-delivery';
import { backoffMs, sleep, type Failure } from './refusals';

/** After this long, what is on disk is left to a later try, and what is not is lost. */
export const PATIENCE_MS = 30 * 60_000;
/** A queue has this much patience at least, counted from the last call that Feishu took. */
const MIN_PATIENCE_MS = 60_000;
/** What is owed arrives within this long of Feishu's return. */
export const OWED_RETRY_MS = 15_000;
/** OpenClaw waits for a delivery while it moves, and no longer than this for one that does not. */
const STALL_MS = 3000;
export const BACKLOG_LIMITS = { turns: 2000, chars: 20_000_000 };

/** All that one gateway owes. Past its limits, the oldest turns stop trying. */
export class Backlog {
  private readonly owed = new Map<DeliveryQueue, number>();
  private chars = 0;

  add(queue: DeliveryQueue, chars: number): void {
    this.owed.set(queue, (this.owed.get(queue) ?? 0) + chars);
    this.chars += chars;
    for (const oldest of this.owed.keys()) {
      const fits = this.owed.size <= BACKLOG_LIMITS.turns && this.chars <= BACKLOG_LIMITS.chars;
      if (fits || oldest === queue) return;
      oldest.giveUp();
      this.remove(oldest);
    }
  }

  remove(queue: DeliveryQueue): void {
    this.chars -= this.owed.get(queue) ?? 0;
    this.owed.delete(queue);
  }
}

export interface QueueOptions {
  /** Gets what a task throws once nobody waits for it. */
  onLateError(error: unknown): void;
  /** A task has stopped, since a later try has its delivery. */
  onTransferred(): void;
  /** Without it, nothing goes to disk. */
  newSlot?(): OwedSlot;
  patienceMs?: number;
}

export class DeliveryQueue {
  /** What the running task has left to do. */
  current?: OwedDelivery;
  private last: Promise<unknown> = Promise.resolve();
  private queued = 0;
  private unfinished = 0;
  private movedAt = 0;
  private givesUpAt = 0;

  constructor(
    private readonly backlog: Backlog,
    private readonly options: QueueOptions,
  ) {}

  get isPatient(): boolean {
    return performance.now() < this.givesUpAt && !this.current?.isTransferred;
  }

  /** Puts a delivery on disk, where it stays until the task that it is given to is over. */
  owe(describe: () => OwedItem[], custody?: CardCustody, slot = this.options.newSlot?.()): OwedDelivery {
    const delivery = new OwedDelivery(slot, describe, (error) => this.options.onLateError(error), custody);
    custody?.add(delivery);
    delivery.save();
    return delivery;
  }

  /**
   * Runs the task after those before it. Settles as the task does, or resolves as soon as Feishu stalls.
   * `chars` is the text that the task keeps in memory. With no `owed`, only what it has begun to send is on disk.
   */
  enqueue(task: () => unknown, chars = 0, owed = this.owe(() => [])): Promise<void> {
    if (this.queued++ === 0) this.moved();
    this.givesUpAt = performance.now() + Math.max(MIN_PATIENCE_MS, this.options.patienceMs ?? PATIENCE_MS);
    const done = this.last.then(() => this.run(task, owed)).finally(() => this.queued--);
    this.last = done.catch(() => undefined);
    this.track(this.last, chars);
    return this.whileMoving(done);
  }

  /** Counts work that goes on beside the tasks, and never rejects, as owed. */
  track(work: Promise<unknown>, chars = 0): void {
    this.unfinished++;
    this.backlog.add(this, chars);
    void work.then(() => --this.unfinished === 0 && this.backlog.remove(this));
  }

  /** Resolves once the tasks so far are over, however long that takes. */
  async idle(): Promise<void> {
    await this.last;
  }

  /** Feishu has taken a call. */
  moved(): void {
    this.movedAt = performance.now();
    this.givesUpAt = Math.max(this.givesUpAt, this.movedAt + MIN_PATIENCE_MS);
  }

  giveUp(): void {
    this.givesUpAt = 0;
  }

  /** For a task: throws `Transferred` if a later try has its delivery, which it does once patience has run out. */
  throwIfTransferred(): void {
    if (!this.isPatient) this.current?.release();
    if (this.current?.isTransferred) throw new Transferred();
  }

  /** For a task: repeats a call that is safe to repeat, while its trouble is transient. */
  async persist<T extends { ok: true }>(attempt: () => Promise<T | Failure>): Promise<T | Failure> {
    for (let tries = 1; ; tries++) {
      this.throwIfTransferred();
      const result = await attempt();
      if (result.ok) this.moved();
      if (result.ok || result.trouble !== 'transient') return result;
      this.throwIfTransferred();
      if (!this.isPatient) return result;
      await sleep(backoffMs(tries, result, OWED_RETRY_MS));
    }
  }

  private async run(task: () => unknown, owed: OwedDelivery): Promise<void> {
    this.current = owed;
    try {
      this.throwIfTransferred();
      await task();
    } catch (error) {
      if (!(error instanceof Transferred)) throw error;
      this.options.onTransferred();
    } finally {
      owed.settle();
      this.current = undefined;
    }
  }

  private async whileMoving(done: Promise<unknown>): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stalled = new Promise<'stalled'>((resolve) => {
      const check = () => {
        const leftMs = Math.ceil(this.movedAt + STALL_MS - performance.now());
        if (leftMs > 0) timer = setTimeout(check, leftMs);
        else resolve('stalled');
      };
      check();
    });
    const first = await Promise.race([done, stalled]).finally(() => clearTimeout(timer));
    if (first === 'stalled') done.catch((error: unknown) => this.options.onLateError(error));
  }
}
