// A text's blocks, each with its place in the source and in the lists and quotes around it.
import StateBlock from 'markdown-it/lib/rules_block/state_block.mjs';
import type Token from 'markdown-it/lib/token.mjs';
import { formulaBlock } from './formulas';
import { lazily, newParser, wrapRule } from './parser';

export interface Block {
  kind: 'text' | 'fence' | 'indented' | 'table' | 'definition' | 'formula';
  /** Whole lines. The sources of all blocks, joined, are the text. */
  source: string;
  /** Where in `source` the block itself begins, after the marks of its lists and quotes. */
  start: number;
  /** What opens those lists and quotes afresh, such as `1. > `. */
  opening: string;
  /** What keeps a further line inside them. */
  indent: string;
  /** For code: its lines, with no marks or indent. */
  code?: string;
  /** For a fence: its marker, and what follows that. */
  fence?: { marker: string; info: string };
}

export interface Outline {
  blocks: Block[];
  /** Where each label that the text defines leads. */
  references: Record<string, { href: string }>;
}

const KINDS: Record<string, Block['kind'] | undefined> = {
  paragraph_open: 'text',
  heading_open: 'text',
  hr: 'text',
  fence: 'fence',
  code_block: 'indented',
  table_open: 'table',
  definition: 'definition',
  formula: 'formula',
};

/** markdown-it's tokens know their lines but not their columns, so one of these goes before each block. */
interface Place {
  offset: number;
  /** The column of the innermost list item's content, counted from the innermost quote. */
  column: number;
}

/** Keeps no cells: short rows under a wide header are filled up, to tens of thousands of them. */
class StateWithoutCells extends StateBlock {
  private unkept?: Token;

  override push(type: string, tag: string, nesting: Token['nesting']): Token {
    if (tag !== 'td' && type !== 'inline') return super.push(type, tag, nesting);
    return (this.unkept ??= new this.Token('', '', 0));
  }
}

const parser = lazily(() => {
  const md = newParser();
  md.block.State = StateWithoutCells;
  md.block.ruler.before('table', 'place', (state, line) => {
    const offset = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
    state.push('place', '', 0).meta = { offset, column: state.blkIndent } satisfies Place;
    return false;
  });
  md.block.ruler.after('place', 'formula', formulaBlock, { alt: ['paragraph'] });
  wrapRule(md.block.ruler, newParser().block.ruler, 'reference', (rule) => (state, line, ...rest) => {
    if (!rule(state, line, ...rest)) return false;
    state.push('definition', '', 0).map = [line, state.line];
    return true;
  });
  return md;
});

interface Container extends Pick<Block, 'opening' | 'indent'> {
  column: number;
}

const TOP: Container = { opening: '', indent: '', column: 0 };

function inside(outer: Container, token: Token, next?: Token): Container {
  if (token.type === 'blockquote_open')
    return { opening: `${outer.opening}> `, indent: `${outer.indent}> `, column: 0 };
  const { column } = next?.type === 'place' ? (next.meta as Place) : outer;
  const [marker, width] = [token.info + token.markup, column - outer.column];
  // Five spaces after a marker would begin indented code.
  const opening = marker.padEnd(Math.min(width, marker.length + 4)).padStart(width);
  return { opening: outer.opening + opening, indent: outer.indent + ' '.repeat(width), column };
}

export function outlineOf(markdown: string): Outline {
  const [md, tokens] = [parser(), [] as Token[]];
  const { references }: Pick<Outline, 'references'> = { references: {} };
  // To a parser a line may as well end in a space, and this way no offset moves.
  md.block.parse(markdown.replaceAll('\r', ' '), md, { references }, tokens);

  const lineStarts = [0, ...Array.from(markdown.matchAll(/\n/g), ({ index }) => index + 1)];
  const blocks: Block[] = [];
  const containers: Container[] = [];
  let done = 0;
  /** Blank lines, empty items, and whatever is nested too deeply. */
  const addGap = (to: number) => {
    if (to > done)
      blocks.push({ kind: 'text', source: markdown.slice(done, to), start: 0, opening: '', indent: '' });
  };
  for (const [index, token] of tokens.entries()) {
    const container = containers.at(-1) ?? TOP;
    if (token.tag === 'li' || token.tag === 'blockquote') {
      if (token.nesting > 0) containers.push(inside(container, token, tokens[index + 1]));
      else containers.pop();
    }
    const kind = KINDS[token.type];
    if (!kind || !token.map) continue;
    const [from = 0, to = 0] = token.map.map((line) => lineStarts[line] ?? markdown.length);
    addGap(from);
    done = to;
    blocks.push({
      kind,
      source: markdown.slice(from, to),
      start: (tokens[index - 1]?.meta as Place).offset - from,
      opening: container.opening,
      indent: container.indent,
      code: token.tag === 'code' ? token.content : undefined,
      fence: kind === 'fence' ? { marker: token.markup, info: token.info } : undefined,
    });
  }
  addGap(markdown.length);
  return { blocks, references };
}
