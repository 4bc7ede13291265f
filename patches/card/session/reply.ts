// Stands between OpenClaw's core and the plugin for one inbound message, whatever the shape of the dispatcher.
import {
  callId,
  isHidden,
  readApproval,
  readCommandOutput,
  readItem,
  readPlan,
  readToolStart,
} from '../host/events';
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
import type { TurnEvent, Usage } from '../model/turn-state';
import type { Stage } from './stage';
import { fields, filled, type Fields } from '../contract/values';

export interface ReplySetting {
  /** The plugin's dispatcher as configured: for commands, approvals, media, voice and buttons. */
  stock: StockReply;
  /** The same with streaming off: for the typing reaction, and for text when cards fail. It opens no card. */
  plain: StockReply;
  stage: Stage;
  /** A stage with its own count of calls, for a run that outlasts the dispatch. */
  stageFor(task?: Spawned): Stage;
  bus?: EventBus;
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
  /** Media from a block, which waits for the pages of a long answer. */
  private readonly heldMedia: ReplyPayload[] = [];

  constructor(private readonly setting: ReplySetting) {}

  /** The plugin's options, with our callbacks in place of those that write to its card. */
  options({ replyOptions: stock }: StockReply): ReplyOptions {
    const plain = this.setting.plain.replyOptions;
    const kept = Object.entries(stock).filter(([name, value]) => typeof value !== 'function' || plain[name]);
    const on = (read: (data: Fields) => TurnEvent | undefined) =>
      this.guarded((data) => this.progress(fields(data), read));
    const also = (name: string, ours: (...args: unknown[]) => void) => ({
      [name]: (...args: unknown[]) => {
        this.guarded(ours)(...args);
        return call(plain[name] && stock[name], args);
      },
    });
    const text = (type: 'draft' | 'reasoning') =>
      on(({ text }) => (typeof text === 'string' && text ? { type, text } : undefined));
    return {
      ...Object.fromEntries(kept),
      // With the first, tool events come though `verbose` is off. With the second, `verbose` adds no posts.
      suppressDefaultToolProgressMessages: true,
      suppressToolProgressMessages: true,
      preserveProgressCallbackStartOrder: true,
      // The card types the answer out anyway, and blocks would give it cut, trimmed and with repeats left out.
      disableBlockStreaming: true,
      ...also('onModelSelected', (selection) => {
        call(plain.onModelSelected, [selection]);
        this.model = filled(fields(selection).model);
        this.showModel();
      }),
      ...also('onAgentRunStart', (id) => this.start(filled(id))),
      ...also('onAgentRunTerminalOutcome', (how) => this.run?.report(how === 'failed' ? 'failed' : 'done')),
      onAssistantMessageStart: on(() => ({ type: 'message-start' })),
      onPartialReply: text('draft'),
      ...(stock.onReasoningStream !== undefined && { onReasoningStream: text('reasoning') }),
      onToolStart: on(readToolStart),
      onItemEvent: on(readItem),
      onCommandOutput: on(readCommandOutput),
      onPlanUpdate: on(readPlan),
      onApprovalEvent: on(readApproval),
      onCompactionStart: on(() => ({ type: 'compaction', active: true })),
      onCompactionEnd: on(() => ({ type: 'compaction', active: false })),
    };
  }

