// OpenClaw's progress callbacks, each read into an event of the turn, and the bus's streams that say the same.
import type { EventStream, ReplyOption } from '../contract/host-calls';
import { filled, type Fields } from '../contract/values';
import type { TurnEvent } from '../model/turn-state';
import { readCommandOutput, readItem, readPlan, readToolStart } from './events';

const textAs =
  (type: 'draft' | 'reasoning') =>
  (data: Fields): TurnEvent | undefined => {
    const text = filled(data.text);
    return text === undefined ? undefined : { type, text };
  };

export const PROGRESS_CALLBACKS = {
  onAssistantMessageStart: () => ({ type: 'message-start' }),
  onPartialReply: textAs('draft'),
  onReasoningStream: textAs('reasoning'),
  onToolStart: readToolStart,
  onItemEvent: readItem,
  onCommandOutput: readCommandOutput,
  onPlanUpdate: readPlan,
  onCompactionStart: () => ({ type: 'compaction', active: true }),
  onCompactionEnd: () => ({ type: 'compaction', active: false }),
} satisfies Partial<Record<ReplyOption, (data: Fields) => TurnEvent | undefined>>;

export type ProgressCallback = keyof typeof PROGRESS_CALLBACKS;

/** The callback that an event of the bus can stand in for. Which calls may be shown, only a callback can say. */
export function callbackFor(stream: string | undefined, data: Fields): ProgressCallback | undefined {
  switch (stream as EventStream) {
    case 'item':
      return data.kind === 'preamble' ? 'onItemEvent' : undefined;
    case 'plan':
      return 'onPlanUpdate';
    case 'compaction':
      return data.phase === 'start' ? 'onCompactionStart' : 'onCompactionEnd';
    default:
      return undefined;
  }
}
