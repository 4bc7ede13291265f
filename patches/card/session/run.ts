// One run of an agent: follows it on the event bus, and decides when its card closes and on what.
import { isHidden, readApproval, readLifecycle, readToolEnd, readToolStart } from '../host/events';
import type { RunState, ToolEnd } from '../host/events';
import { SpawnWatch, type Spawned } from '../host/spawns';
import { now } from '../contract/clock';
import type { AgentEvent, EventBus } from '../contract/host-types';
import { Undelivered } from '../feishu/outbox';
import type { StopTicket } from './inbound';
import type { JobContext } from './context';
import { TurnCard } from './turn-card';
import { answerParts } from '../model/disclosure';
import {
  repliesOf,
  resumeTurn,
  startTurn,
  type EventOf,
  type Outcome,
  type Turn,
  type TurnEvent,
} from '../model/turn-state';
import { fields, filled, type Fields } from '../contract/values';

const HOLD_WINDOW_MS = 8000;
const HOLD_WINDOWS = 3;
/** Each refresh of the clock is a metered call, so it comes as seldom as keeps the clock within a minute. */
const TICK_MS = 55_000;
/** A run that has been silent for this long is taken to be lost. */
const ABANDON_MS = 2 * 3_600_000;
/** How many events are kept that belong to a call not yet announced, or not yet ended. */
const KEPT_EARLY = 200;

type ToolStart = EventOf<'tool-start'>;

export interface RunSetting {
  context: JobContext;
  bus?: EventBus;
  /**
   * `reply`: answers through the dispatcher, which says when it is over.
   * `follow-up`: was queued behind another run. `task`: was spawned. OpenClaw delivers the results of both itself.
   */
  role: 'reply' | 'follow-up' | 'task';
  stop?: StopTicket;
  /** Every event of the run that the bus reports. */
  onEvent?(event: AgentEvent): void;
  onSpawn(child: Spawned, missed: AgentEvent[]): void;
  onClosed(): void;
}

function keep<T>(list: T[], item: T): void {
  if (list.push(item) > KEPT_EARLY) list.shift();
}

export class Run {
  card: TurnCard;
  private state: RunState = 'running';
  private id?: string;
  private isIdle = false;
  /** The card closed while the run may go on. Its next sign of life opens another. */
  private mayResume = false;
  private activeAt = now();
  private hasFinal = false;
  private timer?: ReturnType<typeof setTimeout>;
  private unsubscribe?: () => void;
  /** What the bus has said of calls that no callback has announced yet. */
  private early: { event: ToolStart | ToolEnd; draft?: string }[] = [];
  private draftOnBus?: string;
  /** Wrappers that have made a call. It is reported by itself, so their own end says nothing. */
  private usedWrappers: unknown[] = [];
  private readonly spawns = new SpawnWatch((child, missed) => {
    if (this.isAudible) this.setting.onSpawn(child, missed);
  });
  /** The core gates its callbacks in a muted chat, but not its bus. So one callback must come first. */
  isAudible: boolean;

  constructor(private readonly setting: RunSetting) {
    this.card = new TurnCard(
      setting.context,
      startTurn(now(), setting.context.secrets, setting.context.credentials),
      setting.role === 'task',
    );
    this.isAudible = setting.role === 'task';
  }

  follow(id: string | undefined): void {
    this.id = id ?? this.id;
    this.state = 'running';
    this.arm();
  }

  /** Progress, from one of the core's callbacks. */
  feed(event: TurnEvent): void {
    this.isAudible = true;
    this.activeAt = now();
    this.resume();
    if (this.card.isClosed) return;
    if (event.type === 'tool-start') this.announce(event);
    else this.show(event);
    if (!this.timer) this.arm();
  }

  /** Whether the agent meant to end the turn without a reply. */
  get isSilentByChoice(): boolean {
    return this.state === 'yielded' || this.card.turn.choseSilence;
  }

  /** Whether it has run to its end, and was neither stopped nor failed. */
  get isComplete(): boolean {
    return this.state === 'done' && this.card.turn.errors.length === 0;
  }

  /** How the run ended, or that it has started again. */
  report(state: RunState): void {
    // The core's own report, which comes last, knows only of done and failed.
    const isKnownBetter = this.state === 'stopped' || (this.state === 'yielded' && state === 'done');
    if (isKnownBetter && state !== 'running') return;
    this.state = state;
    this.activeAt = now();
    this.arm();
  }

  /** The dispatcher has nothing more to deliver, for now. */
  idle(): Promise<void> {
    if (!this.isIdle) this.activeAt = now();
    this.isIdle = true;
    if (this.state !== 'running' || repliesOf(this.card.turn).length > 0) return this.end();
    this.arm();
    return Promise.resolve();
  }

  /** Closes on a reply that OpenClaw has delivered. Rejects if it could not be sent. */
  async conclude(last?: TurnEvent): Promise<void> {
    if (this.state === 'running') this.state = 'done';
    this.hasFinal ||= last?.type === 'answer';
    this.resume();
    await this.close(last);
  }

  /** Closes on what there is. Never rejects. */
  async end(): Promise<void> {
    const last: TurnEvent | undefined =
      this.setting.role === 'reply' ? undefined : { type: 'sent-elsewhere' };
    // A card that was abandoned has closed without us.
    this.release();
    try {
      await (this.card.isClosed ? this.card.settled() : this.close(last));
    } catch (error) {
      if (!(error instanceof Undelivered)) this.setting.context.journal.fault(error);
    }
  }

