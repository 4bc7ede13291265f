// Shows that a message has to wait, in our queue or in OpenClaw's: on a card of its own, or on that of the run it joins.
import type { QueueSignal } from '../host/receipt';
import type { Owner } from '../model/job-state';
import type { Incoming } from './incoming';
import type { Job } from './job';
import type { JobRegistry } from './jobs';

/** What OpenClaw answers by itself, it answers within this time. */
const HELD_MS = 700;

/** The dispatch of that message. */
export interface Waiter {
  job(): Job;
  /** The same, or a new one if that has ended. */
  openJob(): Job;
  /** Whether a card may open before OpenClaw has said anything. */
  mayOpenCard(): boolean;
  guard(step: () => unknown): void;
}

/** No method throws or rejects. */
export class Waiting {
  private isInQueue = false;
  private isIdle = false;
  /** The job of the same chat into whose run OpenClaw is steering the message. */
  private steeredInto?: Job;

  constructor(
    private readonly waiter: Waiter,
    private readonly jobs: JobRegistry,
    private readonly incoming?: Incoming,
  ) {}

  /** It waits for its turn in the chat. */
  onHeld(): void {
    this.waiter.guard(() => this.waiter.job().state.phase === 'new' && this.enqueue('dispatcher'));
  }

  onReleased(): void {
    this.waiter.guard(() => {
      const job = this.waiter.job();
      if (job.state.phase === 'queued') job.update({ type: 'accepted', owner: 'dispatcher' });
    });
  }

  /** It goes on to OpenClaw, which may give no sign that it holds the dispatch until the session is free. */
  onSent(): void {
    const { waiter, incoming } = this;
    if (incoming?.kind !== 'text' || incoming.receipt.reportsQueue) return;
    waiter.guard(() => this.jobs.isSessionBusy(waiter.job()) && setTimeout(() => this.onHeld(), HELD_MS));
  }

  onQueue(signal: QueueSignal): void {
    const { waiter } = this;
    waiter.guard(() => {
      if (signal === 'deferred' || signal === 'left') this.isInQueue = signal === 'deferred';
      if (signal === 'begin') waiter.openJob().update({ type: 'accepted', owner: 'queue' });
      // A turn that OpenClaw has to put off ends with its message still in the queue.
      else if (this.isInQueue) this.onDeferred();
      else if (signal === 'end' || waiter.job().state.phase === 'queued')
        void this.release(waiter.job(), 'queue');
    });
  }

  onIdle(): void {
    this.isIdle = true;
    if (this.isInQueue) this.waiter.guard(() => this.onDeferred());
  }

  /** That part of OpenClaw is through with the message. */
  release(job: Job, owner: Owner): Promise<void> {
    const { incoming } = this;
    const hadNoRun = job.state.owner === owner && !job.run;
    if (hadNoRun && incoming?.receipt.isCancelled) job.update({ type: 'run-end', result: 'stopped' });
    else if (hadNoRun && incoming?.sender) this.steeredInto?.askers.add(incoming.sender);
    return job.release(owner);
  }

  private enqueue(owner: Owner): void {
    const job = this.waiter.job();
    job.update({ type: 'queued', owner });
    if (job.state.phase === 'queued' && this.waiter.mayOpenCard()) job.openCard();
  }

  /** OpenClaw keeps the dispatch open while it steers a message into a run, and ends it at once if it only queues it. */
  private onDeferred(): void {
    const job = this.waiter.job();
    const leader = this.isIdle ? undefined : this.jobs.runningBeside(job);
    const id = this.incoming?.message.id ?? '';
    this.steeredInto?.card.apply({ type: 'follow-up', id });
    this.steeredInto = leader;
    if (!leader) return this.enqueue('queue');
    leader.card.apply({ type: 'follow-up', id, text: this.incoming?.text });
    job.update({ type: 'queued', owner: 'queue' });
  }
}
