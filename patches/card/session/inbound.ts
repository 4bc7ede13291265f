// Stands in front of the plugin's handlers, and takes each message and click to where it belongs.
import type { InboundHandler, StockReply } from '../contract/host-types';
import type { Seam } from '../contract/seam';
import { fields } from '../contract/values';
import { readClick } from '../host/clicks';
import { interceptTurn, type InboundTurn } from '../host/inbound-turn';
import { IngressLanes } from '../host/ingress-lanes';
import { kindOf } from '../host/messages';
import { PluginQueue } from '../host/plugin-queue';
import type { Interceptor } from '../host/shapes';
import { openQuestions, withTyped } from '../model/answers';
import { isRunning } from '../model/job-state';
import { ChatQueue } from './chat-queue';
import { Clicks, type Clicked } from './clicks';
import { commandReplies } from './command-replies';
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

  /** For the dispatch of a command whose effect a card shows. */
  commandReplies(stock: StockReply): Interceptor | undefined {
    return this.incoming && stock.isInterceptable
      ? commandReplies(this.incoming, stock, this.jobs)
      : undefined;
  }

  private async receive(params: unknown, clicked?: Clicked): Promise<unknown> {
    const incoming = new Incoming(params, clicked);
    const { receipt, message } = incoming;
    const watched = receipt.watched();
    // The plugin's own broadcast makes a turn for each agent out of one message.
    const isBroadcast =
      message.chatId !== undefined && message.chatId in fields(fields(watched.cfg).broadcast);
    const given = isBroadcast ? watched : interceptTurn(watched, (turn) => this.onTurn(incoming, turn));
    return this.current.run(incoming, () => this.handleMessage?.(given));
  }

  private async onTurn(incoming: Incoming, turn: InboundTurn): Promise<unknown> {
    const { clicked, receipt } = incoming;
    await incoming.gate;
    if (!clicked && !incoming.dispatch && !this.queue.isInUse(incoming.chat)) return turn.run();
    Object.assign(incoming, { text: turn.text, sessionKey: turn.sessionKey, kind: kindOf(turn, this.seam) });
    if (clicked && !reaches(clicked, turn)) return this.skip(incoming, turn);
    if (incoming.kind === 'prompt' && turn.mayCommand) turn.markAsCommand();
    const asking = clicked ? undefined : this.jobAsking(incoming, turn);
    if (asking || clicked?.action === 'select') {
      const reply = asking
        ? asking.requests.answer(incoming.sender ?? '', (open) => withTyped(open, turn.text))
        : turn.text;
      if (reply === undefined) return this.skip(incoming, turn);
      incoming.kind = 'answer';
      turn.sayOnly(reply);
    }
    try {
      const place = this.queue.enter(incoming);
      this.makeWay(incoming, turn);
      if (place !== true && !(await this.wait(incoming, place))) return await this.skip(incoming, turn);
      incoming.dispatch?.onSent();
      const result = await turn.run();
      await receipt.settle();
      return result;
    } finally {
      await incoming.dispatch?.end();
      this.queue.leave(incoming);
      if (asking) void asking.guard(() => asking.requests.confirmAnswer());
    }
  }

  /** The job whose question this message answers. */
  private jobAsking({ kind, sender = '', message }: Incoming, turn: InboundTurn): Job | undefined {
    if (kind !== 'text' || !turn.isOnlyText) return undefined;
    return this.jobs.find(
      ({ context, askers, requests }) =>
        context.chatId === message.chatId &&
        context.sessionKey === turn.sessionKey &&
        askers.has(sender) &&
        openQuestions(requests.questions?.questions ?? []).length > 0,
    );
  }

  /** The message has its place in our queue, so the chat's next one may come. */
  private makeWay({ message, clicked, kind }: Incoming, turn: InboundTurn): void {
    turn.detachHistory({ isRead: kind === 'text' || kind === 'command' });
    this.pluginQueue.release();
    if (!clicked) this.lanes.release(message.accountId, message.chatId ?? '');
  }

  private async wait(incoming: Incoming, place: Promise<boolean>): Promise<boolean> {
    const { receipt } = incoming;
    const giveUp = () => this.queue.leave(incoming);
    receipt.abortSignal?.addEventListener('abort', giveUp);
    if (receipt.abortSignal?.aborted) giveUp();
    const goes = await receipt.hold(place);
    receipt.abortSignal?.removeEventListener('abort', giveUp);
    return goes;
  }

  private async skip(incoming: Incoming, turn: InboundTurn): Promise<unknown> {
    const result = await turn.skip();
    await incoming.dispatch?.end();
    await incoming.receipt.settle();
    return result;
  }
}

/** The job may have moved on since the click, which must then not stop or start another. An approval has its own id. */
function reaches({ job, action }: Clicked, { sessionKey }: InboundTurn): boolean {
  if (action === 'decide') return true;
  const isStillWanted = action === 'stop' ? isRunning(job.state) : job.requests.questions !== undefined;
  return isStillWanted && sessionKey === job.context.sessionKey;
}
