// One dispatch of one message, whatever the shape of the dispatcher. Passes what OpenClaw says to the job it is about.
import type { DeliveryInfo, ReplyOptions, ReplyPayload, StockReply } from '../contract/host-types';
import { filled, type Fields } from '../contract/values';
import { sleep } from '../feishu/refusals';
import type { ProgressCallback } from '../host/callbacks';
import type { Admission } from '../host/gate';
import { replyOptions } from '../host/options';
import { isQuestionPrompt } from '../host/questions';
import type { QueueSignal } from '../host/receipt';
import type { Interceptor } from '../host/shapes';
import { callsOf, hasDraft } from '../model/turn-state';
import type { Incoming } from './incoming';
import type { Job } from './job';
import type { JobRegistry } from './jobs';
import { deliverReply } from './replies';
import { Waiting, type Waiter } from './waiting';

const NO_CARD: Admission = { mayBeMuted: true, opensAtOnce: false };

/** One of several agents that answer the same message through one dispatcher. */
export interface Participant {
  agentId: string;
  sessionKey: string;
}

export interface DispatchDeps {
  /** The plugin's dispatcher as configured. */
  stock: StockReply;
  /** The same with streaming off, for the typing reaction. It opens no card. */
  plain: StockReply;
  jobs: JobRegistry;
  /** Unknown where the plugin has no `handleFeishuMessage`. */
  incoming?: Incoming;
  /** The participant in whose async context this is called, if there are several agents. */
  participant(): Participant | undefined;
  createJob(participant?: Participant): Job;
}

export class Dispatch implements Interceptor {
  /** The latest job of each participant, or the only one. */
  private readonly jobs = new Map<string | undefined, Job>();
  private readonly earlierJobs: Job[] = [];
  private admission = NO_CARD;
  private isWithdrawn = false;
  private isIdle = false;
  readonly waiting: Waiting;

  constructor(private readonly deps: DispatchDeps) {
    const waiter: Waiter = {
      job: () => this.job,
      openJob: () => this.openJob(),
      mayOpenCard: () => !this.admission.mayBeMuted,
      guard: (step) => this.guard(step),
    };
    this.waiting = new Waiting(waiter, deps.jobs, deps.incoming);
    this.newJob();
  }

  /** The gate has let the message through. Comes before any other call. */
  admit(admission: Admission): void {
    this.admission = admission;
  }

  /** The gate refuses the message after all. It loses its card, and its replies go to the plugin. */
  async withdraw(): Promise<void> {
    this.admission = NO_CARD;
    this.isWithdrawn = true;
    await this.job.finish();
    this.newJob();
  }

  /** The plugin is through with the message, which OpenClaw may never have had. Never rejects. */
  async end(): Promise<void> {
    if (!this.isIdle) await this.onIdle();
  }

  options(stock: StockReply): ReplyOptions {
    return replyOptions(stock.replyOptions, this.deps.plain.replyOptions, {
      onModel: (selection) => this.onModel(selection),
      onStart: (id) => this.onRunStart(id),
      onProgress: (callback, data) => this.onProgress(callback, data),
      onOutcome: (result) => this.runningJob()?.update({ type: 'run-end', result }),
      onQueue: (signal) => this.onQueue(signal),
      onFault: (error) => this.onFault(error),
    });
  }

  hooks(): ReturnType<Interceptor['hooks']> {
    const { stock, plain } = this.deps;
    return {
      deliver: (payload, info) => this.deliver(payload, info),
      onReplyStart: () => this.onReplyStart(),
      onCleanup: () => this.counted(() => plain.onCleanup?.()),
      onIdle: () => this.onIdle(),
      onSkip: (payload, info) => {
        if (info.kind === 'final' && info.reason === 'silent') this.guard(() => this.onSilence());
        return stock.onSkip?.(payload, info);
      },
    };
  }

  /** The plugin warns the chat when a dispatch showed nothing, and does not know of our cards. */
  async ensureVisible(warn: () => unknown): Promise<unknown> {
    const isDispatched = ({ state }: Job) =>
      state.replyRoute === 'dispatcher' && state.owner !== 'queue' && state.phase !== 'handed-over';
    await Promise.all(this.allJobs.filter(isDispatched).map((job) => job.settle()));
    // Unpatched, commentary would have been streamed, and have counted as a reply.
    const isAccountedFor = (job: Job) =>
      job.card.hasSpoken || isSilentByChoice(job) || job.state.phase !== 'ended';
    return this.allJobs.some(isAccountedFor) ? false : warn();
  }

  onQueue(signal: QueueSignal): void {
    this.waiting.onQueue(signal);
  }

  private get job(): Job {
    return this.jobs.get(this.deps.participant()?.agentId) ?? this.newJob();
  }

  get allJobs(): Job[] {
    return [...this.earlierJobs, ...this.jobs.values()];
  }

  private newJob(): Job {
    const participant = this.deps.participant();
    const earlier = this.jobs.get(participant?.agentId);
    const job = this.deps.createJob(participant);
    if (earlier) this.earlierJobs.push(earlier);
    this.jobs.set(participant?.agentId, job);
    return job;
  }

  /** An agent that has answered can be asked again, in a group's next round. That is a new job. */
  private openJob(): Job {
    return this.job.state.phase === 'ended' ? this.newJob() : this.job;
  }

  private runningJob(): Job | undefined {
    if (this.isWithdrawn) return undefined;
    return this.isIdle ? this.deps.jobs.afterDispatch(this.job) : this.job;
  }

  private startingJob(runId?: string): Job | undefined {
    if (this.isWithdrawn) return undefined;
    return this.isIdle ? this.deps.jobs.afterDispatch(this.job, runId) : this.openJob();
  }

