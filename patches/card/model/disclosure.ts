// The only way from a turn's text to a reader: where each passage shows, and what is masked in it.
import { withoutTokens } from './control-tokens';
import { isAside, isDraft, textOf } from './passages';
import { maskValues, redact, safeLine, type Secrets } from './redact';
import { boundary, keepStart, memoized } from './text';
import { passagesOf, type Call, type EventOf, type Passage, type Turn } from './turn';

const NOTE_CHARS = 600;
/** How much of a report is read for its note. */
const NOTE_SOURCE_CHARS = 3000;
const REASONING_CHARS = 3000;
/** Stars would be read as Markdown, and take the words between two masks for emphasis. */
const MASK = '•••';
/** In a draft that will grow no more, a shorter match with the start of a secret is chance. */
const TELLING_CHARS = 4;

/** An aside as the panel lists it: masked and cut to one line, but not yet escaped. */
export interface Note {
  kind: 'note';
  text: string;
  at: number;
}

export type ProcessEntry = Call | Note;

/** A reply may be meant to give out a password, so it loses only the bot's own credentials. */
export const maskReply = (text: string, credentials: Secrets): string => maskValues(text, credentials, MASK);

/** Less an end that could be the start of one of the secrets. */
function withoutSecretStart(text: string, secrets: Secrets, minChars: number): string {
  let end = text.length;
  for (const secret of secrets) {
    for (let at = Math.max(0, text.length - secret.length); at < end && at <= text.length - minChars; at++) {
      if (text[at] === secret[0] && secret.startsWith(text.slice(at))) end = at;
    }
  }
  return text.slice(0, end);
}

/** The unpatched plugin would not have kept this text, so it is masked as a tool's output is. */
const maskRemark = memoized((passage: Passage, secrets: Secrets) =>
  redact(textOf(passage), secrets, { mask: MASK }),
);

/** A passage comes in pieces, as drafts or as reports, and any of them may end in the middle of a secret. */
const holdBack = (masked: string, { role }: Passage, { secrets, outcome }: Turn) =>
  withoutSecretStart(masked, secrets, role === 'open' && !outcome ? 1 : TELLING_CHARS);

function disclose(passage: Passage, turn: Turn): string {
  const { secrets, credentials, outcome } = turn;
  if (passage.role === 'reply' || (passage.isDelivered && outcome))
    return maskReply(textOf(passage), credentials);
  if (!isDraft(passage)) return holdBack(maskRemark(passage, secrets), passage, turn);
  // A draft may yet prove to be a remark.
  return holdBack(maskValues(withoutTokens(passage.written, !outcome), secrets, MASK), passage, turn);
}

/** The passages in the card's content. A turn that ends well with no reply has said all that it had to in asides. */
function contentOf(turn: Turn): Passage[] {
  const passages = passagesOf(turn);
  const saidNoMore =
    (turn.outcome === 'done' || turn.outcome === 'yielded') &&
    turn.errors.length === 0 &&
    !passages.some((passage) => passage.role === 'reply' || isDraft(passage));
  return passages.filter((passage) => !isAside(passage) || (saidNoMore && passage.role !== 'commentary'));
}

/** The pieces of the answer, in order. While the agent says a remark again, only what its draft adds is new. */
export function answerParts(turn: Turn): string[] {
  const passages = contentOf(turn);
  const [earlier, draft] = passages.slice(-2);
  const parts = passages.map((passage) => disclose(passage, turn));
  if (!earlier || !draft || !isDraft(draft)) return parts;
  const [said, saying] = [textOf(earlier), textOf(draft)];
  if (said.startsWith(saying)) return parts.slice(0, -1);
  if (!saying.startsWith(said)) return parts;
  return [
    ...parts.slice(0, -2),
    `${parts.at(-2)}${disclose({ ...draft, written: saying.slice(said.length) }, turn)}`,
  ];
}

/** What OpenClaw has delivered since the last call: no draft, and no text before a call. */
export const finalAnswer = ({ entries, credentials }: Turn): string =>
  entries
    .slice(entries.findLastIndex(({ kind }) => kind === 'call') + 1)
    .flatMap((entry) =>
      entry.kind === 'text' && (entry.role === 'reply' || entry.isDelivered) ? [entry] : [],
    )
    .map((passage) => maskReply(textOf(passage), credentials))
    .join('\n\n');

/** OpenClaw's errors can quote a command or a provider's response. */
export const errorText = ({ errors, secrets }: Turn, max: number): string =>
  keepStart(redact(errors.join('\n\n'), secrets, { to: 2 * max, mask: MASK }), max);

/** The end of the reasoning. */
export function reasoningText({ reasoning, secrets, outcome }: Turn): string {
  const from = boundary(reasoning, Math.max(0, reasoning.length - REASONING_CHARS));
  const text = redact(reasoning, secrets, { from, mask: MASK });
  return (from > 0 ? '…' : '') + withoutSecretStart(text, secrets, outcome ? TELLING_CHARS : 1);
}

const maskNote = memoized((passage: Passage, secrets: Secrets) => {
  const start = { ...passage, reported: passage.reported.slice(0, NOTE_SOURCE_CHARS) };
  return safeLine(textOf(start), NOTE_CHARS, secrets);
});

const noteText = (passage: Passage, turn: Turn) => holdBack(maskNote(passage, turn.secrets), passage, turn);

/** Whether a report only adds to one whose note is full already. */
export function overflowsNote(turn: Turn, { id, text }: EventOf<'commentary'>): boolean {
  const last = passagesOf(turn).at(-1);
  if (last?.role !== 'open' || last.id !== id || last.written !== '') return false;
  return (
    last.reported.length > NOTE_SOURCE_CHARS && text.startsWith(last.reported.slice(0, NOTE_SOURCE_CHARS))
  );
}

/** What the panel lists. */
export function processOf(turn: Turn): ProcessEntry[] {
  const content = new Set(contentOf(turn));
  return turn.entries.flatMap((entry): ProcessEntry[] => {
    if (entry.kind === 'call') return [entry];
    const text = content.has(entry) ? '' : noteText(entry, turn);
    return text === '' ? [] : [{ kind: 'note', text, at: entry.at }];
  });
}

/** What the agent has said last, unless that shows in the answer. */
export function latestNote(turn: Turn): string {
  const last = passagesOf(turn).at(-1);
  return last && isAside(last) ? noteText(last, turn) : '';
}

/** Whether the turn has more than a draft to give the chat. */
export const hasReply = (turn: Turn): boolean =>
  turn.errors.length > 0 || contentOf(turn).some((passage) => !isDraft(passage) || passage.isDelivered);
