// Where a job stands: what one agent does for one request, from the message to the last answer. Pure.
import type { Outcome } from '../contract/card-parts';
import { repliesOf, type Turn } from './turn-state';

/** How long a card waits for a reply, or for another try, that nothing has announced. */
const GRACE_MS = 8000;
/** The same, where the dispatcher fell idle amid tool calls. */
const TOOL_GRACE_MS = 3 * GRACE_MS;
/** How long OpenClaw gets to start the agent again, once its last background task has ended. It retries after 30 s and 120 s. */
const RESUME_MS = 180_000;
/** A job that has been silent for this long is taken to be lost. */
export const ABANDON_MS = 2 * 3_600_000;

export type Phase =
  | 'new'
  /** Another job has the session. */
  | 'queued'
  /** OpenClaw has taken the message up, and no run has started yet. */
  | 'starting'
  | 'working'
  /** The run is over, and its reply may still come. */
  | 'finishing'
  /** The agent waits for its background tasks, and will run again. */
  | 'handed-over'
  | 'ended';

export type RunResult = 'done' | 'yielded' | 'failed' | 'stopped' | 'restarted';

/** The part of OpenClaw that has the message, and will say when it is through with it. */
export type Owner = 'dispatcher' | 'queue';

export interface JobState {
  phase: Phase;
  owner?: Owner;
  /** How the latest run's reply comes. `outbound`: as a message of OpenClaw's own to the chat. */
  replyRoute: 'dispatcher' | 'outbound' | 'none';
  /** How the latest run ended. */
  result?: RunResult;
  /** The best that the latest run has delivered as its last word. */
  reply?: 'answer' | 'other';
  /** The background tasks that have not reported to the agent, by run id. */
  tasks: readonly { id: string; isRunning: boolean; isAwaited: boolean }[];
  activeAt: number;
}

export type JobEvent =
  | { type: 'queued'; owner: Owner }
  | { type: 'accepted'; owner: Owner }
  | { type: 'released'; owner: Owner }
  | { type: 'run-start' }
  /** OpenClaw has started the agent again, to hear from these tasks. */
  | { type: 'run-resume'; tasks: readonly string[] }
  /** The model has said its last. OpenClaw may deliver the reply before it reports the run's end. */
  | { type: 'run-finishing' }
  | { type: 'run-end'; result: RunResult }
  | { type: 'task-start' | 'task-end'; id: string }
  /** `isLast`: the card closes on it. */
  | { type: 'reply'; reply: 'answer' | 'other'; isLast: boolean }
  | { type: 'activity' }
  /** Nothing more is to come from the latest run, or nothing has come for too long. */
  | { type: 'settle' };

export const startJob = (at: number, owner?: Owner): JobState => ({
  phase: 'new',
  owner,
  replyRoute: owner ? 'dispatcher' : 'none',
  tasks: [],
  activeAt: at,
});

export const isRunning = ({ phase }: JobState): boolean => phase === 'starting' || phase === 'working';

/** Whether a message that came now would meet this job in OpenClaw. */
export const holdsSession = (job: JobState): boolean =>
  isRunning(job) || (job.owner !== undefined && (job.phase === 'queued' || job.phase === 'finishing'));

/** Whether the agent will run again for this job. */
export const awaitsTasks = ({ result, tasks }: JobState): boolean =>
  (result === undefined || result === 'done' || result === 'yielded') &&
  tasks.some(({ isAwaited }) => isAwaited);

/** A queued run's reply comes after its end is reported, and a resumed run's before. */
export const awaitsOutboundReply = ({ phase, replyRoute, owner, result }: JobState): boolean =>
  phase === 'finishing' && replyRoute === 'outbound' && (owner === 'queue' || !result);

const running = (job: JobState): JobState => ({
  ...job,
  phase: 'working',
  result: undefined,
  reply: undefined,
});

function onRunEnd(job: JobState, result: RunResult): JobState {
  // The core's own report, which comes last, knows only of done and failed.
  if (
    job.result === 'stopped' ||
    job.result === 'restarted' ||
    (job.result === 'yielded' && result === 'done')
  )
    return job;
  const phase = job.phase === 'ended' || job.phase === 'handed-over' ? job.phase : 'finishing';
  if (result !== 'yielded') return { ...job, phase, result };
  // OpenClaw steers the report of a task that ends early into the run itself.
  const hasRunning = job.tasks.some((task) => task.isRunning);
  const tasks = job.tasks.map((task) => ({
    ...task,
    isAwaited: task.isAwaited || task.isRunning || !hasRunning,
  }));
  return { ...job, phase, result, tasks };
}

