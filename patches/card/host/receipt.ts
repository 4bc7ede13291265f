// From 2026.9 a message stays on disk until OpenClaw adopts it, and comes again if it is abandoned or left too long.
import { fields, type Fields } from '../contract/values';

/**
 * `deferred`: it waits in OpenClaw's queue. `begin` and `end`: its own turn there.
 * `left`: it waits no longer, because its turn has begun, or it was steered into another run, or dropped.
 */
export type QueueSignal = 'deferred' | 'begin' | 'end' | 'left';

/** OpenClaw gives up on a message after five minutes with no word of it. */
const HEARTBEAT_MS = 60_000;

/** Stands between OpenClaw and the plugin's `turnAdoptionLifecycle`. With none, it does nothing. */
export class Receipt {
  /** Its sender has stopped it, so it must not come again. */
  isCancelled = false;
  private readonly lifecycle: Fields;
  private isWithOpenClaw = false;
  private wasHeld = false;

  /** `listener` must not throw. */
  constructor(
    private readonly params: unknown,
    private readonly listener: (signal: QueueSignal) => void,
  ) {
    this.lifecycle = fields(fields(params).turnAdoptionLifecycle);
  }

  /** Whether OpenClaw will say if the message has to wait. Where not, it holds the dispatch instead. */
  get reportsQueue(): boolean {
    return 'onAdopted' in this.lifecycle;
  }

  /** The parameters to give the plugin. */
  watched(): Fields {
    const hear = (signal: QueueSignal, name: () => string) => () => {
      this.isWithOpenClaw = true;
      this.listener(signal);
      return this.call(name());
    };
    const turnAdoptionLifecycle = {
      ...this.lifecycle,
      onDeferred: hear('deferred', () => 'onDeferred'),
      onAdopted: hear('left', () => 'onAdopted'),
      onAbandoned: hear('left', () => (this.isCancelled ? 'onAdopted' : 'onAbandoned')),
    };
    return { ...fields(this.params), ...(this.reportsQueue && { turnAdoptionLifecycle }) };
  }

  /** The message waits with us until `waiting` settles. `onAbort` hears if the gateway or the channel stops. */
  async hold<T>(waiting: Promise<T>, onAbort: () => void): Promise<T> {
    const { abortSignal } = this;
    this.wasHeld = true;
    this.call('onDeferred');
    const heartbeat = setInterval(() => this.call('onDeferredHeartbeat'), HEARTBEAT_MS);
    abortSignal?.addEventListener('abort', onAbort);
    if (abortSignal?.aborted) onAbort();
    try {
      return await waiting;
    } finally {
      clearInterval(heartbeat);
      abortSignal?.removeEventListener('abort', onAbort);
    }
  }

  /** Its dispatch is over. The plugin takes a deferred message for OpenClaw's, though OpenClaw may not have kept it. */
  async settle({ hasRun }: { hasRun: boolean }): Promise<void> {
    if (!this.wasHeld || this.isWithOpenClaw) return;
    if (!hasRun && !this.isCancelled) return void (await this.call('onAbandoned'));
    this.call('onAdoptionFinalizing');
    await this.call('onAdopted');
  }

  private get abortSignal(): AbortSignal | undefined {
    return this.lifecycle.abortSignal as AbortSignal | undefined;
  }

  private call(name: string): unknown {
    const callback = this.lifecycle[name];
    return typeof callback === 'function' ? Reflect.apply(callback, this.lifecycle, []) : undefined;
  }
}