  /** The plugin's dispatcher hooks, with ours in place. */
  hooks(): ReturnType<Interceptor['hooks']> {
    const { stock, plain } = this.setting;
    return {
      deliver: (payload, info) => this.deliver(payload, info),
      onReplyStart: () => this.setting.counted(() => plain.onReplyStart?.()),
      onCleanup: () => this.setting.counted(() => plain.onCleanup?.()),
      onIdle: () => this.idle(),
      onSkip: (payload, info) => {
        if (info.kind === 'final' && info.reason === 'silent') this.guarded(() => this.silence())();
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

  private start(id: string | undefined): void {
    const { stage, bus } = this.setting;
    if (this.run && !this.run.card.isClosed && !this.isFollowUp) return this.run.follow(id);
    // A queued message runs after its dispatch is over. Only the bus will tell when that run ends.
    this.isFollowUp = this.isIdle;
    this.run = undefined;
    if (this.isFollowUp && !bus) return;
    this.run = this.isFollowUp
      ? this.detached('follow-up')
      : this.newRun(stage, 'reply', () => void this.report());
    this.run.follow(id);
    this.showModel();
    if (this.setting.opensAtOnce() && !this.isFollowUp) this.run.card.open();
  }

  private showModel(): void {
    this.run?.card.apply({ type: 'usage', usage: { model: this.model } });
  }

  private newRun(stage: Stage, role: RunSetting['role'], onClosed: () => void): Run {
    const onSpawn = (child: Spawned, missed: AgentEvent[]) => {
      const task = this.detached('task', child);
      task.follow(child.runId);
      task.card.open();
      for (const event of missed) task.hear(event);
    };
    const stop = role === 'task' ? undefined : this.setting.stopTicket();
    const look = { ...stage.look, stop: stop?.value };
    return new Run({ stage: { ...stage, look }, bus: this.setting.bus, role, stop, onSpawn, onClosed });
  }

  private detached(role: RunSetting['role'], task?: Spawned): Run {
    const stage = this.setting.stageFor(task);
    const run: Run = this.newRun(stage, role, () => void run.card.signOff());
    return run;
  }

  private progress(data: Fields, read: (data: Fields) => TurnEvent | undefined): void {
    const id = callId(data);
    if (id !== undefined && this.hiddenIds.includes(id)) return;
    if (isHidden(data)) {
      // A hidden `command` item may be only the twin of a call that is shown.
      if (id !== undefined && data.kind !== 'command')
        this.hiddenIds = [...this.hiddenIds.slice(-KEPT_HIDDEN), id];
      return;
    }
    const event = read(data);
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
    const { stock, plain, stage } = this.setting;
    const { run } = this;
    const through = (dispatcher: StockReply, what = payload, as = info) =>
      this.setting.counted(() => dispatcher.deliver(what, as));
    if (!run) return through(stock);

    let sorted: Sorted;
    try {
      sorted = sortPayload(payload, info.kind);
      await this.show(run, sorted, info);
    } catch (error) {
      if (error instanceof Undelivered) throw error;
      stage.journal.fault(error);
      const result = await through(plain, payload, info.kind === 'block' ? { ...info, kind: 'final' } : info);
      if (info.kind === 'final') await run.card.abandon(payload.text ?? '');
      return result;
    }
    if (sorted.as === 'stock') return run.card.after(() => through(stock));
    if (sorted.as === 'progress') return UNSEEN;
    if (sorted.as === 'reply' && sorted.media) this.heldMedia.push(sorted.media);
    if (this.heldMedia.length > 0 && (run.card.isClosed || !run.card.isFull)) await this.sendMedia(info);
    const id = sorted.as === 'reply' ? run.card.messageId : undefined;
    return { visibleReplySent: true, content: payload.text, ...(id && { messageIds: [id] }) };
  }

  private async sendMedia(info: DeliveryInfo): Promise<void> {
    for (let media; (media = this.heldMedia.shift());) {
      const payload = media;
      await this.run?.card.after(() => this.setting.counted(() => this.setting.stock.deliver(payload, info)));
    }
  }

  private async show(run: Run, sorted: Sorted, { kind }: DeliveryInfo): Promise<void> {
    const { courier, outbox } = this.setting.stage;
    switch (sorted.as) {
      case 'progress':
        return run.feed(sorted.event);
      case 'notice':
        return courier.owe(() => outbox.sendText(sorted.text), sorted.text.length);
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
    const { stock, plain, stage } = this.setting;
    this.isIdle = true;
    const steps = [
      async () => {
        if (!this.isFollowUp) await this.run?.idle();
        await this.sendMedia({ kind: 'block' });
      },
      () => this.setting.counted(() => plain.onIdle?.()),
      () => stock.onIdle?.(),
    ];
    for (const result of await Promise.allSettled(steps.map(async (step) => await step()))) {
      if (result.status === 'rejected') stage.journal.fault(result.reason);
    }
    // The typing reaction is removed in the background. Let that call leave, so that it is counted.
    await sleep(0);
    if (this.run?.card.isClosed) await this.report();
  }

  private async report(): Promise<void> {
    if (this.isIdle && !this.isFollowUp) await this.run?.card.signOff();
  }

  /** Like the plugin's own callbacks, ours say that they have delivered nothing. */
  private guarded(callback: (...args: unknown[]) => void): (...args: unknown[]) => false {
    return (...args) => {
      try {
        callback(...args);
      } catch (error) {
        this.setting.stage.journal.fault(error);
      }
      return false;
    };
  }
}

const call = (callback: unknown, args: unknown[]): unknown =>
  typeof callback === 'function' ? Reflect.apply(callback, undefined, args) : undefined;