  /** In a group with several agents, each may choose silence. */
  private get opensAtOnce(): boolean {
    return this.admission.opensAtOnce && !this.deps.participant();
  }

  /** Repeats every few seconds. A card that is in the chat takes the place of the typing reaction. */
  private onReplyStart(): unknown {
    const { incoming, plain, jobs } = this.deps;
    let isCardDue = false;
    this.guard(() => {
      const { job } = this;
      const isFirst = job.state.phase === 'new' || job.state.phase === 'queued';
      if (isFirst && !this.isIdle) {
        job.update({ type: 'accepted', owner: 'dispatcher' });
        if (this.opensAtOnce && incoming?.kind === 'text' && !jobs.runningBeside(job)) job.openCard();
      }
      isCardDue = this.opensAtOnce && (isFirst ? job.hasBegun : job.card.messageId !== undefined);
    });
    return isCardDue ? undefined : this.counted(() => plain.onReplyStart?.());
  }

  private onModel(selection: Fields): void {
    const job = this.startingJob();
    if (!job) return;
    job.signals.hear('onModelSelected');
    job.update({ type: 'accepted', owner: 'dispatcher' });
    job.context.selectModel(selection);
    job.card.apply({ type: 'usage', usage: { model: filled(selection.model) } });
  }

  private onRunStart(givenId: string | undefined): void {
    const job = this.startingJob(givenId);
    if (!job) return;
    const latestId = this.deps.jobs.latestRunOf(job);
    if (givenId) job.signals.hear('onAgentRunStart');
    if (latestId) job.signals.hear('lifecycle');
    job.startRun(givenId ?? latestId);
    if (this.opensAtOnce) job.openCard();
  }

  private onProgress(callback: ProgressCallback, data: Fields): void {
    const job = this.runningJob();
    if (!job) return;
    job.signals.hear(callback);
    // A slash command can compact a session with no run.
    if (!job.run && !callback.startsWith('onCompaction')) this.onRunStart(undefined);
    job.run?.onCallback(callback, data);
  }

  private onSilence(): void {
    const { job } = this;
    job.card.apply({ type: 'silence' });
    if (job.hasBegun) job.update({ type: 'run-end', result: 'done' });
  }

  private async deliver(payload: ReplyPayload, info: DeliveryInfo): Promise<unknown> {
    const { job } = this;
    if (await this.isShownOnACard(payload)) return { visibleReplySent: true };
    if (!job.hasBegun) {
      job.update({ type: 'accepted', owner: 'dispatcher' });
      return job.context.deliverStock(payload, info);
    }
    if (info.kind !== 'tool') job.signals.hear('deliver');
    return deliverReply(job, payload, info);
  }

  /** A question's prompt, or OpenClaw's word that it has obeyed `/approve`. */
  private async isShownOnACard(payload: ReplyPayload): Promise<boolean> {
    const { incoming, jobs } = this.deps;
    const { accountId, chatId } = this.job.context;
    if (isQuestionPrompt(payload)) return (await jobs.takeQuestion({ accountId, id: chatId })) !== undefined;
    const showing =
      incoming?.kind === 'approve' ? jobs.recordDecision(payload.text ?? '', incoming.sender) : [];
    return showing.some(({ context }) => context.chatId === chatId || context.chatId === incoming?.sender);
  }

  /** The core does not wait for this everywhere, nor catch what it throws. */
  private async onIdle(): Promise<void> {
    const { stock, plain } = this.deps;
    const jobs = this.allJobs;
    this.isIdle = true;
    this.waiting.onIdle();
    const steps = [
      ...jobs.map((job) => async () => {
        await this.waiting.release(job, 'dispatcher');
        await job.card.sendMedia({ kind: 'block' }, { force: true });
      }),
      () => this.counted(() => plain.onIdle?.()),
      () => stock.onIdle?.(),
    ];
    for (const result of await Promise.allSettled(steps.map(async (step) => await step()))) {
      if (result.status === 'rejected') this.onFault(result.reason);
    }
    // The typing reaction is removed in the background. Let that call leave, so that it is counted.
    await sleep(0);
    for (const job of jobs) {
      this.guard(() => checkSignals(job));
      await job.signOff();
    }
  }

  /** Runs the plugin's code so that its calls count towards one of the dispatch's jobs. */
  private counted<T>(call: () => T): T {
    const job = this.allJobs.find(({ hasBegun }) => hasBegun) ?? this.job;
    return job.context.counted(call);
  }

  onFault(error: unknown): void {
    this.allJobs[0]?.context.journal.fault(error);
  }

  private guard(step: () => unknown): void {
    try {
      step();
    } catch (error) {
      this.onFault(error);
    }
  }
}

const isSilentByChoice = ({ state, card: { turn } }: Job) =>
  state.result === 'yielded' || turn.choseSilence || turn.chatMessages > 0;

/** Only a run that went through the dispatcher to its end shows which signals the host sends. */
function checkSignals(job: Job): void {
  const { state, signals, card } = job;
  const { turn } = card;
  const isComplete = (state.result ?? (state.reply && 'done')) === 'done' && turn.errors.length === 0;
  if (!job.run || !card.isClosed || state.replyRoute !== 'dispatcher' || !isComplete) return;
  // OpenClaw drops a reply that repeats what the agent has sent with its message tool.
  const mayHaveSent = callsOf(turn).some(({ name }) => name.startsWith('message'));
  if (hasDraft(turn) && !isSilentByChoice(job) && !mayHaveSent) signals.hear('reply-due');
  signals.finish();
}
