// When a Feishu client shows each character of an answer, by the rules of "Streaming card updates":
// - A streamed text that begins with the old one is typed on from there, `print_step` characters at a time.
// - What is left of the old one shows at once (`fast`), or is typed first (`delay`).
// - Any other text shows at once.
// The page does not say what closing the stream does to text that is left. Here that shows at once too.
import { places } from './card-json';
import { isFields } from './fields';
import type { Call } from './protocol';
import type { Seen } from './view';

/** Feishu's own, for a card that sets none. */
const DEFAULTS = { print_frequency_ms: 70, print_step: 1 };
/** An element holds the answer if it begins with this much of it. */
const RECOGNISED_CHARS = 8;

export interface Typing {
  /** How many writes changed or repeated the answer while the card streamed. */
  writes: number;
  /** How many of them came while the typewriter still had text to show. */
  earlyWrites: number;
  /** The longest time between two of them while the model wrote. */
  gapMs: number;
  /** From the first character on, the longest time in which none appears although the model has written more. */
  stillMs: number;
  /** The longest time from the model's writing a character to its appearing. */
  lagMs: number;
}

function settingsOf({ history }: Seen) {
  const given: unknown = history[0]?.json.config?.streaming_config;
  const config = isFields(given) ? given : {};
  const read = (name: keyof typeof DEFAULTS) => {
    const value = config[name];
    return isFields(value) && typeof value.default === 'number' ? value.default : DEFAULTS[name];
  };
  return {
    stepMs: read('print_frequency_ms'),
    step: read('print_step'),
    delays: config.print_strategy === 'delay',
  };
}

/** Each state of the card in which the answer was written or the stream had ended, as the chat got it. */
function answerWrites(message: Seen, calls: Call[], answer: string) {
  const textOf = ({ json }: Seen['history'][number]) =>
    [...places(json.body.elements)]
      .map(({ element }) => element.content)
      .find((text) => text && answer.startsWith(text.slice(0, RECOGNISED_CHARS))) ?? '';
  const cardCalls = calls.filter(({ op, applied }) => applied && /^(card|element)\./.test(op));
  return message.history.flatMap((state, index) => {
    const text = textOf(state);
    const before = message.history[index - 1];
    const call = cardCalls.findLast(({ at }) => at <= state.at);
    const isStreamed = call?.op === 'element.content' && call.body.content === text;
    const isChanged = text !== (before ? textOf(before) : '');
    if (!isStreamed && !isChanged && state.streaming) return [];
    return { at: Math.max(state.at, message.at), text, isStreamed, streaming: state.streaming };
  });
}

const longest = (times: number[]) => times.reduce((most, ms) => Math.max(most, ms), 0);

/** `calls` are those of the message's turn. `emittedAt` has the model's time for each character of `answer`. */
export function measureTyping(message: Seen, calls: Call[], answer: string, emittedAt: number[]): Typing {
  const { stepMs, step, delays } = settingsOf(message);
  const writes = answerWrites(message, calls, answer);
  let shownAt: number[] = [];
  let held = '';
  let earlyWrites = 0;
  for (const { at, text, isStreamed, streaming } of writes) {
    const busyUntil = shownAt.at(-1) ?? at;
    if (streaming && busyUntil > at) earlyWrites++;
    const isTyped = isStreamed && text.startsWith(held);
    const waits = isTyped && delays;
    const from = waits ? Math.max(at, busyUntil) : at;
    shownAt = shownAt.slice(0, text.length).map((time) => (waits ? time : Math.min(time, at)));
    for (let typed = 1; shownAt.length < text.length; typed++) {
      shownAt.push(isTyped ? from + stepMs * Math.ceil(typed / step) : at);
    }
    held = text;
  }

  const lastTokenAt = emittedAt.at(-1) ?? 0;
  const live = writes.filter(({ streaming }) => streaming);
  // A space at the end of a text is not sent until something follows it, and nobody could see it.
  const visible = emittedAt.flatMap((emitted, index) =>
    answer[index]?.trim() ? { emitted, shown: shownAt[index] ?? Infinity } : [],
  );
  return {
    writes: live.length,
    earlyWrites,
    gapMs: longest(live.map(({ at }, index) => Math.min(live[index + 1]?.at ?? Infinity, lastTokenAt) - at)),
    stillMs: longest(
      visible.map(
        ({ emitted, shown }, index) => shown - Math.max(visible[index - 1]?.shown ?? shown, emitted),
      ),
    ),
    lagMs: longest(visible.map(({ emitted, shown }) => shown - emitted)),
  };
}
