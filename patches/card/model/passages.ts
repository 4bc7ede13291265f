// What a passage of the agent's text says, and whether that makes it part of the answer.
import { withoutTokens } from './control-tokens';
import { memoized, wireBytes } from './text';
import type { Passage } from './turn';

/** A few sentences, in Chinese as in English. */
const ASIDE_BYTES = 360;
/** These find their marks in a report too, which has no line breaks. */
const CODE_OR_TABLE = /```|~~~|\| ?:?-{3}|-{3}:? ?\||\n\n(?: {4}|\t)/;
const LIST_ITEM = /(?:^ *|[:：.。] )(?:[-*+]|\d{1,3}[.)]) |^ *\d{1,3}、/gm;
const HEADING_OR_QUOTE = /(?:^| )(?:#{1,6}|>) /;
const HELD_WORDS = 3;
const FLATTENED_FENCE = / (`{3,}\w*|~{3,}\w*)(?: |$)/g;

/** OpenClaw holds back part of one line, or a fence. An end with more gaps than that may have been several lines. */
const maySpanLines = (end: string) =>
  end
    .replace(FLATTENED_FENCE, '')
    .trim()
    .split(' ', HELD_WORDS + 1).length > HELD_WORDS;

export const squash = (text: string): string => text.replace(/\s+/g, '');

/** What follows `start` in a text that begins with it, white space apart. Undefined if it does not. */
export function restAfter(text: string, start: string): string | undefined {
  const known = squash(start);
  if (!squash(text).startsWith(known)) return undefined;
  let end = 0;
  for (let seen = 0; seen < known.length; end++) if (/\S/.test(text.charAt(end))) seen++;
  return text.slice(end);
}

/** The text as written, and what only the report has: the end that OpenClaw held back from the last draft, or all. */
const partsOf = memoized((passage: Passage): { written: string; flattened: string } => {
  if (passage.role === 'reply') return { written: passage.written, flattened: '' };
  const [written, reported] = [withoutTokens(passage.written), withoutTokens(passage.reported)];
  return { written, flattened: written === '' ? reported : (restAfter(reported, written) ?? '') };
});

export function textOf(passage: Passage): string {
  const { written, flattened } = partsOf(passage);
  return written === '' ? flattened : written + flattened.replace(FLATTENED_FENCE, '\n$1\n').trimEnd();
}

/** Whether it is still being written, and nothing has shown yet that a call will follow. */
export const isDraft = ({ role, reported }: Passage): boolean => role === 'open' && reported === '';

/** Whether text before a call is plainly an answer, and can be shown as it was meant. */
export const readsAsAnswer = memoized((passage: Passage): boolean => {
  const { role, written } = passage;
  // A report that is still growing is judged once, when it is whole.
  if (role === 'commentary' || (role === 'open' && written === '')) return false;
  const text = textOf(passage);
  const hasBlocks = CODE_OR_TABLE.test(text) || (text.match(LIST_ITEM)?.length ?? 0) > 1;
  const isLong = wireBytes(text) > ASIDE_BYTES;
  // With its line breaks lost, only prose still reads right.
  const hasLostBreaks = written === '' || maySpanLines(partsOf(passage).flattened);
  return hasLostBreaks ? isLong && !hasBlocks && !HEADING_OR_QUOTE.test(text) : isLong || hasBlocks;
});

/** Whether it belongs in the panel and not in the answer. */
export const isAside = (passage: Passage): boolean =>
  passage.role !== 'reply' && !isDraft(passage) && !readsAsAnswer(passage);