  hear(event: AgentEvent): void {
    const { runId, stream, data } = event;
    if (runId !== this.id) {
      if (stream === 'tool' || stream === 'lifecycle') this.spawns.overhear(event);
      return;
    }
    this.activeAt = now();
    if (stream === 'lifecycle') this.hearLifecycle(fields(data));
    if (stream === 'assistant') this.draftOnBus = filled(fields(data).text);
    if (stream === 'tool') this.hearTool(fields(data));
    this.setting.onEvent?.(event);
  }

  /**
   * Before 2026.9 the Claude CLI back end gives its callback no id, and can call it ahead of the drafts that came
   * before the call. The bus has the id, and the draft as it stood.
   */
  private announce(start: ToolStart): void {
    const twin = start.id
      ? undefined
      : this.early.find(({ event }) => event.type === start.type && event.name === start.name);
    const id = start.id ?? twin?.event.id;
    if (twin?.draft) this.show({ type: 'draft', text: twin.draft });
    const known = this.early.filter(({ event }) => event.id === id);
    this.early = this.early.filter(({ event }) => event.id !== id);
    for (const event of [{ ...start, id }, ...known.map(({ event }) => event)]) this.show(event);
  }

  private show(event: TurnEvent): void {
    if (event.type !== 'tool-end' || !this.usedWrappers.includes(event.id)) this.card.apply(event);
  }

  private hearLifecycle(data: Fields): void {
    const state = readLifecycle(data);
    const event: TurnEvent | undefined = state === 'running' ? { type: 'retry' } : readApproval(data);
    if (event) this.card.apply(event);
    if (state) this.report(state);
    const model = data.phase === 'model' ? filled(data.model) : undefined;
    if (model) this.card.apply({ type: 'usage', usage: { model } });
  }

  private hearTool(data: Fields): void {
    const isTask = this.setting.role === 'task';
    const start = readToolStart(data);
    const end = readToolEnd(data);
    this.spawns.hear(data);
    if (start && data.parentToolCallId) keep(this.usedWrappers, data.parentToolCallId);
    if (isHidden(data)) return;
    if (start && isTask) return this.feed(start);
    const event = start ?? end;
    if (!event) return;
    // In a chat's own run the callbacks say which calls may be shown, and the bus only adds to what they say.
    const isAnnounced = event.id === undefined ? !start : this.card.turn.recentIds.includes(event.id);
    if (isTask || isAnnounced) this.show(event);
    else if (event.id !== undefined) keep(this.early, { event, draft: this.draftOnBus });
  }

  private resume(): void {
    if (!this.mayResume) return;
    this.mayResume = false;
    this.card = new TurnCard(this.setting.context, resumeTurn(this.card.turn, now()));
  }

  private async close(last?: TurnEvent): Promise<void> {
    this.release();
    // A draft stays where it is, to be finished there.
    this.mayResume = this.state === 'running' && answerParts(this.card.turn).join('') === '';
    try {
      await this.card.close((turn) => this.outcome(turn), last);
    } finally {
      this.setting.onClosed();
    }
  }

  private outcome(turn: Turn): Outcome {
    const { errors } = turn;
    // An answer with no error beside it shows that the run recovered.
    if (this.state === 'failed') return this.hasFinal && errors.length === 0 ? 'done' : 'failed';
    if (this.state === 'stopped' || this.state === 'yielded') return this.state;
    if (repliesOf(turn).length > 0) return 'done';
    if (errors.length > 0) return 'failed';
    return this.state === 'done' ? 'done' : 'working';
  }

  /** How long after its last sign of life the card closes. */
  private patienceMs(): number {
    if (this.setting.role === 'reply' && !this.isIdle) return ABANDON_MS;
    // A run that failed may start again on another model.
    if (this.state !== 'running') return this.state === 'failed' && !this.isIdle ? HOLD_WINDOW_MS : 0;
    if (!this.isIdle) return ABANDON_MS;
    return HOLD_WINDOW_MS * (this.card.turn.callCount > 0 ? HOLD_WINDOWS : 1);
  }

  private arm(): void {
    if (this.card.isClosed) return;
    this.setting.stop?.setRunning(this.state === 'running');
    if (this.id !== undefined) {
      this.unsubscribe ??= this.setting.bus?.onAgentEvent((event) => this.guard(() => this.hear(event)));
    }
    clearTimeout(this.timer);
    const leftMs = this.activeAt + this.patienceMs() - now();
    const tickMs = TICK_MS - this.clockAgeMs();
    this.timer = setTimeout(() => this.guard(() => this.wake()), Math.min(leftMs, tickMs));
    if (leftMs > tickMs) this.timer.unref();
  }

  /** A card shows its clock from the first call on. */
  private clockAgeMs(): number {
    const { callCount, clock } = this.card.turn;
    return callCount > 0 ? now() - clock : 0;
  }

  private wake(): void {
    if (now() - this.activeAt >= this.patienceMs()) return void this.end();
    if (this.clockAgeMs() >= TICK_MS) this.card.apply({ type: 'tick' });
    this.arm();
  }

  private release(): void {
    clearTimeout(this.timer);
    this.unsubscribe?.();
    this.timer = this.unsubscribe = undefined;
    this.setting.stop?.setRunning(false);
    this.early = [];
    this.spawns.clear();
  }

  private guard(step: () => void): void {
    try {
      step();
    } catch (error) {
      this.setting.context.journal.fault(error);
    }
  }
}
