// What is known of one turn, and the events that change it. Its size does not grow with the number of calls.
import type { Outcome } from '../contract/card-parts';
import type { Secrets } from './redact';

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
}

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
  /** A call awaits the approval with this id, or with none no longer does. */
  | { type: 'approval'; id: string; approvalId?: string }
  | { type: 'plan'; steps: readonly PlanStep[] }
  | { type: 'compaction'; active: boolean }
  /** The model is slow to respond, or has responded. */
  | { type: 'wait'; active: boolean }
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
  /** The approval that it awaits. */
  approvalId?: string;
}

/** What the agent said before a call. */
export interface Note {
  kind: 'note';
  id?: string;
  /** `answer` stays in the card's content. An `aside` goes back there if the turn says nothing else. */
  role: 'answer' | 'aside' | 'commentary';
  /** As the model wrote it. */
  source: string;
  /** Redacted and cut to one line, but not yet escaped. */
  text: string;
  at: number;
}

export type ProcessEntry = Call | Note;

export interface Turn {
  /** To be masked in whatever it keeps. For their sake, a turn is never logged or stored. */
  secrets: Secrets;
  startedAt: number;
  /** The time that the card shows. It moves only with a change worth a write, since each write is metered. */
  clock: number;
  activity: 'waiting' | 'reasoning' | 'commentary' | 'tool' | 'writing';
  compacting: boolean;
  /** The model is slow to respond. Lasts until anything else happens. */
  isDelayed: boolean;
  outcome?: Outcome;
  plan: readonly PlanStep[];
  usage: Usage;

  answers: readonly string[];
  errors: readonly string[];
  draft: string;
  /** The draft belongs to a message that has ended. */
  draftIsOld: boolean;
  /** The text of the current message, once it is a note or discarded: late snapshots of it are no new draft. */
  settled: string;
  /** The agent's last message was a control token and no more. */
  choseSilence: boolean;
  reasoning: string;

  /** The newest calls and notes, oldest first. */
  entries: readonly ProcessEntry[];
  callCount: number;
  failedCount: number;
  /** Not counted, but for one that fails with no call of its own: that stands for the call it could not make. */
  wrappers: readonly Call[];
  /** Outlasts `entries`, so that a late report of a call no longer listed is not counted again. */
  recentIds: readonly string[];
  callsAreSummaries: boolean;
}

export const startTurn = (at: number, secrets: Secrets = []): Turn => ({
  secrets,
  startedAt: at,
  clock: at,
  activity: 'waiting',
  compacting: false,
  isDelayed: false,
  plan: [],
  usage: {},
  answers: [],
  errors: [],
  draft: '',
  draftIsOld: false,
  settled: '',
  choseSilence: false,
  reasoning: '',
  entries: [],
  callCount: 0,
  failedCount: 0,
  wrappers: [],
  recentIds: [],
  callsAreSummaries: false,
});

export const isAnswer = (entry: ProcessEntry): boolean => entry.kind === 'note' && entry.role === 'answer';

export const callsOf = (turn: Turn): Call[] => turn.entries.filter((entry) => entry.kind === 'call');
export const notesOf = (turn: Turn): Note[] => turn.entries.filter((entry) => entry.kind === 'note');

const KEPT = { call: 20, note: 12 };

export function addEntry(turn: Turn, entry: ProcessEntry): Turn {
  const peers = turn.entries.filter((kept) => kept.kind === entry.kind && !isAnswer(kept));
  const evicted = peers.length >= KEPT[entry.kind] ? peers[0] : undefined;
  return { ...turn, entries: [...turn.entries.filter((kept) => kept !== evicted), entry] };
}

export const replaceEntry = (turn: Turn, old: ProcessEntry, entry: ProcessEntry): Turn => ({
  ...turn,
  entries: turn.entries.map((kept) => (kept === old ? entry : kept)),
});
