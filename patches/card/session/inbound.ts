// Stands in front of the plugin's handlers, and takes each message and click to where it belongs.
import type { InboundHandler, StockReply } from '../contract/host-types';
import type { Seam } from '../contract/seam';
import { describeFault } from '../feishu/journal';
import { readClick } from '../host/clicks';
import { interceptTurn, type InboundTurn } from '../host/inbound-turn';
import { IngressLanes } from '../host/ingress-lanes';
import { kindOf } from '../host/messages';
import { PluginQueue } from '../host/plugin-queue';
import type { Interceptor } from '../host/shapes';
import { openQuestions, withTyped } from '../model/answers';
import { isRunning } from '../model/job-state';
import { ChatQueue } from './chat-queue';
import { clickReplies } from './click-replies';
import { Clicks, type Clicked } from './clicks';
import { Incoming } from './incoming';
import type { Job } from './job';
import type { JobRegistry } from './jobs';
import type { SampleClicks } from './sample-click';

export class Inbound {
  readonly pluginQueue = new PluginQueue();
  readonly lanes = new IngressLanes();
  private readonly queue = new ChatQueue();
  private readonly current = new (process.getBuiltinModule('node:async_hooks').AsyncLocalStorage<Incoming>)();
  private handleMessage?: InboundHandler;
  private seesClicks = false;

  constructor(
    private readonly seam: Seam,
    private readonly jobs: JobRegistry,
    private readonly sampleClicks: SampleClicks,
  ) {
    jobs.onChange = () => this.queue.advance();
  }

  /** The message that is being dispatched. */
  get incoming(): Incoming | undefined {
    return this.current.getStore();
  }

  /** Without both handlers a button would be dead. */
  get takesClicks(): boolean {
    return this.seesClicks && this.handleMessage !== undefined;
  }

  /** Takes the place of `handleFeishuMessage`. */
  messages(handle: InboundHandler): InboundHandler {
    this.handleMessage = handle;
    return (params) => this.receive(params);
  }

  /** Takes the place of `handleFeishuCardAction`. */
  clicks(handle: InboundHandler): InboundHandler {
    const clicks = new Clicks(this.jobs, (params, clicked) => this.receive(params, clicked));
    this.seesClicks = true;
    return (params) => {
      const click = readClick(params);
      return click ? clicks.take(click, params) : (this.sampleClicks.take(params) ?? handle(params));
    };
  }

  /** For the dispatch of a message that stands for a click. */
  clickReplies(stock: StockReply): Interceptor | undefined {
    const { clicked, sender } = this.incoming ?? {};
    return clicked && stock.isInterceptable ? clickReplies(clicked, sender, stock, this.jobs) : undefined;
  }

  private async receive(params: unknown, clicked?: Clicked): Promise<unknown> {
    const incoming = new Incoming(params, clicked);
    const watched = incoming.receipt.watched();
    const onTurn = (turn: InboundTurn) => this.onTurn(incoming, turn);
    const given = incoming.message.isBroadcast ? watched : interceptTurn(watched, onTurn);
    return this.current.run(incoming, () => this.handleMessage?.(given));
  }

  private async onTurn(incoming: Incoming, turn: InboundTurn): Promise<unknown> {
    const { clicked, receipt } = incoming;
    try {
      const goes = await this.awaitTurn(incoming, turn).catch((error: unknown) => {
        console.error(`feishu-patch: internal error, a message skips the queue (${describeFault(error)})`);
        return !clicked;
      });
      if (goes) incoming.dispatch?.waiting.onSent();
      const result = await (goes ? turn.run() : turn.skip());
      await receipt.settle({ hasRun: goes });
      return result;
    } finally {
      await incoming.dispatch?.end();
      this.queue.leave(incoming);
      incoming.answers?.questions.confirmAnswer();
    }
  }

  /** Resolves, when its turn has come, to whether the message is to go on to OpenClaw. */
  private async awaitTurn(incoming: Incoming, turn: InboundTurn): Promise<boolean> {
    const { clicked } = incoming;
    await incoming.gate;
    incoming.read(turn, kindOf(turn, this.seam));
    if (clicked && !reaches(clicked, turn)) return false;
    // A reaction or a menu's command has no place in the plugin's queue either.
    const isOurs = this.pluginQueue.hasMessage && (incoming.dispatch || this.queue.isInUse(incoming.chat));
    if (!clicked && !isOurs) return true;

    if (incoming.kind === 'aside' || incoming.kind === 'approve') turn.markAsCommand();
    if (!this.readAnswer(incoming, turn)) return false;
    const place = this.queue.enter(incoming);
    this.makeWay(incoming, turn);
    return place === true || this.wait(incoming, turn, place);
  }

  /** Words a reply to a question for OpenClaw. False if it leaves other questions open, and is only kept for now. */
  private readAnswer(incoming: Incoming, turn: InboundTurn): boolean {
    const { clicked, sender = '' } = incoming;
    const typedTo = clicked ? undefined : this.jobAsking(incoming, turn);
    if (!typedTo && clicked?.action !== 'select') return true;
    const reply = typedTo
      ? typedTo.questions.answer(sender, (open) => withTyped(open, turn.text))
      : turn.text;
    if (reply === undefined) return false;
    [incoming.kind, incoming.answers] = ['answer', typedTo];
    turn.sayOnly(reply);
    return true;
  }

  private jobAsking({ kind, sender = '', message }: Incoming, turn: InboundTurn): Job | undefined {
    if (kind !== 'text' || !turn.isOnlyText) return undefined;
    return this.jobs.find(
      ({ context, askers, questions }) =>
        context.chatId === message.chatId &&
        context.sessionKey === turn.sessionKey &&
        askers.has(sender) &&
        openQuestions(questions.pending?.questions ?? []).length > 0,
    );
  }

  /** The message has its place in our queue, so the chat's next one may come. */
  private makeWay({ message, receipt, clicked, kind }: Incoming, turn: InboundTurn): void {
    turn.detachHistory({ isRead: kind === 'text' || kind === 'command' });
    if (clicked) return;
    this.pluginQueue.release({ isAwaited: receipt.reportsQueue });
    this.lanes.release(message.accountId, message.chatId ?? '');
  }

  private async wait(incoming: Incoming, turn: InboundTurn, place: Promise<boolean>): Promise<boolean> {
    const goes = await incoming.receipt.hold(place, () => this.queue.leave(incoming));
    turn.sentAt = incoming.sentAt;
    // The chat may have been muted meanwhile, or the card rolled back.
    if (goes) await incoming.askGateAgain?.();
    return goes;
  }
}

/** The job may have moved on since the click, which must then not stop or start another. An approval has its own id. */
function reaches({ job, action }: Clicked, { sessionKey }: InboundTurn): boolean {
  if (action === 'decide') return true;
  const isStillWanted = action === 'stop' ? isRunning(job.state) : job.questions.pending !== undefined;
  return isStillWanted && sessionKey === job.context.sessionKey;
}
