// Sorts a diff's changed lines by the part of the file that they belong to.
import type { BundlePart, Preview } from '../../app/manager/api';
import type { DiffLine } from './lines';

export interface OutlinePart extends Omit<BundlePart, 'firstLine'> {
  id: string;
  added: number;
  removed: number;
}

/** Undefined for a line that does not change. */
function partOf({ kind, before = 0, after = 0 }: DiffLine, parts: Preview['parts']): BundlePart | undefined {
  if (kind === 'added') return parts.after.findLast(({ firstLine }) => firstLine <= after);
  if (kind === 'removed') return parts.before.findLast(({ firstLine }) => firstLine <= before);
  return undefined;
}

const idOf = ({ kind, name = '' }: BundlePart) => `${kind} ${name}`;

export function outlineOf(lines: DiffLine[], parts: Preview['parts']): OutlinePart[] {
  const outline = new Map<string, OutlinePart>();
  for (const line of lines) {
    const part = partOf(line, parts);
    if (!part) continue;
    const id = idOf(part);
    const row = outline.get(id) ?? { ...part, id, added: 0, removed: 0 };
    // Of a library that is updated, the new version is the one to name.
    if (line.kind === 'added') outline.set(id, { ...row, ...part, added: row.added + 1 });
    else outline.set(id, { ...row, removed: row.removed + 1 });
  }
  return [...outline.values()];
}

const CONTEXT_LINES = 3;
const GAP: DiffLine = { kind: 'hunk', text: '⋯' };

/** One part's changes, with the nearest lines that they keep or replace. A part is spread over the file, so gaps are marked. */
export function linesOfPart(lines: DiffLine[], parts: Preview['parts'], id: string): DiffLine[] {
  const isInPart = lines.map((line) => {
    const part = partOf(line, parts);
    return part !== undefined && idOf(part) === id;
  });
  function isBesidePart({ kind }: DiffLine, index: number): boolean {
    const start = Math.max(0, index - CONTEXT_LINES);
    const nearby = lines.slice(start, index + CONTEXT_LINES + 1);
    return kind !== 'hunk' && nearby.some((other, offset) => isInPart[start + offset] && other.kind !== kind);
  }
  const isShown = lines.map((line, index) => isInPart[index] || isBesidePart(line, index));
  return lines
    .flatMap((line, index) => (!isShown[index] ? [] : isShown[index - 1] ? [line] : [GAP, line]))
    .slice(1);
}
