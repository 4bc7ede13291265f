// The state of one turn. Pure: events in, state out. Its size does not grow with the number of calls.
import type { Outcome } from '../contract/card-parts';
import { failureLine, safeLine, toolTarget } from './tools';
import { oneLine } from './text';

export type { Outcome };

export type TurnEvent =
  | { type: 'message-start' }
  /** All of the message being written so far. It may prove to be the answer or commentary. */
  | { type: 'draft'; text: string }
  | { type: 'reasoning'; text: string }
  | { type: 'commentary'; text: string; id?: string }
  | { type: 'tool-start'; id?: string; name: string; args?: unknown }
  | { type: 'tool-end'; id?: string; name?: string; failed: boolean; exitCode?: number; result?: unknown }
  /** A call known only from a line of text. Ignored in a turn that has structured events. */
  | { type: 'tool-summary'; name: string; args?: unknown }
  | { type: 'compaction'; active: boolean }
  /** Why the model is slow to respond, in OpenClaw's words. Empty once it responds. */
  | { type: 'wait'; text: string }
  /** Text that OpenClaw has delivered: a `block` is one piece of a reply. */
  | { type: 'answer'; text: string; block?: boolean }
  | { type: 'error'; text: string }
  /** The agent chose to say nothing, or its reply went out another way. */
  | { type: 'silence' }
  /** Refreshes the elapsed time. */
  | { type: 'tick' }
  | { type: 'end'; outcome: Outcome };

/** Texts in entries are redacted and cut, but not yet escaped. */
export interface Call {
  kind: 'call';
  id?: string;
  name: string;
  target: string;
  at: number;
  endedAt?: number;
  failure?: { exitCode?: number; line: string };
}

export interface Note {
  kind: 'note';
  id?: string;
  text: string;
  at: number;
}

export type ProcessEntry = Call | Note;

export interface Turn {
  startedAt: number;
  /** The time that the card shows. It moves only with a change worth a write, since each write is metered. */
  clock: number;
  activity: 'waiting' | 'reasoning' | 'commentary' | 'tool' | 'writing';
  compacting: boolean;
  /** Stands in the status line until anything else happens. */
  wait: string;
  outcome?: Outcome;
  answers: readonly string[];
  errors: readonly string[];
  draft: string;
  /** The draft belongs to a message that has ended. */
  draftIsOld: boolean;
  /** The text of the current message, once known as commentary: late snapshots of it are not an answer. */
  demoted: string;
  /** The last block that proved to be commentary. It is the answer after all, if no other comes. */
  aside: string;
  reasoning: string;
  /** The newest calls and notes, oldest first. */
  entries: readonly ProcessEntry[];
  callCount: number;
  /** Outlasts `entries`, so that a late report of a call no longer listed is not counted again. */
  recentIds: readonly string[];
  callsAreSummaries: boolean;
}

const KEPT = { call: 20, note: 12 };
const KEPT_IDS = 256;
const NOTE_CHARS = 600;
const SILENT_TOKEN = 'NO_REPLY';

export const startTurn = (at: number): Turn => ({
  startedAt: at,
  clock: at,
  activity: 'waiting',
  compacting: false,
  wait: '',
  answers: [],
  errors: [],
  draft: '',
  draftIsOld: false,
  demoted: '',
  aside: '',
  reasoning: '',
  entries: [],
  callCount: 0,
  recentIds: [],
  callsAreSummaries: false,
});

/** The same run on a new card: the counts carry over, and the text already shown does not. */
export function resumeTurn(
  { startedAt, entries, callCount, recentIds, callsAreSummaries }: Turn,
  at: number,
): Turn {
  const activity = callCount > 0 ? 'tool' : 'waiting';
  return { ...startTurn(at), startedAt, entries, callCount, recentIds, callsAreSummaries, activity };
}

export const callsOf = (turn: Turn): Call[] => turn.entries.filter((entry) => entry.kind === 'call');
export const notesOf = (turn: Turn): Note[] => turn.entries.filter((entry) => entry.kind === 'note');

function addEntry(turn: Turn, entry: ProcessEntry): Turn {
  const peers = turn.entries.filter(({ kind }) => kind === entry.kind);
  const evicted = peers.length >= KEPT[entry.kind] ? peers[0] : undefined;
  return { ...turn, entries: [...turn.entries.filter((kept) => kept !== evicted), entry] };
}

const replaceEntry = (turn: Turn, old: ProcessEntry, entry: ProcessEntry): Turn => ({
  ...turn,
  entries: turn.entries.map((kept) => (kept === old ? entry : kept)),
});

const squash = (text: string) => text.replace(/\s+/g, '');
const withoutToken = (text: string) => text.replace(/(?<=^|\s)NO_REPLY\s*$/, '').trimEnd();

