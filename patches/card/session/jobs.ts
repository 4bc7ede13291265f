// The jobs under way. Only this file knows how OpenClaw ties sessions, runs and its own messages to a request.
import type { AgentEvent, PluginRuntime, ReplyPayload } from '../contract/host-types';
import { now } from '../contract/clock';
import { fields } from '../contract/values';
import { readAcceptance } from '../host/approvals';
import { readLifecycle } from '../host/events';
import { Outbound, type Recipient, type ReplyTaker } from '../host/outbound';
import { ABANDON_MS, awaitsOutboundReply, awaitsTasks, isRunning } from '../model/job-state';
import type { JobContext } from './context';
import { Job, type JobTracker } from './job';
import { deliverReply } from './replies';

/** How the id begins of a run in which an agent hears from background tasks. Their run ids follow. */
const REPORT_RUN = 'announce:';

const isIn = ({ context }: Job, to: Recipient) =>
  context.accountId === to.accountId &&
  context.chatIds.includes(to.id) &&
  (to.threadId === undefined || to.threadId === context.threadId);

export class JobRegistry implements JobTracker, ReplyTaker {
  onChange?: () => void;
  private readonly jobs = new Set<Job>();
  /** For a job that is starting: the run that its session began last. */
  private readonly latestRuns = new WeakMap<Job, string>();
  /** The runs under way in the sessions that have a job, whichever channel they belong to. */
  private readonly liveRuns = new Map<string, { sessionKey: string; startedAt: number }>();
  private readonly outbound = new Outbound(this);
  private bus?: PluginRuntime['events'];
  private unsubscribe?: () => void;

  create(context: JobContext, runtime: PluginRuntime): Job {
    this.bus = runtime.events;
    this.outbound.intercept(runtime).catch((error: unknown) => context.journal.fault(error));
    return new Job(context, this);
  }

  track(job: Job): void {
    if (job.state.phase === 'ended') this.jobs.delete(job);
    else this.jobs.add(job);
    if (this.jobs.size > 0) {
      this.unsubscribe ??= this.bus?.onAgentEvent?.((event) => this.onBusEvent(event));
    } else {
      this.unsubscribe?.();
      this.unsubscribe = undefined;
      this.liveRuns.clear();
    }
    this.onChange?.();
  }

  find(test: (job: Job) => boolean): Job | undefined {
    return [...this.jobs].find(test);
  }

  /** The job that is at work in the same chat and session, into which OpenClaw may steer this one's message. */
  runningBeside(job: Job): Job | undefined {
    const { sessionKey, chatId } = job.context;
    return this.inSession(sessionKey).find(
      (other) => other !== job && other.context.chatId === chatId && other.state.phase === 'working',
    );
  }

  /** `reply` is OpenClaw's to this person's `/approve`. Returns the jobs that now show the decision. */
  recordDecision(reply: string, person?: string): Job[] {
    const accepted = readAcceptance(reply);
    if (!accepted) return [];
    const showing: Job[] = [];
    for (const job of this.jobs)
      if (job.approvals.decided(accepted.id, accepted.decision, person)) showing.push(job);
    return showing;
  }

  /** Whether another job holds this one's session, which runs one thing at a time. */
  isSessionBusy(job: Job): boolean {
    const holds = ({ state }: Job) => isRunning(state) || (state.phase === 'finishing' && state.owner);
    return this.inSession(job.context.sessionKey).some((other) => other !== job && holds(other));
  }

  /** OpenClaw waits for the session to be free, and for every background task that any of its jobs has started. */
  holdsBackResume({ context: { sessionKey } }: Job): boolean {
    const runs = [...this.liveRuns.values()].filter(({ startedAt }) => now() - startedAt < ABANDON_MS);
    return (
      runs.some((run) => run.sessionKey === sessionKey) ||
      [...this.jobs].some(({ context, state }) => context.task?.requester === sessionKey && isRunning(state))
    );
  }

  /**
   * Whose run a callback is about once the dispatch of `own` is idle. OpenClaw then lends its callbacks to any queued
   * message, of any channel. Where it merges several into one run, the last of them gets the card.
   */
  afterDispatch(own: Job, startedRunId?: string): Job | undefined {
    const hasItsTurn = ({ state }: Job) => state.owner === 'queue' && state.phase !== 'queued';
    const admitted = this.inSession(own.context.sessionKey).findLast(hasItsTurn);
    // A dispatcher can fall idle while its own run goes on.
    if (admitted || !own.run || own.state.replyRoute !== 'dispatcher' || own.state.result) return admitted;
    if (startedRunId === undefined || startedRunId === own.run.id) return own;
    own.update({ type: 'run-end', result: 'done' });
    return undefined;
  }

  /** For a host that does not tell a run's id to its reply. */
  latestRunOf(job: Job): string | undefined {
    return this.latestRuns.get(job);
  }

  expectsReply(): boolean {
    return [...this.jobs].some(({ state }) => awaitsOutboundReply(state));
  }

  /** Such a message names no run. So it is taken only in the moments after one, and only where no other job could be meant. */
  takeReply(to: Recipient, payload: ReplyPayload): Promise<string> | undefined {
    const [job, another] = [...this.jobs].filter((job) => awaitsOutboundReply(job.state) && isIn(job, to));
    if (!job || another) return undefined;
    // OpenClaw takes a send with no id for one that failed, though the card may only be waiting for Feishu.
    return deliverReply(job, payload, { kind: 'final' }).then(
      () => job.card.messageId ?? crypto.randomUUID(),
    );
  }

  async takeQuestion(to: Recipient): Promise<string | undefined> {
    const job = this.find((each) => each.questions.isAboutToAsk && isIn(each, to));
    return (await job?.questions.ask()) ? (job?.card.messageId ?? crypto.randomUUID()) : undefined;
  }

  private inSession(sessionKey: string | undefined): Job[] {
    return sessionKey === undefined
      ? []
      : [...this.jobs].filter(({ context }) => context.sessionKey === sessionKey);
  }

  private onBusEvent(event: AgentEvent): void {
    const { runId = '', sessionKey, stream, data } = event;
    const change = stream === 'lifecycle' ? readLifecycle(fields(data))?.type : undefined;
    const inSession = change === 'run-start' ? this.inSession(sessionKey) : [];
    if (change === 'run-end') this.liveRuns.delete(runId);
    if (sessionKey && inSession.length > 0) this.liveRuns.set(runId, { sessionKey, startedAt: now() });
    for (const job of [...this.jobs]) {
      try {
        if (inSession.includes(job) && runId !== job.run?.id) this.onSessionRun(job, runId, inSession);
        job.run?.onBusEvent(event);
      } catch (error) {
        job.context.journal.fault(error);
      }
    }
  }

  private onSessionRun(job: Job, runId: string, inSession: Job[]): void {
    const { phase, owner } = job.state;
    const reportingTo = ({ state }: Job) =>
      state.tasks.map(({ id }) => id).filter((id) => runId.includes(id));
    // A run for the tasks of several jobs would show one person's work to another.
    const isOnlyOne = inSession.every((other) => (other === job) === reportingTo(other).length > 0);
    if (isOnlyOne && awaitsTasks(job.state)) return job.resumeRun(runId, reportingTo(job));
    if (phase !== 'starting' || runId.startsWith(REPORT_RUN)) return;
    // The callbacks of a queued message's run may belong to another channel, and never come here.
    if (owner === 'queue') job.startRun(runId);
    else this.latestRuns.set(job, runId);
  }
}
