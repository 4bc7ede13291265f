// The state of one turn. Pure: events in, state out.
import { onToolEnd, onToolStart, onToolSummary } from './calls';
import { upsert } from './lists';
import { safeLine } from './redact';
import { withRequest } from './requests';
import {
  onAnswer,
  onCommentary,
  onDraft,
  onMessageStart,
  onRetry,
  onSentElsewhere,
  repliesOf,
  withoutDraft,
  withoutReply,
} from './speech';
import type { Turn, TurnEvent } from './turn';

export type { Outcome } from '../contract/card-parts';
export { hasDraft, repeatsAnswer, repliesOf, withoutReply } from './speech';
export { callsOf, passagesOf, startTurn } from './turn';
export type { Call, EventOf, PlanStep, TaskRow, Turn, TurnEvent, Usage } from './turn';

/** OpenClaw's own limit. */
const PLAN_STEPS = 50;
const STEP_CHARS = 40;
const FOLLOW_UPS = { kept: 3, chars: 40 };
/** The events that show the model at work. */
const ENDS_DELAY = new Set<TurnEvent['type']>([
  'draft',
  'reasoning',
  'commentary',
  'tool-start',
  'tool-summary',
  'answer',
  'plan',
]);

/** The same run on a new card: the counts carry over, and the text already shown does not. */
export const resumeTurn = (turn: Turn, at: number): Turn => ({
  ...withoutReply(turn),
  outcome: undefined,
  activity: turn.callCount > 0 ? 'tool' : 'waiting',
  clock: at,
});

export function advance(before: Turn, event: TurnEvent, at: number): Turn {
  const turn = before.delay && ENDS_DELAY.has(event.type) ? { ...before, delay: undefined } : before;
  switch (event.type) {
    case 'delay':
      // A slow try is still that try.
      return turn.delay?.kind === 'retry' && event.delay?.kind !== 'retry'
        ? turn
        : { ...turn, delay: event.delay };
    case 'standby':
      return { ...turn, standby: event.standby };
    case 'task':
      return { ...turn, tasks: upsert(turn.tasks, event.task) };
    case 'chat-message':
      return { ...turn, chatMessages: turn.chatMessages + event.change };
    case 'message-start':
      return onMessageStart(turn);
    case 'retry':
      return onRetry(turn);
    case 'draft':
      return onDraft(turn, event.text, at);
    case 'reasoning':
      return {
        ...turn,
        reasoning: event.text,
        activity: turn.activity === 'waiting' ? 'reasoning' : turn.activity,
      };
    case 'commentary':
      return onCommentary(turn, event, at);
    case 'tool-start':
      return onToolStart(turn, event, at);
    case 'tool-end':
      return onToolEnd(turn, event, at);
    case 'tool-summary':
      return onToolSummary(turn, event, at);
    case 'request':
      return { ...turn, clock: at, requests: withRequest(turn.requests, event.request) };
    case 'follow-up': {
      const { id, text } = event;
      const added = text === undefined ? [] : [{ id, text: safeLine(text, FOLLOW_UPS.chars, turn.secrets) }];
      const others = turn.followUps.filter((kept) => kept.id !== id);
      return { ...turn, followUps: [...others, ...added].slice(-FOLLOW_UPS.kept) };
    }
    case 'plan': {
      const steps = event.steps.slice(0, PLAN_STEPS);
      return {
        ...turn,
        clock: at,
        plan: steps.map((step) => ({ ...step, text: safeLine(step.text, STEP_CHARS, turn.secrets) })),
      };
    }
    case 'compaction':
      return { ...turn, compacting: event.active };
    case 'usage':
      return {
        ...turn,
        usage: { ...turn.usage, ...event.usage },
        delay: event.usage.change ? undefined : turn.delay,
      };
    case 'answer':
      return onAnswer(turn, event, at);
    case 'error':
      return turn.errors.includes(event.text) ? turn : { ...turn, errors: [...turn.errors, event.text] };
    case 'silence':
      return withoutDraft(turn);
    case 'sent-elsewhere':
      return onSentElsewhere(turn);
    case 'tick':
      return { ...turn, clock: at };
    case 'end':
      return {
        // Once OpenClaw has delivered the reply, a draft is only a preview of it.
        ...(event.outcome === 'done' && repliesOf(turn).length > 0 ? withoutDraft(turn) : turn),
        outcome: event.outcome,
        clock: turn.outcome === event.outcome ? turn.clock : at,
      };
  }
}
