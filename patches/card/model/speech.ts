// Sorts what the agent says into the answer and the notes. One text comes in growing snapshots, on several lanes.
import { withoutTokens } from './control-tokens';
import { wireBytes } from './text';
import { safeLine } from './tools';
import { addEntry, isAnswer, notesOf, replaceEntry } from './turn';
import type { EventOf, Note, ProcessEntry, Turn } from './turn';

const NOTE_CHARS = 600;
/** A few sentences, in Chinese as in English. */
const ASIDE_BYTES = 360;
/** A preamble comes with its line breaks taken out, so none of these needs one. */
const CODE_OR_TABLE = /```|~~~|\| ?:?-{3}|-{3}:? ?\||\n\n(?: {4}|\t)/;
const LIST_ITEM = /(?:^ *|[:：.。] )(?:[-*+]|\d{1,3}[.)]) |^ *\d{1,3}、/gm;

const isPlainlyAnswer = (text: string) =>
  wireBytes(text) > ASIDE_BYTES || CODE_OR_TABLE.test(text) || (text.match(LIST_ITEM)?.length ?? 0) > 1;

const squash = (text: string) => text.replace(/\s+/g, '');

/** OpenClaw trims a block, and closes and reopens a fence that it cuts, so neither counts. */
const words = (text: string) => squash(text.replace(/^ *(?:`{3,}|~{3,}).*/gm, ''));

const beginsWith = (text: string, start: string) => squash(text).startsWith(squash(start));

/** The index just after the first `count` characters that are not white space. */
function indexAfter(text: string, count: number): number {
  let end = 0;
  for (let seen = 0; seen < count; end++) if (/\S/.test(text.charAt(end))) seen++;
  return end;
}

/** `reported`, with the line breaks of `known` for as far as the two agree. */
function laidOutAs(known: string, reported: string): string {
  const [had, got] = [squash(known), squash(reported)];
  let agreed = 0;
  while (agreed < had.length && had[agreed] === got[agreed]) agreed++;
  return known.slice(0, indexAfter(known, agreed)) + reported.slice(indexAfter(reported, agreed));
}

/**
 * Whether a report can take a note's place with nothing lost. When the model outruns it, the gateway adds a
 * commentary's pieces to the whole of it once more, and then reports it rightly.
 */
const supersedes = (said: string, { source }: Note) => beginsWith(said.repeat(2), source);

function addNote(
  turn: Turn,
  said: string,
  at: number,
  { id, isFlagged }: Partial<EventOf<'commentary'>> = {},
): Turn {
  if (said === '') return turn;
  const notes = notesOf(turn);
  const last = notes.at(-1);
  const named = id === undefined ? undefined : notes.find((note) => note.id === id);
  const old = named ?? (last && supersedes(said, last) ? last : undefined);
  // Too little to tell a late report of the last note from a new one that begins alike.
  if (!old && last && beginsWith(last.source, said)) return turn;
  const source = laidOutAs(old?.source ?? '', said);
  const isCommentary = old ? old.role === 'commentary' && isFlagged : isFlagged;
  const role = isCommentary ? 'commentary' : isPlainlyAnswer(source) ? 'answer' : 'aside';
  const note: Note = {
    kind: 'note',
    id: id ?? old?.id,
    role,
    source,
    text: safeLine(source, NOTE_CHARS, turn.secrets),
    at: old?.at ?? at,
  };
  return old ? replaceEntry(turn, old, note) : addEntry(turn, note);
}

/** Less the blocks that were cut from the draft. */
function answersBeyondDraft({ answers, draft }: Turn): readonly string[] {
  const drafted = answers.length > 0 && draft !== '' ? words(draft) : undefined;
  return drafted === undefined ? answers : answers.filter((piece) => !drafted.includes(words(piece)));
}

/** The draft has proved not to be the agent's last word. */
export function settleDraft(turn: Turn, at: number): Turn {
  if (turn.draft === '') return turn;
  return {
    ...addNote(turn, withoutTokens(turn.draft), at),
    answers: answersBeyondDraft(turn),
    draft: '',
    draftIsOld: false,
    settled: turn.draftIsOld ? '' : turn.draft,
  };
}

export const discardDraft = (turn: Turn): Turn => ({
  ...turn,
  answers: answersBeyondDraft(turn),
  draft: '',
  draftIsOld: false,
  settled: turn.draft,
  reasoning: '',
  activity: turn.callCount > 0 ? 'tool' : 'waiting',
});

