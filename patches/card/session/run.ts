// Reads one run of an agent, from OpenClaw's callbacks and its event bus, into events for the job and its card.
import type { AgentEvent } from '../contract/host-types';
import { fields, filled, type Fields } from '../contract/values';
import { callbackFor, PROGRESS_CALLBACKS, type ProgressCallback } from '../host/callbacks';
import { ChatMessageWatch } from '../host/chat-messages';
import { callId, isHidden, readApproval, readLifecycle, readModel, readRetry } from '../host/events';
import { readToolEnd, readToolStart, type ApprovalReport, type ToolEnd } from '../host/events';
import type { TurnSignals } from '../host/signals';
import { SpawnWatch, type Spawned } from '../host/spawns';
import type { JobEvent } from '../model/job-state';
import type { EventOf, TurnEvent } from '../model/turn-state';

/** How many are kept of the calls that are hidden, not yet announced, or not yet ended. */
const KEPT = 256;

type ToolStart = EventOf<'tool-start'>;

export interface RunOutput {
  update(event: JobEvent): void;
  /** Something that the agent has said or begun. */
  progress(event: TurnEvent): void;
  /** A detail that opens no new card. */
  show(event: TurnEvent): void;
  isShown(callId: string): boolean;
  /** `missed` are the child's events from before its id was known. */
  spawn(child: Spawned, missed: AgentEvent[]): void;
  call(event: ToolStart | ToolEnd): void;
  approval(report: ApprovalReport): void;
}

function keep<T>(list: T[], item: T): void {
  if (list.push(item) > KEPT) list.shift();
}

export class Run {
  id?: string;
  /** The core gates its callbacks in a muted chat, but not its bus. So where there are callbacks, one must come first. */
  private isAudible: boolean;
  /** What the bus has said of calls that no callback has announced yet. */
  private early: { event: ToolStart | ToolEnd; draft?: string }[] = [];
  private draftOnBus?: string;
  private readonly hiddenIds: string[] = [];
  /** Wrappers that have made a call. It is reported by itself, so their own end says nothing. */
  private readonly usedWrappers: unknown[] = [];
  private readonly chatMessages: ChatMessageWatch;
  private readonly spawns = new SpawnWatch((child, missed) => {
    if (this.isAudible) this.output.spawn(child, missed);
  });

  /** `signals` are for a run with callbacks. A background task and a resumed agent have only the bus. */
  constructor(
    private readonly output: RunOutput,
    chatIds: readonly string[],
    private readonly signals?: TurnSignals,
  ) {
    this.isAudible = !signals;
    this.chatMessages = new ChatMessageWatch(chatIds);
  }

  onCallback(callback: ProgressCallback, data: Fields): void {
    const id = callId(data);
    if (id !== undefined && this.hiddenIds.includes(id)) return;
    if (isHidden(data)) {
      // A hidden `command` item may be only the twin of a call that is shown.
      if (id !== undefined && data.kind !== 'command') keep(this.hiddenIds, id);
      return;
    }
    const event = PROGRESS_CALLBACKS[callback](data);
    if (event) this.onProgress(event);
  }

  onProgress(event: TurnEvent): void {
    this.isAudible = true;
    if (event.type === 'tool-start') this.announce(event);
    else if (!this.endsUsedWrapper(event)) this.output.progress(event);
  }

  /** Any event of the bus, of this run or another. */
  onBusEvent(event: AgentEvent): void {
    const { runId, stream } = event;
    if (runId !== this.id) {
      if (stream === 'tool' || stream === 'lifecycle') this.spawns.overhear(event);
      return;
    }
    const data = fields(event.data);
    this.output.update({ type: 'activity' });
    if (stream === 'lifecycle') this.onLifecycle(data);
    const approval = (stream === 'lifecycle' || stream === 'approval') && readApproval(data);
    if (approval && this.isAudible) this.output.approval(approval);
    if (stream === 'run_status') this.show(readRetry(data));
    if (stream === 'assistant') this.draftOnBus = filled(data.text);
    if (stream === 'tool') this.onTool(data);

    this.signals?.hearEvent(event);
    // The bus stands in for a callback that this host has never called.
    const callback = callbackFor(stream, data);
    if (callback && this.isAudible && this.signals?.host.hasHeard(callback) === false)
      this.onCallback(callback, data);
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
    if (twin?.draft) this.output.progress({ type: 'draft', text: twin.draft });
    const known = this.early.filter(({ event }) => event.id === id);
    this.early = this.early.filter(({ event }) => event.id !== id);
    this.output.progress({ ...start, id });
    for (const { event } of known) this.show(event);
  }

  private endsUsedWrapper(event: TurnEvent): boolean {
    return event.type === 'tool-end' && this.usedWrappers.includes(event.id);
  }

  private show(event: TurnEvent | undefined): void {
    if (event && !this.endsUsedWrapper(event)) this.output.show(event);
  }

  private onLifecycle(data: Fields): void {
    const change = readLifecycle(data);
    this.show(change?.type === 'run-start' ? { type: 'retry' } : readModel(data));
    if (change) this.output.update(change);
  }

  private onTool(data: Fields): void {
    const start = readToolStart(data);
    const end = readToolEnd(data);
    this.spawns.hear(data);
    if (start && data.parentToolCallId) keep(this.usedWrappers, data.parentToolCallId);
    const event = start ?? end;
    if (event) this.output.call(event);
    if (!event || isHidden(data)) return;
    this.show(this.chatMessages.read(event));
    if (start && !this.signals) return this.onProgress(start);
    // Where there are callbacks, they say which calls may be shown, and the bus only adds to what they say.
    const isAnnounced = event.id === undefined ? !start : this.output.isShown(event.id);
    if (!this.signals || isAnnounced) this.show(event);
    else if (event.id !== undefined) keep(this.early, { event, draft: this.draftOnBus });
  }
}
