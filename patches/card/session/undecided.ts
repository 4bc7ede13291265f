// A dispatcher must be handed over at once, but on later hosts the gate's verdict comes afterwards.
import type { ReplyOptions, StockReply } from '../contract/host-types';
import { fields } from '../contract/values';
import type { QueueSignal } from '../host/receipt';
import { queueCorrelations } from '../host/options';
import type { Interceptor } from '../host/shapes';

/** Our options make the core report tools where it would not have, so the plugin must not hear of them. */
const OURS_ALONE = ['onToolStart'];

/** Holds back what the core says until the verdict, then gives all of it, in order, to our reply or to the plugin. */
export class Undecided implements Interceptor {
  private isOurs?: boolean;
  private readonly held: (() => void)[] = [];

  /** `verdict` never rejects. */
  constructor(
    private readonly ours: Interceptor,
    private readonly stock: StockReply,
    verdict: Promise<boolean>,
    private readonly onFault: (error: unknown) => void,
  ) {
    void verdict.then((isOurs) => {
      this.isOurs = isOurs;
      for (const call of this.held.splice(0)) call();
    });
  }

  options(stock: StockReply): ReplyOptions {
    const options = this.ours.options(stock);
    const theirs = Object.entries(stock.replyOptions).filter(([name]) => !OURS_ALONE.includes(name));
    return {
      ...options,
      ...this.switched(options, Object.fromEntries(theirs)),
      queuedDeliveryCorrelations: queueCorrelations((signal) => this.onQueue(signal)),
    };
  }

  onQueue(signal: QueueSignal): void {
    void this.decided((isOurs) => isOurs && this.ours.onQueue?.(signal));
  }

  hooks(): ReturnType<Interceptor['hooks']> {
    const { deliver, ...others } = this.ours.hooks();
    return {
      ...this.switched(others, this.stock),
      deliver: (payload, info) =>
        this.decided((isOurs) => (isOurs ? deliver : this.stock.deliver)(payload, info)),
    };
  }

  ensureVisible(warn: () => unknown): Promise<unknown> {
    return this.decided((isOurs) => (isOurs ? this.ours.ensureVisible(warn) : warn()));
  }

  /** The core does not wait for every callback, so none of these may reject. */
  private switched(ours: object, theirs: object): Record<string, (...args: unknown[]) => unknown> {
    const names = Object.keys(ours).filter((name) => typeof fields(ours)[name] === 'function');
    const either =
      (name: string) =>
      (...args: unknown[]) =>
        this.decided((isOurs) => {
          const callback = fields(isOurs ? ours : theirs)[name];
          return typeof callback === 'function'
            ? (Reflect.apply(callback, undefined, args) as unknown)
            : false;
        }).catch(this.onFault);
    return Object.fromEntries(names.map((name) => [name, either(name)]));
  }

  /** Once there is a verdict, `call` runs before this returns. */
  private decided(call: (isOurs: boolean) => unknown): Promise<unknown> {
    const now = async () => await call(this.isOurs === true);
    return this.isOurs === undefined ? new Promise((resolve) => this.held.push(() => resolve(now()))) : now();
  }
}
