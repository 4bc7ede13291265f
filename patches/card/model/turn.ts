// What is known of one turn, and the events that change it. Its size does not grow with the number of calls.
import type { Outcome } from '../contract/card-parts';
import { isAside } from './passages';
import type { Secrets } from './redact';
import type { Request } from './requests';

export interface PlanStep {
  text: string;
  status: 'done' | 'current' | 'pending';
}

/** As far as the host reports it. */
export interface Usage {
  model?: string;
  inputTokens?: number;
  outputTokens?: number;
  contextUsed?: number;
  contextWindow?: number;
  /** OpenClaw has moved to a fallback model, or back from one. */
  change?: { to: string; isFallback: boolean };
}

/** A background task, as its job's card lists it. */
export interface TaskRow {
  id: string;
  /** Redacted and cut, but not yet escaped. */
  name: string;
  /** The call that it is making. */
  call?: Pick<Call, 'name' | 'target'>;
  outcome?: Outcome;
}

/** Why no run is under way for a job that has not ended. */
export type Standby = 'queued' | 'handed-over';

/** The model is slow to respond, or is to be asked again. */
export type Delay = { kind: 'slow' } | { kind: 'retry'; attempt: number; maxAttempts: number };

export type TurnEvent =
  | { type: 'message-start' }
  /** OpenClaw has given up the message being written, and asks the model again. */
  | { type: 'retry' }
  /** All of the message being written so far. It may prove to be the answer or commentary. */
  | { type: 'draft'; text: string }
  | { type: 'reasoning'; text: string }
  /** Text before a tool call. `isFlagged`: OpenClaw says that it is no part of the answer. */
  | { type: 'commentary'; text: string; id?: string; isFlagged?: boolean }
  | { type: 'tool-start'; id?: string; name: string; args?: unknown }
  | { type: 'tool-end'; id?: string; name?: string; failed: boolean; exitCode?: number; result?: unknown }
  /** A call known only from a line of text. Ignored in a turn that has structured events. */
  | { type: 'tool-summary'; name: string; args?: unknown }
  /** The job asks something of people, or that request has changed. */
  | { type: 'request'; request: Request }
  /** A message is steered into the run. With no text, it has been queued after all. */
  | { type: 'follow-up'; id: string; text?: string }
  | { type: 'plan'; steps: readonly PlanStep[] }
  | { type: 'compaction'; active: boolean }
  | { type: 'delay'; delay?: Delay }
  | { type: 'standby'; standby?: Standby }
  | { type: 'task'; task: TaskRow }
  /** The agent writes to this chat with its message tool (1), or such a call has failed (-1). */
  | { type: 'chat-message'; change: 1 | -1 }
  | { type: 'usage'; usage: Usage }
  /** Text that OpenClaw has delivered: a `block` is one piece of a reply. */
  | { type: 'answer'; text: string; block?: boolean }
  | { type: 'error'; text: string }
  /** The agent chose to say nothing more. */
  | { type: 'silence' }
  /** The reply went out another way, as a voice message, a card with buttons or a message of OpenClaw's own. */
  | { type: 'sent-elsewhere' }
  /** Refreshes the elapsed time. */
  | { type: 'tick' }
  | { type: 'end'; outcome: Outcome };

export type EventOf<Type extends TurnEvent['type']> = Extract<TurnEvent, { type: Type }>;

/** Its texts are redacted and cut, but not yet escaped. */
export interface Call {
  kind: 'call';
  id?: string;
  name: string;
  target: string;
  at: number;
  endedAt?: number;
  failure?: { exitCode?: number; line: string };
}

/** One stretch of the agent's text, between two calls or as one reply. It is kept unmasked: see `disclosure.ts`. */
export interface Passage {
  kind: 'text';
  id?: string;
  /**
   * `open`: no call has followed it yet. `remark`: one has. `reply`: OpenClaw has delivered it.
   * `commentary`: it is never to be part of the answer.
   */
  role: 'open' | 'remark' | 'reply' | 'commentary';
  /** From a draft or a delivery, with its line breaks. A draft can lack its last few characters. */
  written: string;
  /** From OpenClaw's report of text before a call, which is whole but has no line breaks. */
  reported: string;
  /** It is open, and OpenClaw has delivered blocks of it. */
  isDelivered?: boolean;
  at: number;
}

