import { parsePatch } from 'diff';

export interface DiffLine {
  kind: 'hunk' | 'same' | 'added' | 'removed';
  text: string;
  /** Its number in the file before and after. */
  before?: number;
  after?: number;
}

export function diffLines(diff: string): DiffLine[] {
  return parsePatch(diff)
    .flatMap(({ hunks }) => hunks)
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => {
      let before = oldStart;
      let after = newStart;
      const body = lines.map((line): DiffLine => {
        const text = line.slice(1).replaceAll('\t', '  ');
        if (line.startsWith('+')) return { kind: 'added', text, after: after++ };
        if (line.startsWith('-')) return { kind: 'removed', text, before: before++ };
        if (line.startsWith('\\')) return { kind: 'hunk', text: line };
        return { kind: 'same', text, before: before++, after: after++ };
      });
      return [{ kind: 'hunk', text: `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@` }, ...body];
    });
}

/** Finds the query as typed, in any case. */
export const searchPattern = (query: string): RegExp =>
  new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi');

export function matchingLines(lines: DiffLine[], query: string): number[] {
  if (query === '') return [];
  const pattern = searchPattern(query);
  return lines.flatMap(({ text }, index) => (text.search(pattern) >= 0 ? [index] : []));
}
