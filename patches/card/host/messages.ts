// An inbound message as the plugin's `handleFeishuMessage` gets it, and what OpenClaw's queue then does with it.
import { fields, filled, parseJson } from '../contract/values';

/**
 * `deferred`: it waits in OpenClaw's queue. `begin` and `end`: its own turn there.
 * `left`: it waits no longer, because its turn has begun, or it was steered into another run, or dropped.
 */
export type QueueSignal = 'deferred' | 'begin' | 'end' | 'left';

export interface InboundMessage {
  /** An open id. */
  sender?: string;
  isCommand: boolean;
  /** Whether `watchQueue` will tell if it has to wait. Where not, OpenClaw holds its dispatch instead. */
  reportsQueue: boolean;
}

const COMMAND = /^(?:\s|@_\w+)*\//;
const LIFECYCLE_SIGNALS = { onDeferred: 'deferred', onAdopted: 'left', onAbandoned: 'left' } as const;

export function readMessage(params: unknown): InboundMessage {
  const { event, turnAdoptionLifecycle } = fields(params);
  const { sender, message } = fields(event);
  const { text } = fields(parseJson(filled(fields(message).content) ?? ''));
  return {
    sender: filled(fields(fields(sender).sender_id).open_id),
    isCommand: COMMAND.test(filled(text) ?? ''),
    reportsQueue: turnAdoptionLifecycle !== undefined,
  };
}

/** The same parameters, with `listener` told of what the plugin's own lifecycle hears. `listener` must not throw. */
export function watchQueue(params: unknown, listener: (signal: QueueSignal) => void): unknown {
  const lifecycle = fields(fields(params).turnAdoptionLifecycle);
  const watched = Object.entries(LIFECYCLE_SIGNALS).flatMap(([name, signal]) => {
    const theirs = lifecycle[name];
    if (typeof theirs !== 'function') return [];
    const both = (...args: unknown[]): unknown => {
      listener(signal);
      return Reflect.apply(theirs, lifecycle, args);
    };
    return [[name, both] as const];
  });
  if (watched.length === 0) return params;
  return { ...fields(params), turnAdoptionLifecycle: { ...lifecycle, ...Object.fromEntries(watched) } };
}
