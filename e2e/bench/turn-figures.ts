// Plays one turn beside others on the same gateway, and reads its figures from the stand-in for Feishu.
import assert from 'node:assert/strict';
import { fields, numeric } from '../../patches/card/contract/values';
import type { Call } from '../../patches/stand-in/protocol';
import type { Seen } from '../../patches/stand-in/view';
import type { Turn } from '../rig/chat';
import type { ModelStep } from '../rig/model';
import type { Rig } from '../rig/rig';
import { answerOf } from '../rig/scenarios';

const QUIET_MS = 2000;
/** Feishu's own, for a card that sets none. */
const TYPEWRITER = { ms: 70, step: 1 };

/** Each time is taken when the call reaches Feishu. */
export interface TurnFigures {
  calls: number;
  firstVisibleMs: number;
  /** Only where the gateway logs `RUN_START`. */
  afterRunStartMs: number;
  closingMs: number;
  /** The longest time between two writes of the answer while tokens flow. */
  gapMs: number;
  /** The longest part of such a time in which the typewriter has nothing left to type. */
  stillMs: number;
}

/** The source of a local plugin that logs when OpenClaw starts each run. */
export const RUN_START = `(api) => api.runtime.events.onAgentEvent(({ stream, data, sessionKey }) => {
  if (stream === 'lifecycle' && data.phase === 'start') console.log('run start', sessionKey, Date.now());
})`;

/** The metered calls that name this turn's chat, messages or cards, and one to create each card. */
function callsOf({ feishu }: Rig, { inbound, calls }: Turn): Call[] {
  const inChat = feishu.messages.filter(({ chatId }) => chatId === inbound.chatId);
  const cards = inChat.flatMap(({ card }) => card ?? []);
  const ids = new Set<unknown>([
    inbound.chatId,
    inbound.from.id,
    ...[...inChat, ...cards].map(({ id }) => id),
  ]);
  const creates = cards.flatMap(
    ({ createdAt }) => calls.findLast(({ op, at }) => op === 'card.create' && at <= createdAt) ?? [],
  );
  const named = calls.filter(
    (call) => call.op !== 'user.get' && ids.has(call.ids[0] ?? call.body.receive_id),
  );
  return [...creates, ...named];
}

function pauses({ history }: Seen, answer: string, lastTokenAt: number) {
  const typewriter = fields(history[0]?.json.config?.streaming_config);
  const msEach =
    (numeric(fields(typewriter.print_frequency_ms).default) ?? TYPEWRITER.ms) /
    (numeric(fields(typewriter.print_step).default) ?? TYPEWRITER.step);
  const states = history.map(({ at, elements }) => {
    const shown = Object.values(elements).find((text) => text && answer.startsWith(text.slice(0, 8)));
    return { at, length: shown?.length ?? 0 };
  });
  const writes = states.filter(({ length }, i) => length > (states[i - 1]?.length ?? 0));
  const gaps = writes.flatMap(({ at, length }, i) => {
    const gapMs = (writes[i + 1]?.at ?? lastTokenAt) - at;
    const typingMs = msEach * (length - (writes[i - 1]?.length ?? 0));
    return at < lastTokenAt ? [{ gapMs, stillMs: gapMs - typingMs }] : [];
  });
  return {
    gapMs: Math.max(0, ...gaps.map(({ gapMs }) => gapMs)),
    stillMs: Math.max(0, ...gaps.map(({ stillMs }) => stillMs)),
  };
}

export async function playAndMeasure(rig: Rig, steps: ModelStep[]): Promise<TurnFigures> {
  const answer = answerOf(steps);
  const chat = rig.chat();
  const turn = await chat.send({ steps });
  const finished = () =>
    turn.messages.find(({ card, text }) => card?.streaming === false && text.includes(answer));
  await rig.until('a closed card with the whole answer', finished);
  await rig.until('its calls to end', () => callsOf(rig, turn).every(({ at }) => Date.now() - at > QUIET_MS));

  const [first] = turn.messages;
  const card = finished();
  const lastTokenAt = turn.played.at(-1)?.lastTokenAt;
  const closedAt = card?.history.find(({ streaming, text }) => !streaming && text.includes(answer))?.at;
  assert.ok(first && card && lastTokenAt && closedAt, 'The turn was not played on a streaming card.');
  const visibleAt = Math.max(first.at, first.history.find(({ text }) => text.trim())?.at ?? 0);
  const runStart = new RegExp(`run start \\S*${chat.user} (\\d+)`).exec(rig.gateway.log)?.[1];
  return {
    calls: callsOf(rig, turn).length,
    firstVisibleMs: visibleAt - turn.inbound.at,
    afterRunStartMs: visibleAt - Number(runStart),
    closingMs: closedAt - lastTokenAt,
    ...pauses(card, answer, lastTokenAt),
  };
}