function onReleased(job: JobState, owner: Owner): JobState {
  if (job.owner !== owner) return job;
  if (owner === 'dispatcher') return { ...job, owner: undefined };
  // The queue lets go only after the run and its delivery.
  const over =
    job.phase === 'working' || job.phase === 'finishing' ? onRunEnd(job, job.result ?? 'done') : job;
  return { ...over, owner: undefined };
}

function step(job: JobState, event: JobEvent): JobState {
  const hasRun = job.phase !== 'new' && job.phase !== 'queued' && job.phase !== 'starting';
  switch (event.type) {
    case 'queued':
      return hasRun ? job : { ...job, phase: 'queued', owner: event.owner };
    case 'accepted':
      if (event.owner === 'queue')
        return { ...job, phase: 'starting', owner: 'queue', replyRoute: 'outbound' };
      return hasRun || job.owner !== 'dispatcher' ? job : { ...job, phase: 'starting' };
    case 'released':
      return onReleased(job, event.owner);
    case 'run-start':
      return running(job);
    case 'run-resume':
      return {
        ...running(job),
        replyRoute: 'outbound',
        tasks: job.tasks.filter(({ id }) => !event.tasks.includes(id)),
      };
    case 'run-finishing':
      return job.phase === 'working' && job.replyRoute === 'outbound' ? { ...job, phase: 'finishing' } : job;
    case 'run-end':
      return onRunEnd(job, event.result);
    case 'task-start':
      return { ...job, tasks: [...job.tasks, { id: event.id, isRunning: true, isAwaited: false }] };
    case 'task-end':
      return {
        ...job,
        tasks: job.tasks.map((task) => (task.id === event.id ? { ...task, isRunning: false } : task)),
      };
    case 'reply': {
      const reply = job.reply === 'answer' ? job.reply : event.reply;
      // The dispatcher hands over any later reply whatever the phase. Other routes are watched only while finishing.
      const phase = event.isLast && job.replyRoute !== 'outbound' ? 'ended' : 'finishing';
      return { ...job, phase, reply, tasks: event.isLast ? [] : job.tasks };
    }
    case 'activity':
      return job;
    case 'settle':
      return { ...job, phase: job.phase === 'finishing' && awaitsTasks(job) ? 'handed-over' : 'ended' };
  }
}

export const advanceJob = (job: JobState, event: JobEvent, at: number): JobState => ({
  ...step(job, event),
  activeAt: at,
});

const allEndedAs = ({ tasks }: Turn, outcome: Outcome) =>
  tasks.length > 0 && tasks.every((task) => task.outcome === outcome);

/** How long after its last event the job settles. */
export function patienceMs(job: JobState, turn: Turn): number {
  const { phase, owner, replyRoute, result, reply } = job;
  if (owner) return ABANDON_MS;
  switch (phase) {
    case 'working':
      // Only the dispatcher can fall idle while its run goes on.
      if (replyRoute !== 'dispatcher') return ABANDON_MS;
      return turn.callCount > 0 ? TOOL_GRACE_MS : GRACE_MS;
    case 'finishing':
      if (replyRoute === 'dispatcher') return 0;
      if (!result) return ABANDON_MS;
      // A run that failed may start again on another model.
      return result === 'failed' && !reply ? GRACE_MS : 0;
    case 'handed-over':
      if (job.tasks.some((task) => task.isAwaited && task.isRunning)) return Infinity;
      return allEndedAs(turn, 'stopped') ? GRACE_MS : RESUME_MS;
    default:
      return 0;
  }
}

/** What the card says when it closes. */
export function outcomeOf({ result, reply }: JobState, turn: Turn): Outcome {
  const { errors } = turn;
  // An answer with no error beside it shows that the run recovered.
  if (result === 'failed') return reply === 'answer' && errors.length === 0 ? 'done' : 'failed';
  if (result === 'stopped') return 'stopped';
  // OpenClaw says nothing where it will resume the run, and otherwise asks the person to try again.
  if (result === 'restarted') return reply ? 'interrupted' : 'resumed';
  if (result === 'yielded')
    return (['stopped', 'failed'] as const).find((how) => allEndedAs(turn, how)) ?? result;
  if (repliesOf(turn).length > 0) return 'done';
  if (errors.length > 0) return 'failed';
  return result === 'done' || reply ? 'done' : 'working';
}
