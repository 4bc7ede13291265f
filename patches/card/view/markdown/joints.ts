// What a block needs on either side of a page break, so that both pages read as the whole did.
import type { Block } from './blocks';

export interface Joints {
  /** The offset before which a cut would leave nothing but a fence or a table's header. */
  bodyStart: number;
  /** The offset from which only the closing fence is left. */
  bodyEnd: number;
  /** Ends the page before a cut. */
  foot: string;
  /** For a page that begins at `at`: what it begins with, and the offset from which the source follows that. */
  resume(at: number): { head: string; from: number };
}

/** At the start of a page, this would open a block that it did not open in the middle of a paragraph. */
const BLOCK_MARK = /^(?:```|~~~|>|(?:[#*+-]|\d{1,9}[.)])[#\s]|\[[^\]]*\]:)/;
const LEADING_MARKS = /[ \t>]*/y;
const LEADING_SPACE = /[ \t]*/y;

const isLineStart = (source: string, at: number) => source[at - 1] === '\n';
const afterLine = (source: string, from: number) => source.indexOf('\n', from) + 1 || source.length;

function skipMarks({ source, indent }: Block, at: number): number {
  const marks = isLineStart(source, at) && indent.includes('>') ? LEADING_MARKS : LEADING_SPACE;
  marks.lastIndex = at;
  return at + (marks.exec(source)?.[0].length ?? 0);
}

const guard = (source: string, at: number) => (BLOCK_MARK.test(source.slice(at, at + 100)) ? '\u200b' : '');

/** Any block can be cut as prose is. */
export function proseJoints(block: Block): Joints {
  const { source, opening, start } = block;
  return {
    bodyStart: 0,
    bodyEnd: source.length,
    foot: '',
    resume(at) {
      if (at === 0) return { head: opening, from: start };
      const from = skipMarks(block, at);
      return { head: opening + guard(source, from), from };
    },
  };
}

function tableJoints(block: Block): Joints {
  const { source, opening, indent, start } = block;
  const bodyStart = afterLine(source, afterLine(source, 0));
  const header = opening + source.slice(start, bodyStart);
  return {
    ...proseJoints(block),
    bodyStart,
    resume(at) {
      if (at === 0) return { head: opening, from: start };
      return { head: isLineStart(source, at) ? header : `${header}${indent}| `, from: at };
    },
  };
}

function fenceJoints(block: Block, marker: string, info: string): Joints {
  const { source, opening, indent, start, code = '' } = block;
  const lines = (text: string) => text.replace(/\n$/, '').split('\n').length;
  const isClosed = lines(source) > (code === '' ? 1 : 1 + lines(code));
  const reopened = `${opening}${marker}${/^\s*([\w+#.-]{1,16})(?!\S)/.exec(info)?.[1] ?? ''}\n`;
  return {
    bodyStart: afterLine(source, 0),
    bodyEnd: isClosed ? source.lastIndexOf('\n', source.length - 2) + 1 : source.length,
    foot: `\n${indent}${marker}`,
    resume(at) {
      if (at === 0) return { head: opening, from: start };
      if (isLineStart(source, at)) return { head: reopened, from: at };
      const wouldClose = source
        .slice(at, at + marker.length + 3)
        .trimStart()
        .startsWith(marker);
      return { head: reopened + indent + (wouldClose ? '\u200b' : ''), from: at };
    },
  };
}

function indentedJoints(block: Block): Joints {
  const { source, opening, code = '' } = block;
  const codeLines = code.split('\n');
  /** From the start of each line in the source to the indent that the code itself has there. */
  const indents = new Map<number, string>();
  for (let [at, line] = [0, 0]; at < source.length; at = afterLine(source, at), line++) {
    indents.set(at, codeLines[line] ?? '');
  }
  return {
    ...proseJoints(block),
    resume(at) {
      const line = indents.get(at);
      if (line === undefined) return { head: `${opening}    `, from: at };
      const text = line.replace(/^[ \t]+/, '');
      const end = afterLine(source, at) - (source[afterLine(source, at) - 1] === '\n' ? 1 : 0);
      return { head: `${opening}    ${line.slice(0, line.length - text.length)}`, from: end - text.length };
    },
  };
}

export function jointsOf(block: Block): Joints {
  if (block.fence) return fenceJoints(block, block.fence.marker, block.fence.info);
  if (block.kind === 'indented') return indentedJoints(block);
  return block.kind === 'table' ? tableJoints(block) : proseJoints(block);
}
