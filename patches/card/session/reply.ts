// Stands between OpenClaw's core and the plugin for one inbound message, whatever the shape of the dispatcher.
import { callbackFor, PROGRESS_CALLBACKS, type ProgressCallback } from '../host/callbacks';
import { callId, isHidden } from '../host/events';
import { replyOptions } from '../host/options';
import { SessionRuns } from '../host/session-runs';
import type { TurnSignals } from '../host/signals';
import type { Spawned } from '../host/spawns';
import type {
  AgentEvent,
  DeliveryInfo,
  EventBus,
  ReplyOptions,
  ReplyPayload,
  StockReply,
} from '../contract/host-types';
import { Undelivered } from '../feishu/outbox';
import { sortPayload, type Sorted } from '../host/deliveries';
import { Run, type RunSetting } from './run';
import { sleep } from '../feishu/refusals';
import type { Interceptor } from '../host/shapes';
import type { StopTicket } from './inbound';
import { maskReply } from '../model/disclosure';
import { callsOf, hasDraft, type TurnEvent, type Usage } from '../model/turn-state';
import type { JobContext } from './context';
import { fields, type Fields } from '../contract/values';

export interface ReplySetting {
  /** The plugin's dispatcher as configured: for commands, approvals, media, voice and buttons. */
  stock: StockReply;
  /** The same with streaming off: for the typing reaction, and for text when cards fail. It opens no card. */
  plain: StockReply;
  context: JobContext;
  /** A context with its own count of calls, for a run that outlasts the dispatch. */
  contextFor(task?: Spawned): JobContext;
  bus?: EventBus;
  sessionKey?: string;
  signals: TurnSignals;
  /** Whether the card opens with the run, or waits until there is something to show. */
  opensAtOnce(): boolean;
  /** A Stop button for one run, where there is to be one. */
  stopTicket(): StopTicket | undefined;
  /** Where the footer shows it. Never rejects. */
  readUsage?: () => Promise<Usage>;
  /** Runs the plugin's code so that its calls count towards this turn. */
  counted<T>(call: () => T): T;
}

const UNSEEN = { visibleReplySent: false };
const KEPT_HIDDEN = 256;

export class Reply implements Interceptor {
  private run?: Run;
  private isFollowUp = false;
  private isIdle = false;
  private model?: string;
  private hiddenIds: string[] = [];
  private readonly sessionRuns: SessionRuns;

  constructor(private readonly setting: ReplySetting) {
    this.sessionRuns = new SessionRuns(setting.bus, setting.sessionKey);
  }

  options(stock: StockReply): ReplyOptions {
    const { plain, signals, context } = this.setting;
    return replyOptions(stock.replyOptions, plain.replyOptions, {
      onModel: (model) => {
        signals.hear('onModelSelected');
        this.watchForRun();
        this.model = model;
        this.showModel();
      },
      onStart: (id) => {
        if (id) signals.hear('onAgentRunStart');
        this.start(id);
      },
      onProgress: (callback, data) => {
        signals.hear(callback);
        this.progress(callback, data);
      },
      onOutcome: (outcome) => this.run?.report(outcome),
      onFault: (error) => context.journal.fault(error),
    });
  }

  /** The plugin's dispatcher hooks, with ours in place. */
  hooks(): ReturnType<Interceptor['hooks']> {
    const { stock, plain } = this.setting;
    return {
      deliver: (payload, info) => this.deliver(payload, info),
      onReplyStart: () => {
        this.guard(() => this.watchForRun());
        return this.setting.counted(() => plain.onReplyStart?.());
      },
      onCleanup: () => this.setting.counted(() => plain.onCleanup?.()),
      onIdle: () => this.idle(),
      onSkip: (payload, info) => {
        if (info.kind === 'final' && info.reason === 'silent') this.guard(() => this.silence());
        return stock.onSkip?.(payload, info);
      },
    };
  }

  /** The plugin warns the chat when a turn showed nothing, and does not know of our card. */
  async ensureVisible(warn: () => unknown): Promise<unknown> {
    await this.run?.end();
    // Unpatched, commentary would have been streamed, and have counted as a reply.
    return this.run?.card.hasSpoken || this.run?.isSilentByChoice ? false : warn();
  }

  private watchForRun(): void {
    if (!this.run && !this.isIdle) this.sessionRuns.watch();
  }

  private start(given: string | undefined): void {
    const { context, bus, signals } = this.setting;
    const { latestId } = this.sessionRuns;
    const id = given ?? latestId;
    if (latestId) signals.hear('lifecycle');
    this.sessionRuns.release();
    if (this.run && !this.run.card.isClosed && !this.isFollowUp) return this.run.follow(id);
    // A queued message runs after its dispatch is over. Only the bus will tell when that run ends.
    this.isFollowUp = this.isIdle;
    this.run = undefined;
    if (this.isFollowUp && !bus) return;
    this.run = this.isFollowUp
      ? this.detached('follow-up')
      : this.newRun(context, 'reply', () => void this.report());
    this.run.follow(id);
    this.showModel();
    if (this.setting.opensAtOnce() && !this.isFollowUp) this.run.card.open();
  }

  private showModel(): void {
    this.run?.card.apply({ type: 'usage', usage: { model: this.model } });
  }

  private newRun(context: JobContext, role: RunSetting['role'], onClosed: () => void): Run {
    const onSpawn = (child: Spawned, missed: AgentEvent[]) => {
      const task = this.detached('task', child);
      task.follow(child.runId);
      task.card.open();
      for (const event of missed) task.hear(event);
    };
    const stop = role === 'task' ? undefined : this.setting.stopTicket();
    const look = { ...context.look, stop: stop?.value };
    const onEvent = role === 'task' ? undefined : (event: AgentEvent) => this.hearBus(event);
    const { bus } = this.setting;
    return new Run({ context: { ...context, look }, bus, role, stop, onEvent, onSpawn, onClosed });
  }