export function onDraft(turn: Turn, text: string, at: number): Turn {
  if (turn.settled.startsWith(text)) return turn;
  if (withoutTokens(text) === '') return { ...turn, choseSilence: true };
  const base = turn.draftIsOld && !text.startsWith(turn.draft) ? settleDraft(turn, at) : turn;
  return { ...base, draft: text, draftIsOld: false, choseSilence: false, activity: 'writing' };
}

export function onCommentary(turn: Turn, event: EventOf<'commentary'>, at: number): Turn {
  const said = withoutTokens(event.text);
  if (said === '') return turn;
  const draft = withoutTokens(turn.draft);
  const base = beginsWith(said, draft) || beginsWith(draft, said) ? settleDraft(turn, at) : turn;
  const noted = addNote(base, said, at, event);
  // A report that trails the tool or the answer must not take the status line back.
  const last = noted.entries.at(-1);
  const isLatest = last?.kind === 'note' && noted.draft === '';
  const activity = !isLatest ? noted.activity : isAnswer(last) ? 'writing' : 'commentary';
  return { ...noted, settled: base.settled || event.text, activity };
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

/** Blocks are cut by size, even inside a word. The draft that they were cut from is what the model wrote. */
function onBlock(turn: Turn, block: string): Turn {
  const isIn = (text = '') => text !== '' && words(text).includes(words(block));
  if (isIn(turn.draft)) return { ...turn, answers: [...answersBeyondDraft(turn), withoutTokens(turn.draft)] };
  if (turn.draft === '' && isIn(notesOf(turn).at(-1)?.source)) return turn;
  return { ...turn, answers: [...turn.answers, block], activity: 'writing' };
}

export function onAnswer(turn: Turn, event: EventOf<'answer'>): Turn {
  const text = event.text.replace(/(?<=^|\s)NO_REPLY\s*$/, '').trimEnd();
  if (text === '') return turn;
  if (event.block) return onBlock(turn, text);
  const said = squash(text);
  const entries = turn.entries.filter(
    (entry) => entry.kind === 'call' || !said.includes(squash(entry.source)),
  );
  const next = { ...turn, entries, draft: '', activity: 'writing' as const };
  if (repeatsAnswer(turn.answers, text)) return next;
  const restates = said.startsWith(squash(turn.answers.join('')));
  return { ...next, answers: restates ? [text] : [...turn.answers, text] };
}

export const onSentElsewhere = (turn: Turn): Turn => ({
  ...turn,
  draft: '',
  entries: turn.entries.map((entry) =>
    entry.kind === 'note' && entry.role === 'aside' ? { ...entry, role: 'commentary' } : entry,
  ),
});

/** The turn with its process, and nothing for the card's content. */
export function withoutReply(turn: Turn): Turn {
  const entries = onSentElsewhere(turn).entries.filter((entry) => !isAnswer(entry));
  return { ...turn, entries, answers: [], errors: [], draft: '', draftIsOld: false, reasoning: '' };
}

/** A turn that ends well with nothing delivered has said all that it had to before its calls. */
function isInContent({ outcome, answers, errors, draft }: Turn, entry: ProcessEntry): entry is Note {
  const saidNoMore =
    (outcome === 'done' || outcome === 'yielded') && answers.length + errors.length === 0 && draft === '';
  return entry.kind === 'note' && (entry.role === 'answer' || (entry.role === 'aside' && saidNoMore));
}

/** What the panel lists. */
export const processOf = (turn: Turn): ProcessEntry[] =>
  turn.entries.filter((entry) => !isInContent(turn, entry));

/** Whether the turn has more than a draft to give the chat. */
export const hasReply = (turn: Turn): boolean =>
  turn.answers.length + turn.errors.length > 0 || turn.entries.some((entry) => isInContent(turn, entry));

/** What was said before calls, what has been delivered, and as much of the draft as goes beyond that. */
export function answerOf(turn: Turn): string {
  const earlier = turn.entries
    .filter((entry) => isInContent(turn, entry))
    .map(({ role, source, text }) => (role === 'answer' ? source : text));
  const draft = withoutTokens(turn.draft, turn.outcome === undefined);
  const isRestating = earlier.at(-1)?.startsWith(draft) === true;
  const beyond = turn.answers.join('\n\n').includes(draft) || isRestating ? [] : [draft];
  const delivered = beyond.length > 0 ? answersBeyondDraft(turn) : turn.answers;
  return [...earlier, ...delivered, ...beyond].join('\n\n');
}
