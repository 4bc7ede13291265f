// The two shapes of the plugin's dispatcher, each read into a StockReply and put together again around ours.
import type { DeliveryFunction } from '../contract/host-calls';
import type { PluginRuntime, ReplyOptions, ReplyParams, StockReply } from '../contract/host-types';
import type { Seam } from '../contract/seam';
import { fields, type Fields } from '../contract/values';
import type { QueueSignal } from './receipt';

type Factory = Seam['createFeishuReplyDispatcher'];

/** What stands between the core and one of the plugin's dispatchers. */
export interface Interceptor {
  options(stock: StockReply): ReplyOptions;
  hooks(): Pick<StockReply, 'deliver' | 'onReplyStart' | 'onIdle' | 'onCleanup' | 'onSkip'>;
  ensureVisible(warn: () => unknown): Promise<unknown>;
  /** Never throws. */
  onQueue?(signal: QueueSignal): void;
}

export interface Shape {
  /** Whether the plugin itself stops streaming for hooks that rewrite messages. */
  checksHooks: boolean;
  /** Makes a dispatcher that the core never sees. */
  read(params: ReplyParams): StockReply;
  /** Makes the dispatcher for the core. Where `engage` gives nothing, it is the plugin's own, untouched. */
  build(params: ReplyParams, engage: (stock: StockReply) => Interceptor | undefined): unknown;
}

type Deliver = StockReply['deliver'];

/** Ours, as each of the plugin's delivery functions is called. */
const AS_DELIVERY = {
  deliver: (ours) => ours,
  deliverPrepared: (ours) => (plan, info) => ours(fields(fields(plan).payload), info),
} satisfies Record<DeliveryFunction, (ours: Deliver) => Deliver>;

/** With `durable`, OpenClaw sends replies by itself. */
const deliveriesOf = (delivery: Fields) =>
  Object.keys(delivery).filter(
    (name) =>
      (name === 'durable' && delivery[name]) ||
      (name.startsWith('deliver') && typeof delivery[name] === 'function'),
  );

function asStock(hooks: Fields, delivery: Fields, replyOptions: unknown): StockReply {
  const names = deliveriesOf(delivery);
  return {
    ...hooks,
    deliver: delivery.deliver as Deliver,
    replyOptions: fields(replyOptions),
    isInterceptable: names.includes('deliver') && names.every((name) => name in AS_DELIVERY),
  };
}

/** Ours in the place of each delivery function that the plugin has. */
function intercepted(delivery: Fields, ours: Deliver): Fields {
  const names = deliveriesOf(delivery) as DeliveryFunction[];
  return { ...delivery, ...Object.fromEntries(names.map((name) => [name, AS_DELIVERY[name](ours)])) };
}

function withFallback(made: Fields, reply: Interceptor): Fields {
  const warn = made.ensureNoVisibleReplyFallback;
  if (typeof warn !== 'function') return made;
  const ensureNoVisibleReplyFallback = (...args: unknown[]) =>
    reply.ensureVisible(() => Reflect.apply(warn, made, args));
  return { ...made, ensureNoVisibleReplyFallback };
}

/** From 2026.9 on the plugin returns its hooks, and the core makes the dispatcher. */
function planShape(factory: Factory): Shape {
  const stockOf = ({ dispatcherOptions, delivery, replyOptions }: Fields) =>
    asStock(fields(dispatcherOptions), fields(delivery), replyOptions);
  return {
    checksHooks: true,
    read: (params) => stockOf(fields(factory(params))),
    build(params, engage) {
      const made = fields(factory(params));
      const stock = stockOf(made);
      const reply = engage(stock);
      if (!reply) return made;
      const { deliver, ...hooks } = reply.hooks();
      return {
        ...withFallback(made, reply),
        dispatcherOptions: { ...fields(made.dispatcherOptions), ...hooks },
        delivery: intercepted(fields(made.delivery), deliver),
        replyOptions: reply.options(stock),
      };
    },
  };
}

const MAKER = 'createReplyDispatcherWithTyping';

/**
 * Earlier builds hand their hooks straight to the core's maker of dispatchers. Taking them there, and not at
 * `sendFinalReply`, leaves the core's queue, its counts and its before-deliver chain ahead of us.
 */
function dispatcherShape(factory: Factory, runtime: () => PluginRuntime): Shape {
  /** Runs the factory, which is synchronous, with a stand-in for the maker. No other code can see the swap. */
  function capture(params: ReplyParams): { made: Fields; hooks: Fields } {
    const makers = fields(runtime().channel?.reply);
    const maker = makers[MAKER];
    let hooks: Fields = {};
    makers[MAKER] = (given: Fields) => ((hooks = given), { replyOptions: {} });
    try {
      const made = fields(factory(params));
      return { made, hooks };
    } finally {
      makers[MAKER] = maker;
    }
  }
  return {
    checksHooks: false,
    read(params) {
      const { made, hooks } = capture(params);
      return asStock(hooks, hooks, made.replyOptions);
    },
    build(params, engage) {
      const { made, hooks } = capture(params);
      const stock = asStock(hooks, hooks, made.replyOptions);
      const reply = engage(stock);
      if (!reply) return factory(params);
      const options = reply.options(stock);
      const make = fields(runtime().channel?.reply)[MAKER] as (hooks: Fields) => Fields;
      const { deliver, ...ours } = reply.hooks();
      const { dispatcher, markDispatchIdle, replyOptions } = make({
        ...intercepted(hooks, deliver),
        ...ours,
      });
      return {
        ...withFallback(made, reply),
        dispatcher,
        markDispatchIdle,
        replyOptions: { ...(replyOptions as ReplyOptions), ...options },
      };
    },
  };
}

export const shapeOf = (factory: Factory, runtime: () => PluginRuntime): Shape =>
  String(factory).includes(MAKER) ? dispatcherShape(factory, runtime) : planShape(factory);