  private detached(role: RunSetting['role'], task?: Spawned): Run {
    const context = this.setting.contextFor(task);
    const run: Run = this.newRun(context, role, () => void run.card.signOff());
    return run;
  }

  /** The bus stands in for a callback that this host has never called. It knows nothing of muted chats. */
  private hearBus(event: AgentEvent): void {
    const { signals } = this.setting;
    const data = fields(event.data);
    const callback = callbackFor(event.stream, data);
    signals.hearEvent(event);
    if (callback && this.run?.isAudible && !signals.host.hasHeard(callback)) this.progress(callback, data);
  }

  private progress(callback: ProgressCallback, data: Fields): void {
    const id = callId(data);
    if (id !== undefined && this.hiddenIds.includes(id)) return;
    if (isHidden(data)) {
      // A hidden `command` item may be only the twin of a call that is shown.
      if (id !== undefined && data.kind !== 'command')
        this.hiddenIds = [...this.hiddenIds.slice(-KEPT_HIDDEN), id];
      return;
    }
    const event: TurnEvent | undefined = PROGRESS_CALLBACKS[callback](data);
    if (!event || (this.isFollowUp && event.type === 'draft')) return;
    // A slash command can compact a session with no run.
    if (!this.run && !this.isIdle && event.type !== 'compaction') this.start(undefined);
    this.run?.feed(event);
  }

  private silence(): void {
    this.run?.card.apply({ type: 'silence' });
    this.run?.report('done');
  }

  private async deliver(payload: ReplyPayload, info: DeliveryInfo): Promise<unknown> {
    const { stock, plain, context } = this.setting;
    const { run } = this;
    if (!run) return this.setting.counted(() => stock.deliver(payload, info));
    if (info.kind !== 'tool') this.setting.signals.hear('deliver');

    let sorted: Sorted;
    try {
      sorted = sortPayload(payload, info.kind);
      await this.show(run, sorted, info);
    } catch (error) {
      if (error instanceof Undelivered) throw error;
      context.journal.fault(error);
      const as: DeliveryInfo = info.kind === 'block' ? { ...info, kind: 'final' } : info;
      const result = await this.setting.counted(() =>
        plain.deliver(withoutCredentials(payload, context), as),
      );
      if (info.kind === 'final') await run.card.abandon(payload.text ?? '');
      return result;
    }
    if (sorted.as === 'stock') return run.card.handOn(withoutCredentials(payload, context), info);
    if (sorted.as === 'progress') return UNSEEN;
    if (sorted.as === 'reply' && sorted.media) run.card.holdMedia(sorted.media);
    await run.card.sendMedia(info);
    const id = sorted.as === 'reply' ? run.card.messageId : undefined;
    return { visibleReplySent: true, content: payload.text, ...(id && { messageIds: [id] }) };
  }

  private async show(run: Run, sorted: Sorted, { kind }: DeliveryInfo): Promise<void> {
    const { queue, outbox, credentials } = this.setting.context;
    switch (sorted.as) {
      case 'progress':
        return run.feed(sorted.event);
      case 'notice':
        return queue.enqueue(() => outbox.sendText(maskReply(sorted.text, credentials)), sorted.text.length);
      case 'stock':
        return sorted.carriesReply ? run.conclude({ type: 'sent-elsewhere' }) : undefined;
      case 'reply':
        if (kind !== 'final' && !run.card.isClosed) return run.feed(sorted.event);
        // After an error the session still holds the figures of an earlier turn.
        if (this.setting.readUsage && sorted.event.type === 'answer')
          run.card.apply({ type: 'usage', usage: await this.setting.readUsage() });
        return run.conclude(sorted.event);
    }
  }

  /** The core does not wait for this everywhere, nor catch what it throws. */
  private async idle(): Promise<void> {
    const { stock, plain, context } = this.setting;
    this.isIdle = true;
    this.sessionRuns.release();
    const steps = [
      async () => {
        if (!this.isFollowUp) await this.run?.idle();
        await this.run?.card.sendMedia({ kind: 'block' }, { force: true });
      },
      () => this.setting.counted(() => plain.onIdle?.()),
      () => stock.onIdle?.(),
    ];
    for (const result of await Promise.allSettled(steps.map(async (step) => await step()))) {
      if (result.status === 'rejected') context.journal.fault(result.reason);
    }
    // The typing reaction is removed in the background. Let that call leave, so that it is counted.
    await sleep(0);
    if (this.run?.card.isClosed) await this.report();
  }

  private async report(): Promise<void> {
    const { run } = this;
    if (!run || !this.isIdle || this.isFollowUp) return;
    this.guard(() => this.checkSignals(run));
    await run.card.signOff();
  }

  private checkSignals({ isComplete, isSilentByChoice, card: { turn } }: Run): void {
    const { signals } = this.setting;
    if (!isComplete) return;
    // OpenClaw drops a reply that repeats what the agent has sent with its message tool.
    const mayHaveSent = callsOf(turn).some(({ name }) => name.startsWith('message'));
    if (hasDraft(turn) && !isSilentByChoice && !mayHaveSent) signals.hear('reply-due');
    signals.finish();
  }

  private guard(step: () => void): void {
    try {
      step();
    } catch (error) {
      this.setting.context.journal.fault(error);
    }
  }
}

/** The same object where nothing is masked, since OpenClaw keeps facts about a reply by its identity. */
function withoutCredentials(payload: ReplyPayload, { credentials }: JobContext): ReplyPayload {
  const text = typeof payload.text === 'string' ? maskReply(payload.text, credentials) : payload.text;
  return text === payload.text ? payload : { ...payload, text };
}
