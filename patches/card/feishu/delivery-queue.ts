// The one owner of what a turn still owes the chat. It works in order, and goes on long after OpenClaw has moved on.
import { backoffMs, sleep, type Failure } from './refusals';

const PATIENCE_MS = 30 * 60_000;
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

export class DeliveryQueue {
  private last: Promise<unknown> = Promise.resolve();
  private queued = 0;
  private unfinished = 0;
  private movedAt = 0;
  private givesUpAt = 0;

  /** `onLateError` gets what a task throws once nobody waits for it. */
  constructor(
    private readonly backlog: Backlog,
    private readonly onLateError: (error: unknown) => void,
  ) {}

  get isBusy(): boolean {
    return this.queued > 0;
  }

  get isPatient(): boolean {
    return performance.now() < this.givesUpAt;
  }

  /**
   * Runs the task after those before it. Settles as the task does, or resolves as soon as Feishu stalls.
   * `chars` is the text that the task keeps in memory.
   */
  enqueue(task: () => unknown, chars = 0): Promise<void> {
    if (this.queued++ === 0) this.moved();
    this.givesUpAt = performance.now() + PATIENCE_MS;
    const done = this.last.then(task).finally(() => this.queued--);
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

  /** Feishu has taken a call. */
  moved(): void {
    this.movedAt = performance.now();
  }

  giveUp(): void {
    this.givesUpAt = 0;
  }

  /** For a task: repeats a call that is safe to repeat, while its trouble is transient. */
  async persist<T extends { ok: true }>(attempt: () => Promise<T | Failure>): Promise<T | Failure> {
    for (let tries = 1; ; tries++) {
      const result = await attempt();
      if (result.ok) this.moved();
      if (result.ok || result.trouble !== 'transient' || !this.isPatient) return result;
      await sleep(backoffMs(tries, result, OWED_RETRY_MS));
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
    if (first === 'stalled') done.catch(this.onLateError);
  }
}
