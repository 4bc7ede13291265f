// Unified diffs of bytes. Latin-1 maps each byte to one character and back, so nothing is re-encoded.
import {
  applyPatch,
  diffLines,
  formatPatch,
  parsePatch,
  reversePatch,
  structuredPatch,
  type StructuredPatch,
} from 'diff';
import { orElse } from '../common/read';

export interface Diff {
  text: string;
  added: number;
  removed: number;
}

export function diffBytes(name: string, before: Buffer, after: Buffer): Diff {
  const patch = structuredPatch(
    name,
    name,
    before.toString('latin1'),
    after.toString('latin1'),
    undefined,
    undefined,
    {
      context: 3,
    },
  );
  const lines = patch.hunks.flatMap((hunk) => hunk.lines);
  const headers = { includeIndex: false, includeUnderline: false, includeFileHeaders: true };
  return {
    text: lines.length > 0 ? Buffer.from(formatPatch(patch, headers), 'latin1').toString() : '',
    added: lines.filter((line) => line.startsWith('+')).length,
    removed: lines.filter((line) => line.startsWith('-')).length,
  };
}

/** Gives up early, whereas the time that a whole diff takes grows with the square of its size. */
export const differsByAtMost = (lines: number, before: Buffer, after: Buffer): boolean =>
  diffLines(before.toString('latin1'), after.toString('latin1'), { maxEditLength: lines }) !== undefined;

/** Null unless the text is a well-formed diff of exactly one file. */
export function parseDiff(bytes: Buffer): StructuredPatch | null {
  const files = orElse(() => parsePatch(bytes.toString('latin1')), []).filter(
    (file) => file.hunks.length > 0,
  );
  return files.length === 1 ? (files[0] ?? null) : null;
}

/** Null unless every line of context matches. The diff's file names are never used. */
export function applyDiff(source: Buffer, diff: Buffer, direction: 'forward' | 'reverse'): Buffer | null {
  const parsed = parseDiff(diff);
  if (!parsed) return null;
  const patch = direction === 'forward' ? parsed : reversePatch(parsed);
  const result = applyPatch(source.toString('latin1'), patch, {
    fuzzFactor: 0,
    autoConvertLineEndings: false,
  });
  return result === false ? null : Buffer.from(result, 'latin1');
}