/** One commentary is reported in growing snapshots and on several lanes, and is kept once. */
function addNote(turn: Turn, raw: string, at: number, id?: string): Turn {
  const text = safeLine(withoutToken(raw), NOTE_CHARS);
  if (text === '') return turn;
  const notes = notesOf(turn);
  const named = id === undefined ? undefined : notes.find((note) => note.id === id);
  if (named) return replaceEntry(turn, named, { ...named, text });
  const last = notes.at(-1);
  // When the model outruns it, the gateway adds a commentary's pieces to the whole of it once more.
  if (last?.text.repeat(2).startsWith(text)) return replaceEntry(turn, last, { ...last, id: id ?? last.id });
  if (last && text.startsWith(last.text))
    return replaceEntry(turn, last, { ...last, text, id: id ?? last.id });
  return addEntry(turn, { kind: 'note', id, text, at });
}

function demoteDraft(turn: Turn, at: number): Turn {
  if (turn.draft === '') return turn;
  const noted = turn.answers.at(-1)?.endsWith(turn.draft) ? turn : addNote(turn, turn.draft, at);
  return { ...noted, draft: '', draftIsOld: false, demoted: turn.draftIsOld ? '' : turn.draft };
}

/** With block streaming, commentary is delivered like a piece of the answer. One too long for a note stays there. */
function demoteBlock(turn: Turn): Turn {
  const aside = turn.answers.at(-1);
  if (aside === undefined || aside.length > NOTE_CHARS || squash(aside) !== squash(turn.draft)) return turn;
  return { ...turn, aside, answers: turn.answers.slice(0, -1) };
}

function onDraft(turn: Turn, text: string, at: number): Turn {
  if (SILENT_TOKEN.startsWith(text) || turn.demoted.startsWith(text)) return turn;
  const base = turn.draftIsOld && !text.startsWith(turn.draft) ? demoteDraft(turn, at) : turn;
  return { ...base, draft: text, draftIsOld: false, activity: 'writing' };
}

function onCommentary(turn: Turn, text: string, at: number, id?: string): Turn {
  const [said, drafted] = [oneLine(text), oneLine(turn.draft)];
  if (said === '') return turn;
  const base = said.startsWith(drafted) || drafted.startsWith(said) ? demoteDraft(turn, at) : turn;
  const noted = addNote(base, text, at, id);
  // A report that trails the tool or the answer must not take the status line back.
  const isLatest = noted.entries.at(-1)?.kind === 'note' && noted.draft === '';
  return { ...noted, demoted: base.demoted || text, activity: isLatest ? 'commentary' : noted.activity };
}

function addCall(turn: Turn, at: number, name: string, args: unknown, id?: string): Turn {
  const call: Call = { kind: 'call', id, name: safeLine(name, 40), target: toolTarget(args), at };
  return {
    ...addEntry(demoteDraft(demoteBlock(turn), at), call),
    activity: 'tool',
    clock: at,
    callCount: turn.callCount + 1,
    recentIds: id === undefined ? turn.recentIds : [...turn.recentIds.slice(1 - KEPT_IDS), id],
  };
}

function onToolStart(turn: Turn, at: number, name: string, args: unknown, id?: string): Turn {
  const calls = callsOf(turn);
  if (id !== undefined && turn.recentIds.includes(id)) {
    const known = calls.find((call) => call.id === id);
    return known?.target === '' ? replaceEntry(turn, known, { ...known, target: toolTarget(args) }) : turn;
  }
  // A summary that came just ahead of the first structured event told of the same call.
  const twin = turn.callsAreSummaries ? calls.at(-1) : undefined;
  const base = twin
    ? { ...turn, entries: turn.entries.filter((entry) => entry !== twin), callCount: turn.callCount - 1 }
    : turn;
  return { ...addCall(base, at, name, args, id), callsAreSummaries: false };
}

function onToolEnd(before: Turn, event: Extract<TurnEvent, { type: 'tool-end' }>, at: number): Turn {
  const { id, name } = event;
  const turn = id !== undefined && name ? onToolStart(before, at, name, undefined, id) : before;
  const call = callsOf(turn).find((call) =>
    id === undefined ? call.name === name && call.endedAt === undefined : call.id === id,
  );
  if (!call) return turn;
  // Each lane knows part of the story: one the exit code, another the output.
  const exitCode = event.exitCode || call.failure?.exitCode;
  const failure =
    event.failed || exitCode || call.failure
      ? { exitCode, line: call.failure?.line || failureLine(event.result) }
      : undefined;
  return replaceEntry(turn, call, { ...call, endedAt: call.endedAt ?? at, failure });
}

