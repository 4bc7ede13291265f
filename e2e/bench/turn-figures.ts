// Plays one turn beside others on the same gateway, and reads its figures from the stand-in for Feishu.
import assert from 'node:assert/strict';
import type { Call } from '../../patches/stand-in/protocol';
import { measureTyping, type Typing } from '../../patches/stand-in/typewriter';
import type { Turn } from '../rig/chat';
import type { ModelStep } from '../rig/model';
import type { Rig } from '../rig/rig';
import { answerOf } from '../rig/scenarios';

const QUIET_MS = 2000;
export const MAX_STILL_MS = 1200;
export const MAX_LAG_MS = 3500;

/** Each time is taken when the call reaches Feishu. */
export interface TurnFigures extends Typing {
  calls: number;
  firstVisibleMs: number;
  /** Only where the gateway logs `RUN_START`. */
  afterRunStartMs: number;
  closingMs: number;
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

/** When each character of the step was due. The model can be late and never early, so no delay is understated. */
function emissionTimes({ text = '', chunkChars, chunkMs }: ModelStep, firstTokenAt: number): number[] {
  assert.ok(chunkChars && chunkMs, 'A measured step must give its own pace.');
  return Array.from({ length: text.length }, (_, n) => firstTokenAt + chunkMs * Math.floor(n / chunkChars));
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
  const step = steps.at(-1);
  const { firstTokenAt, lastTokenAt } = turn.played.at(-1) ?? {};
  const closedAt = card?.history.find(({ streaming, text }) => !streaming && text.includes(answer))?.at;
  assert.ok(
    step && first && card && firstTokenAt && lastTokenAt && closedAt,
    'The turn was not played on a streaming card.',
  );
  const visibleAt = Math.max(first.at, first.history.find(({ text }) => text.trim())?.at ?? 0);
  const runStart = new RegExp(`run start \\S*${chat.user} (\\d+)`).exec(rig.gateway.log)?.[1];
  const calls = callsOf(rig, turn);
  return {
    calls: calls.length,
    firstVisibleMs: visibleAt - turn.inbound.at,
    afterRunStartMs: visibleAt - Number(runStart),
    closingMs: closedAt - lastTokenAt,
    ...measureTyping(card, calls, answer, emissionTimes(step, firstTokenAt)),
  };
}