type Entry = Call | Passage;

/** What it takes to tell, in the next draft, new text from text that is already kept. */
interface Drafts {
  latest: string;
  /** `latest` belongs to a message that has ended. */
  isStale: boolean;
  /** The last draft before a call. */
  closed: string;
  /** The last draft of an attempt that OpenClaw gave up. */
  discarded: string;
  /** OpenClaw says when a message starts. Where it does not, as with the Claude CLI, a draft runs on across calls. */
  arePerMessage: boolean;
}

export const NO_DRAFTS: Drafts = {
  latest: '',
  isStale: false,
  closed: '',
  discarded: '',
  arePerMessage: false,
};

export interface Turn {
  /** To be masked in whatever it keeps. For their sake, a turn is never logged or stored. */
  secrets: Secrets;
  /** Those of them that are the bot's own, which not even a reply may show. */
  credentials: Secrets;
  startedAt: number;
  /** The time that the card shows. It moves only with a change worth a write, since each write is metered. */
  clock: number;
  activity: 'waiting' | 'reasoning' | 'commentary' | 'tool' | 'writing';
  compacting: boolean;
  /** Lasts until the model says or does anything. */
  delay?: Delay;
  standby?: Standby;
  outcome?: Outcome;
  plan: readonly PlanStep[];
  usage: Usage;
  tasks: readonly TaskRow[];
  /** Those that are pending, and the newest that are over. */
  requests: readonly Request[];
  /** The newest messages that were steered into the run. Redacted and cut. */
  followUps: readonly { id: string; text: string }[];

  errors: readonly string[];
  drafts: Drafts;
  /** The agent's last message was a control token and no more. */
  choseSilence: boolean;
  reasoning: string;

  /** The newest calls and asides, and all of the answer, oldest first. */
  entries: readonly Entry[];
  callCount: number;
  failedCount: number;
  /** How many of the calls wrote to this chat. */
  chatMessages: number;
  /** Not counted, but for one that fails with no call of its own: that stands for the call it could not make. */
  wrappers: readonly Call[];
  /** Outlasts `entries`, so that a late report of a call no longer listed is not counted again. */
  recentIds: readonly string[];
  callsAreSummaries: boolean;
}

export const startTurn = (at: number, secrets: Secrets = [], credentials: Secrets = []): Turn => ({
  secrets,
  credentials,
  startedAt: at,
  clock: at,
  activity: 'waiting',
  compacting: false,
  plan: [],
  usage: {},
  tasks: [],
  requests: [],
  followUps: [],
  errors: [],
  drafts: NO_DRAFTS,
  choseSilence: false,
  reasoning: '',
  entries: [],
  callCount: 0,
  failedCount: 0,
  chatMessages: 0,
  wrappers: [],
  recentIds: [],
  callsAreSummaries: false,
});

export const callsOf = (turn: Turn): Call[] => turn.entries.filter((entry) => entry.kind === 'call');
export const passagesOf = (turn: Turn): Passage[] => turn.entries.filter((entry) => entry.kind === 'text');

const KEPT_CALLS = 20;
const KEPT_ASIDES = 12;

/** Forgets the oldest call or aside where there are too many. No part of the answer is forgotten. */
export function addEntry(turn: Turn, entry: Entry): Turn {
  const evicted =
    entry.kind === 'call' ? callsOf(turn).at(-KEPT_CALLS) : passagesOf(turn).filter(isAside).at(-KEPT_ASIDES);
  return { ...turn, entries: [...turn.entries.filter((kept) => kept !== evicted), entry] };
}

export const replaceEntry = (turn: Turn, old: Entry, entry: Entry): Turn => ({
  ...turn,
  entries: turn.entries.map((kept) => (kept === old ? entry : kept)),
});