/** Whether a final reply says only what the turn's answers already do. */
export function repeatsAnswer(answers: readonly string[], text: string): boolean {
  const said = squash(text);
  // The last few pieces together may be the same reply, delivered earlier in blocks.
  let tail = '';
  return answers.map(squash).reduceRight((found, piece) => {
    if (tail.length < said.length) tail = piece + tail;
    return found || piece === said || tail === said;
  }, false);
}

/** Blocks are cut by size, even inside a table or a sentence. The draft still has what stood between them. */
function withBlock({ answers, draft }: Turn, block: string): string[] {
  const last = answers.at(-1) ?? '';
  const end = last === '' ? -1 : draft.indexOf(last);
  const [gap = ''] = /^\s*/.exec(draft.slice(end + last.length)) ?? [];
  const next = block.trimStart();
  const continues = end >= 0 && draft.startsWith(next.slice(0, 32), end + last.length + gap.length);
  return continues ? [...answers.slice(0, -1), last + gap + next] : [...answers, block];
}

/** Whether a block repeats the commentary of a call that has overtaken it. */
function isLateAside({ entries }: Turn, block: string): boolean {
  if (block.length > NOTE_CHARS) return false;
  const index = entries.findLastIndex(({ kind }) => kind === 'note');
  const note = entries[index];
  return note?.kind === 'note' && index < entries.length - 1 && note.text === safeLine(block, NOTE_CHARS);
}

function onAnswer(turn: Turn, raw: string, isBlock: boolean): Turn {
  const text = withoutToken(raw);
  if (text === '') return turn;
  if (isBlock && turn.draft === '' && isLateAside(turn, text)) return { ...turn, aside: text };
  const flat = oneLine(text);
  const entries = turn.entries.filter((entry) => entry.kind === 'call' || !flat.includes(entry.text));
  const next = { ...turn, entries, activity: 'writing' as const };
  if (isBlock) return { ...next, answers: withBlock(turn, text) };
  if (repeatsAnswer(turn.answers, text)) return { ...next, draft: '' };
  const restates = squash(text).startsWith(squash(turn.answers.join('')));
  return { ...next, draft: '', answers: restates ? [text] : [...turn.answers, text] };
}

export function advance(before: Turn, event: TurnEvent, at: number): Turn {
  const turn = before.wait === '' || event.type === 'tick' ? before : { ...before, wait: '' };
  switch (event.type) {
    case 'wait':
      return { ...turn, wait: safeLine(event.text, 80) };
    case 'message-start':
      return { ...turn, draftIsOld: turn.draft !== '', demoted: '' };
    case 'draft':
      return onDraft(turn, event.text, at);
    case 'reasoning':
      return {
        ...turn,
        reasoning: event.text,
        activity: turn.activity === 'waiting' ? 'reasoning' : turn.activity,
      };
    case 'commentary':
      return onCommentary(turn, event.text, at, event.id);
    case 'tool-start':
      return onToolStart(turn, at, event.name, event.args, event.id);
    case 'tool-end':
      return onToolEnd(turn, event, at);
    case 'tool-summary':
      if (turn.callCount > 0 && !turn.callsAreSummaries) return turn;
      return { ...addCall(turn, at, event.name, event.args), callsAreSummaries: true };
    case 'compaction':
      return { ...turn, compacting: event.active };
    case 'answer':
      return onAnswer(turn, event.text, event.block === true);
    case 'error':
      return turn.errors.includes(event.text) ? turn : { ...turn, errors: [...turn.errors, event.text] };
    case 'silence':
      return { ...turn, draft: '' };
    case 'tick':
      return { ...turn, clock: at };
    case 'end': {
      if (event.outcome === 'done' && turn.answers.length === 0 && turn.aside !== '')
        return advance({ ...onAnswer(turn, turn.aside, false), aside: '' }, event, at);
      // Once OpenClaw has delivered the reply, a draft is only a preview of it.
      const draft = event.outcome === 'done' && turn.answers.length > 0 ? '' : turn.draft;
      return {
        ...turn,
        draft,
        outcome: event.outcome,
        clock: turn.outcome === event.outcome ? turn.clock : at,
      };
    }
  }
}

/** What has been delivered, followed by as much of the draft as goes beyond it. */
export function answerOf({ answers, draft }: Turn): string {
  const delivered = answers.join('\n\n');
  const drafted = draft.replace(/\sNO_(?:R(?:E(?:P(?:LY?)?)?)?)?$/, '');
  const tail = answers.at(-1)?.slice(-32);
  if (tail === undefined) return drafted;
  if (delivered.includes(drafted)) return delivered;
  const overlap = drafted.indexOf(tail);
  return overlap < 0 ? `${delivered}\n\n${drafted}` : delivered + drafted.slice(overlap + tail.length);
}
