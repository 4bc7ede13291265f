// One job: keeps its state, shows its runs and its background tasks on one card, and closes that card in time.
import { now } from '../contract/clock';
import type { AgentEvent } from '../contract/host-types';
import { Undelivered } from '../feishu/outbox';
import { TurnSignals } from '../host/signals';
import type { Spawned } from '../host/spawns';
import { answerParts } from '../model/disclosure';
import { advanceJob, awaitsTasks, outcomeOf, patienceMs, startJob } from '../model/job-state';
import type { JobEvent, JobState, Owner } from '../model/job-state';
import { pendingOf, type Request } from '../model/requests';
import { callsOf, repliesOf, resumeTurn, startTurn, type TaskRow, type TurnEvent } from '../model/turn-state';
import { JobApprovals } from './approvals';
import type { JobContext } from './context';
import { JobQuestions } from './questions';
import { Run, type RunOutput } from './run';
import { TurnCard } from './turn-card';

/** Each refresh of the clock is a metered call, so it comes as seldom as keeps the clock within a minute. */
const TICK_MS = 55_000;

/** What a job needs of the registry. */
export interface JobTracker {
  /** The job's state has changed. */
  track(job: Job): void;
  /** Whether OpenClaw has a reason to put off starting this job's agent again. */
  holdsBackResume(job: Job): boolean;
}

export class Job {
  card: TurnCard;
  state: JobState;
  /** The latest run. */
  run?: Run;
  readonly signals: TurnSignals;
  readonly approvals = new JobApprovals(this);
  readonly questions = new JobQuestions(this);
  /** Whoever sent its message, and whoever OpenClaw has steered into it since. */
  readonly askers = new Set<string>();
  /** Whether it has a run or a card. Until then its message may be a command, which is the plugin's business. */
  hasBegun = false;
  /** The card closed while the run may go on. Its next sign of life opens another. */
  private mayResume = false;
  private timer?: ReturnType<typeof setTimeout>;
  /** The background tasks that are rows of this job's card. */
  private readonly tasks = new Set<Job>();

  /** While a background task has a `parent`, it is a row of that job's card, and has none of its own. */
  constructor(
    readonly context: JobContext,
    private readonly tracker: JobTracker,
    private parent?: Job,
  ) {
    this.state = startJob(now(), context.task ? undefined : 'dispatcher');
    if (context.look.asker) this.askers.add(context.look.asker);
    this.signals = new TurnSignals(context.hostSignals);
    this.card = new TurnCard(
      context,
      startTurn(now(), context.secrets, context.credentials),
      Boolean(context.task),
    );
  }

  update(event: JobEvent): void {
    this.state = advanceJob(this.state, event, now());
    if (event.type === 'activity') return;
    const { phase } = this.state;
    const standby = phase === 'queued' || phase === 'handed-over' ? phase : undefined;
    if (standby !== this.card.turn.standby) this.card.apply({ type: 'standby', standby });
    if (phase === 'ended') this.approvals.close();
    this.tracker.track(this);
    this.schedule();
  }

  openCard(): void {
    this.hasBegun = true;
    this.card.open();
  }

  /** The job whose card the chat sees. */
  get shownOn(): Job {
    return this.parent?.shownOn ?? this;
  }

  showRequest(request: Request): void {
    this.card.apply({ type: 'request', request });
    this.parent?.showRequest(request);
    if (this.state.phase !== 'ended') this.tracker.track(this);
  }

  /** A card in another chat, which shows one of this job's requests and nothing else. */
  openCopy(context: JobContext, request: Request): Job {
    const copy = new Job(context, this.tracker);
    copy.update({ type: 'run-start' });
    copy.showRequest(request);
    copy.openCard();
    return copy;
  }

  /** Ends a job that no run will end. Never rejects. */
  finish(): Promise<void> {
    this.update({ type: 'run-end', result: 'done' });
    return this.settle();
  }

  /** A run that reports through callbacks has started, or started again. */
  startRun(id: string | undefined): void {
    this.run ??= new Run(this.output, this.context.chatIds, this.signals);
    this.run.id = id ?? this.run.id;
    this.hasBegun = true;
    this.update({ type: 'run-start' });
  }

  /** OpenClaw has started the agent again, to hear from these tasks. */
  resumeRun(id: string, tasks: string[]): void {
    this.followOnBus(id, { type: 'run-resume', tasks });
    // No callback will tell if the chat has been muted since the hand-over.
    void this.guard(async () => {
      if (await this.context.isMuted()) await this.endWithTasks();
    });
  }

  progress(event: TurnEvent): void {
    if (this.mayResume) {
      this.reopen();
      this.update({ type: 'run-start' });
    }
    this.update({ type: 'activity' });
    this.show(event);
  }

  /** Closes the card on a reply that OpenClaw has delivered. Rejects if it could not be sent. */
  async conclude(last: TurnEvent): Promise<void> {
    if (this.mayResume) this.reopen();
    this.update({ type: 'reply', reply: last.type === 'answer' ? 'answer' : 'other', isLast: true });
    await this.close(last);
  }

  /** OpenClaw is through with the message. Never rejects. */
  release(owner: Owner): Promise<void> {
    return this.guard(async () => {
      if (this.state.owner !== owner) return;
      this.update({ type: 'released', owner });
      const isAnswered = repliesOf(this.card.turn).length > 0 && this.state.replyRoute === 'dispatcher';
      if (isAnswered || patienceMs(this.state, this.card.turn) === 0) await this.settle();
    });
  }

