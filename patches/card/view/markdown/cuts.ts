// Where a block that is longer than a page is cut.
import { boundary } from '../../model/text';
import type { Block } from './blocks';
import { ZERO_WIDTH_SPACE, type Emphasis } from './emphasis';
import { emphasesOf } from './intent';
import { spansOf } from './spans';

/** For each offset in a block, whether a cut there would fall inside inline code, a link, a tag or one of `whole`. */
function insideSpans(block: Block, whole: Emphasis[]): Uint8Array {
  const inside = new Uint8Array(block.source.length + 1);
  for (const { from, to } of [...spansOf(block), ...whole]) inside.fill(1, from + 1, to);
  return inside;
}

/** Where a block may be cut, and what closes and reopens its emphasis there. */
export interface Cuts {
  inside: Uint8Array;
  /** Too long to be kept on one page. The outermost is first. */
  long: Emphasis[];
}

/** Emphasis up to this length is kept whole. Two of them fit the smallest page. */
const SHORT_EMPHASIS = 50;
/** As much as the marks that close emphasis can take. */
export const LONGEST_CLOSER = `${ZERO_WIDTH_SPACE}~~***___`;

export function cutsOf(block: Block): Cuts {
  const emphases = emphasesOf(block);
  const isLong = ({ from, to }: Emphasis) => to - from > SHORT_EMPHASIS;
  const long = emphases.filter(isLong).sort((a, b) => a.from - b.from);
  // Each part of a long one keeps a few characters between its marks.
  const ends = long.flatMap(({ mark, from, to }) => [
    { mark, from, to: from + 6 },
    { mark, from: to - 6, to },
  ]);
  return { inside: insideSpans(block, [...emphases.filter((one) => !isLong(one)), ...ends]), long };
}

/** The marks that are open at a cut. */
export const marksAt = ({ long }: Cuts, at: number): string[] =>
  long.filter(({ from, to }) => from < at && at < to).map(({ mark }) => mark);

/** The end of the last whole line in `from..to`. */
export function lineCut(source: string, from: number, to: number, inside: Uint8Array): number | undefined {
  for (let at = to; at > from; at--) if (source[at - 1] === '\n' && !inside[at]) return at;
  return undefined;
}

/** Where to cut a line that is longer than a page: after a sentence or a word if one is near. */
export function wordCut(source: string, from: number, to: number, inside: Uint8Array): number {
  const floor = Math.max(from + Math.ceil((to - from) / 2), to - 200);
  for (const breaks of ['。！？；', ' ，、']) {
    for (let at = to; at >= floor; at--) if (breaks.includes(source.charAt(at - 1)) && !inside[at]) return at;
  }
  let at = to;
  while (at > from && inside[at]) at--;
  if (at === from) at = to;
  const entity = /&#?\w{0,6}$/.exec(source.slice(Math.max(from + 1, at - 8), at));
  const cut = boundary(source, at - (entity?.[0].length ?? 0));
  return cut > from ? cut : to;
}
