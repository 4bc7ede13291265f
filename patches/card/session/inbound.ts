// Sees messages and clicks on their way into the plugin: who is asking, whether they must wait, and whether a click may stop a run.
import type { InboundHandler, ReplyParams, StockReply } from '../contract/host-types';
import { readStopClick, stopValue } from '../host/clicks';
import { readMessage, watchQueue, type InboundMessage } from '../host/messages';
import type { Interceptor } from '../host/shapes';
import type { SampleClicks } from './sample-click';

/** How long OpenClaw's word on a stop waits for the run to end. */
const STOP_WAIT_MS = 30_000;

/** The Stop button of one run. */
export interface StopTicket {
  value: object;
  /** Only while it is does a click get through. */
  setRunning(isRunning: boolean): void;
}

/** A message on its way through the plugin. */
export interface Incoming extends InboundMessage {
  /** What has taken it over, and is to hear how it fares in the queue. */
  interceptor?: Interceptor;
}

interface Stoppable {
  asker: string;
  onEnded?: () => void;
}

export class Inbound {
  private readonly hooks = process.getBuiltinModule('node:async_hooks');
  private readonly incoming = new this.hooks.AsyncLocalStorage<Incoming>();
  private readonly stopping = new this.hooks.AsyncLocalStorage<string>();
  private readonly running = new Map<string | undefined, Stoppable>();
  /** Whether `clicks` has taken its place. Without that a button could stop a later run, so there is none. */
  seesClicks = false;
  sampleClicks?: SampleClicks;

  /** The message that is being dispatched. */
  get message(): Incoming | undefined {
    return this.incoming.getStore();
  }

  /** Takes the place of `handleFeishuMessage`. */
  messages(handle: InboundHandler): InboundHandler {
    return (params) => {
      const message: Incoming = readMessage(params);
      const watched = watchQueue(params, (signal) => message.interceptor?.onQueue?.(signal));
      return this.incoming.run(message, handle, watched);
    };
  }

  /** Takes the place of `handleFeishuCardAction`, which would answer another person's click in English, and obey a late one. */
  clicks(handle: InboundHandler): InboundHandler {
    return async (params) => {
      const click = readStopClick(params);
      if (!click) return this.sampleClicks?.take(params) ?? handle(params);
      const { ticket = '', person } = click;
      const run = this.running.get(ticket);
      return run && run.asker === person ? this.stopping.run(ticket, handle, params) : undefined;
    };
  }

  ticketFor(params: ReplyParams, asker: string): StopTicket | undefined {
    if (!this.seesClicks) return undefined;
    const id = crypto.randomUUID();
    const run: Stoppable = { asker };
    return {
      value: stopValue(params, asker, id),
      setRunning: (isRunning) => {
        if (isRunning) this.running.set(id, run);
        else if (this.running.delete(id)) run.onEnded?.();
      },
    };
  }

  /** For the dispatch of a click on Stop. The run's card says that it has stopped, so OpenClaw need not. */
  quietStop(stock: StockReply): Interceptor | undefined {
    const ticket = this.stopping.getStore();
    if (ticket === undefined || !stock.isInterceptable) return undefined;
    return {
      options: ({ replyOptions }) => replyOptions,
      hooks: () => ({
        onReplyStart: () => undefined,
        deliver: async (payload, info) =>
          (await this.hasEnded(ticket)) ? { visibleReplySent: true } : stock.deliver(payload, info),
      }),
      ensureVisible: (warn) => Promise.resolve(this.running.has(ticket) && warn()),
    };
  }

  private hasEnded(ticket: string): Promise<boolean> {
    const run = this.running.get(ticket);
    return new Promise((resolve) => {
      if (!run) return resolve(true);
      const timer = setTimeout(resolve, STOP_WAIT_MS, false);
      const earlier = run.onEnded;
      run.onEnded = () => (clearTimeout(timer), earlier?.(), resolve(true));
    });
  }
}