  /** Waits no longer for the latest run: hands over to the background tasks, or ends. Never rejects. */
  settle(): Promise<void> {
    return this.guard(async () => {
      this.update({ type: 'settle' });
      if (this.state.phase !== 'ended' || !this.hasBegun) return;
      this.mayResume ||= !this.card.isClosed && this.isCutShort;
      if (this.parent) return this.endAsRow(this.parent);
      if (this.card.isClosed) return this.card.settled().then(() => this.signOff());
      // A reply that has not come to the card has gone as OpenClaw's own message.
      await this.close(this.state.replyRoute === 'dispatcher' ? undefined : { type: 'sent-elsewhere' });
    });
  }

  /** Notifies the chat and logs the calls, if the job is over. Never rejects. */
  async signOff(): Promise<void> {
    if (this.hasBegun && this.card.isClosed && !this.state.owner) await this.card.signOff([...this.askers]);
  }

  private readonly output: RunOutput = {
    update: (event) => this.update(event),
    progress: (event) => this.progress(event),
    show: (event) => this.show(event),
    isShown: (id) => this.card.turn.recentIds.includes(id),
    spawn: (child, missed) => this.addTask(child, missed),
    call: (event) => [this.approvals, this.questions].forEach((each) => each.onCall(event)),
    approval: (report) => void this.guard(() => this.approvals.onReport(report)),
  };

  /** The run has not reported its end. A draft stays where it is, to be finished there. */
  private get isCutShort(): boolean {
    const { result, reply } = this.state;
    return !result && !reply && answerParts(this.card.turn).join('') === '';
  }

  private show(event: TurnEvent): void {
    this.card.apply(event);
    if (event.type === 'tool-start' || event.type === 'tool-end') this.parent?.showRow(this);
  }

  private followOnBus(id: string, start: JobEvent): Run {
    this.run = new Run(this.output, this.context.chatIds);
    this.run.id = id;
    this.hasBegun = true;
    this.update(start);
    return this.run;
  }

  private addTask(child: Spawned, missed: AgentEvent[]): void {
    const task = new Job(this.context.forTask(child), this.tracker, this);
    this.tasks.add(task);
    const run = task.followOnBus(child.runId, { type: 'run-start' });
    this.update({ type: 'task-start', id: child.runId });
    this.showRow(task);
    for (const event of missed) run.onBusEvent(event);
  }

  private showRow({ context, card: { turn }, state }: Job): void {
    if (!context.task) return;
    const call = callsOf(turn).findLast(({ endedAt }) => endedAt === undefined);
    const outcome = state.phase === 'ended' ? outcomeOf(state, turn) : undefined;
    const task: TaskRow = {
      id: context.task.id,
      name: context.task.name,
      outcome,
      call: call && { name: call.name, target: call.target },
    };
    this.card.apply({ type: 'task', task });
  }

  private endAsRow(parent: Job): void {
    this.releaseTasks();
    parent.tasks.delete(this);
    parent.showRow(this);
    if (this.context.task) parent.update({ type: 'task-end', id: this.context.task.id });
  }

  /** A task that outlives this job's card gets one of its own. */
  private releaseTasks(): void {
    for (const task of [...this.tasks]) {
      if (task.state.result && !awaitsTasks(task.state)) {
        void task.settle();
      } else {
        task.parent = undefined;
        task.openCard();
      }
    }
    this.tasks.clear();
  }

  /** No task gets a card of its own. */
  private async endWithTasks(): Promise<void> {
    await Promise.all([...this.tasks].map((task) => task.endWithTasks()));
    await this.settle();
  }

  private reopen(): void {
    this.mayResume = false;
    this.card = new TurnCard(this.context, resumeTurn(this.card.turn, now()));
  }

  private async close(last?: TurnEvent): Promise<void> {
    this.releaseTasks();
    try {
      await this.card.close((turn) => outcomeOf(this.state, turn), last);
    } finally {
      void this.signOff();
    }
  }

  /** A card shows its clock from the first call on, while the agent is at work. */
  private clockAgeMs(): number {
    const { callCount, clock, requests } = this.card.turn;
    return callCount > 0 && this.state.phase === 'working' && pendingOf(requests).length === 0
      ? now() - clock
      : 0;
  }

  private patienceLeftMs(): number {
    return this.state.activeAt + patienceMs(this.state, this.card.turn) - now();
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (this.state.phase === 'ended') return;
    const [leftMs, tickMs] = [this.patienceLeftMs(), TICK_MS - this.clockAgeMs()];
    this.timer = setTimeout(() => void this.guard(() => this.wake()), Math.max(0, Math.min(leftMs, tickMs)));
    if (leftMs > tickMs) this.timer.unref();
  }

  private async wake(): Promise<void> {
    if (this.state.phase === 'handed-over' && this.tracker.holdsBackResume(this))
      this.update({ type: 'activity' });
    if (this.patienceLeftMs() <= 0) return this.settle();
    if (this.clockAgeMs() >= TICK_MS) this.card.apply({ type: 'tick' });
    this.schedule();
  }

  /** An unhandled rejection would end the whole gateway. */
  async guard(step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      if (!(error instanceof Undelivered)) this.context.journal.fault(error);
    }
  }
}
