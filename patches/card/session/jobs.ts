// The jobs under way. Only this file knows how OpenClaw ties sessions, runs and its own messages to a request.
import type { AgentEvent, PluginRuntime, ReplyPayload } from '../contract/host-types';
import { fields } from '../contract/values';
import { Outbound, type Recipient, type ReplyTaker } from '../host/outbound';
import { awaitsTasks, isRunning } from '../model/job-state';
import type { JobContext } from './context';
import { Job, type JobTracker } from './job';
import { deliverReply } from './replies';

export class JobRegistry implements JobTracker, ReplyTaker {
  private readonly jobs = new Set<Job>();
  /** For a job that is starting: the run that its session began last. */
  private readonly latestRuns = new WeakMap<Job, string>();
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
    }
  }

  /** Whether another job holds this one's session, which runs one thing at a time. */
  isSessionBusy(job: Job): boolean {
    const holds = ({ state }: Job) => isRunning(state) || (state.phase === 'finishing' && state.owner);
    return this.inSession(job.context.sessionKey).some((other) => other !== job && holds(other));
  }

  /** The queued job whose turn it is. Where OpenClaw merges messages into one run, that is the last of them. */
  admittedFromQueue(sessionKey: string | undefined): Job | undefined {
    return this.inSession(sessionKey).findLast(
      ({ state }) => state.owner === 'queue' && state.phase !== 'queued',
    );
  }

  /** For a host that does not tell a run's id to its reply. */
  latestRunOf(job: Job): string | undefined {
    return this.latestRuns.get(job);
  }

  expectsReply(): boolean {
    return [...this.jobs].some(awaitsOutbound);
  }

  /** Such a message names no run. So it is taken only in the moments after one, and only where no other job could be meant. */
  takeReply(to: Recipient, payload: ReplyPayload): Promise<string> | undefined {
    const isMeant = ({ context }: Job) =>
      context.accountId === to.accountId && context.chatIds.includes(to.id);
    const [job, another] = [...this.jobs].filter((job) => awaitsOutbound(job) && isMeant(job));
    if (!job || another) return undefined;
    // OpenClaw takes a send with no id for one that failed, though the card may only be waiting for Feishu.
    return deliverReply(job, payload, { kind: 'final' }).then(
      () => job.card.messageId ?? crypto.randomUUID(),
    );
  }

  private inSession(sessionKey: string | undefined): Job[] {
    return sessionKey === undefined
      ? []
      : [...this.jobs].filter(({ context }) => context.sessionKey === sessionKey);
  }

  private onBusEvent(event: AgentEvent): void {
    const { runId, sessionKey, stream, data } = event;
    const isStart = stream === 'lifecycle' && fields(data).phase === 'start';
    for (const job of [...this.jobs]) {
      try {
        const isSessionsNext = isStart && sessionKey !== undefined && sessionKey === job.context.sessionKey;
        if (isSessionsNext && runId && runId !== job.run?.id) this.onSessionRun(job, runId);
        job.run?.onBusEvent(event);
      } catch (error) {
        job.context.journal.fault(error);
      }
    }
  }

  private onSessionRun(job: Job, runId: string): void {
    const { phase, owner, tasks } = job.state;
    // The run in which an agent hears from its background tasks has their run ids in its own.
    const reporting = tasks.map(({ id }) => id).filter((id) => runId.includes(id));
    const replyRoute = this.outbound.isIntercepted && !job.context.task ? 'outbound' : 'none';
    if (awaitsTasks(job.state) && reporting.length > 0) job.resumeRun(runId, reporting, replyRoute);
    // The callbacks of a queued message's run may belong to another channel, and never come here.
    else if (phase === 'starting' && owner === 'queue') job.startRun(runId);
    else if (phase === 'starting') this.latestRuns.set(job, runId);
  }
}

const awaitsOutbound = ({ state }: Job) => state.phase === 'finishing' && state.replyRoute === 'outbound';
