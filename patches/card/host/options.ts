// The reply options that OpenClaw gets from us: the plugin's, with our callbacks in place of those that write to its card.
import type { ReplyOption } from '../contract/host-calls';
import type { ReplyOptions } from '../contract/host-types';
import { fields, filled, type Fields } from '../contract/values';
import type { ProgressCallback } from './callbacks';
import type { QueueSignal } from './receipt';

export interface RunListener {
  onModel(selection: Fields): void;
  onStart(runId: string | undefined): void;
  onProgress(callback: ProgressCallback, data: Fields): void;
  onOutcome(outcome: 'done' | 'failed'): void;
  onQueue(signal: QueueSignal): void;
  /** One of the above has thrown. */
  onFault(error: unknown): void;
}

const call = (callback: unknown, args: unknown[]): unknown =>
  typeof callback === 'function' ? Reflect.apply(callback, undefined, args) : undefined;

/**
 * OpenClaw runs all the queued messages of a session with the callbacks of just one of them. These alone stay with
 * their own message. `listener` must not throw.
 */
export const queueCorrelations = (listener: (signal: QueueSignal) => void): object[] => [
  {
    begin() {
      listener('begin');
      return () => listener('end');
    },
  },
];

/** Has one of the plugin's dispatchers note the model, which it names in the footer and in a `responsePrefix`. */
export const selectModel = (options: ReplyOptions, selection: Fields): unknown =>
  call(options.onModelSelected, [selection]);

/** `plain` are the plugin's options with streaming off, so a callback that they lack is one that writes to its card. */
export function replyOptions(stock: ReplyOptions, plain: ReplyOptions, listener: RunListener): ReplyOptions {
  const kept = Object.fromEntries(
    Object.entries(stock).filter(([name, value]) => typeof value !== 'function' || plain[name]),
  );
  /** Like the plugin's own callbacks, ours say that they have delivered nothing. */
  const guarded = (ours: (given: unknown) => void) => (given: unknown) => {
    try {
      ours(given);
    } catch (error) {
      listener.onFault(error);
    }
    return false;
  };
  const progress = (name: ProgressCallback) => guarded((data) => listener.onProgress(name, fields(data)));
  /** Ours, and then the plugin's own if it has one. OpenClaw gets the plugin's result. */
  const beside =
    (name: ReplyOption, ours: (given: unknown) => void) =>
    (...args: unknown[]) => {
      guarded(ours)(args[0]);
      return call(kept[name], args);
    };

  const ours: Record<ReplyOption, unknown> = {
    suppressDefaultToolProgressMessages: true,
    allowToolLifecycleWhenProgressHidden: true,
    suppressToolProgressMessages: true,
    preserveProgressCallbackStartOrder: true,
    // The card types the answer out anyway, and blocks would give it cut, trimmed and with repeats left out.
    disableBlockStreaming: true,
    queuedDeliveryCorrelations: queueCorrelations((signal) =>
      guarded(() => listener.onQueue(signal))(undefined),
    ),
    onModelSelected: beside('onModelSelected', (selection) => listener.onModel(fields(selection))),
    onPreparedAgentRunStart: beside('onPreparedAgentRunStart', (start) =>
      listener.onStart(filled(fields(start).runId)),
    ),
    onAgentRunStart: beside('onAgentRunStart', (id) => listener.onStart(filled(id))),
    onAgentRunTerminalOutcome: beside('onAgentRunTerminalOutcome', (how) =>
      listener.onOutcome(how === 'failed' ? 'failed' : 'done'),
    ),
    onAssistantMessageStart: progress('onAssistantMessageStart'),
    onPartialReply: progress('onPartialReply'),
    onReasoningStream: stock.onReasoningStream ? progress('onReasoningStream') : undefined,
    onToolStart: progress('onToolStart'),
    onItemEvent: progress('onItemEvent'),
    onCommandOutput: progress('onCommandOutput'),
    onPlanUpdate: progress('onPlanUpdate'),
    onCompactionStart: progress('onCompactionStart'),
    onCompactionEnd: progress('onCompactionEnd'),
  };
  return { ...kept, ...ours };
}
