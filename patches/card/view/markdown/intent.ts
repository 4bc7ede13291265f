// Rewrites a text so that CommonMark reads it as its writer meant it: emphasis shows as such, and what is not Markdown keeps every character.
import { withWholeAddresses } from './addresses';
import { outlineOf, type Block, type Outline } from './blocks';
import { applyEdits, entities, entityEdits, type Edit, type Range } from './edits';
import { EmphasisReader, type Emphasis } from './emphasis';
import { escapeFormulaLine, FORMULA_MARKUP, VERBATIM } from './formulas';
import { isAllowedLink } from './references';
import { inlineTextsOf, spansIn, type Span } from './spans';

const MAY_MATTER = /[*_~\\$]/;
const TOKEN = new RegExp(String.raw`(${VERBATIM})|\*+|_+|~+|\\|\n`, 'g');
/** How much text around a mark is looked at. */
const [BEFORE_CHARS, AFTER_CHARS] = [200, 30];

/** A backslash before a letter, as in `\d` or `C:\用户`, or one that begins a path, is no escape of Markdown's. */
const PLAIN_BACKSLASH =
  /\\[\p{L}\p{N}]|(?<=(?<![a-z])[a-z]:|(?<![!#-&)-~])\.\.?|\w%)\\(?!\\)|(?<![!#-&*-9?-~]|\b[a-z]:)\\\\(?=[\w.?-]+\\|\w[\w.-]{2})/iuy;
const ESCAPABLE = /[!-/:-@[-`{-~\n]/;

/** A part that is not read for emphasis, and any edits that it needs. */
type Closed = Range & { edits?: Edit[] };

const MARKS = /(?<!\\)(?:\*+|~~|(?<![\p{L}\p{N}_])_+|_+(?![\p{L}\p{N}_]))/gu;

/** Code, tags, addresses, and labels that must go on matching their definitions. */
function closedParts(span: Span, text: string): Closed[] {
  if (span.kind !== 'link') return span.kind === 'escape' ? [] : [span];
  const { from, to, labelEnd, href } = span;
  const label = text.slice(from, labelEnd);
  const tail = { from: labelEnd, to };
  if (isAllowedLink(href)) return text[to - 1] === ')' ? [tail] : [span];
  // The link will become text, where an odd mark in its label could pair with one outside it.
  const hasOddMark = !label.includes('`') && (label.match(MARKS)?.length ?? 0) % 2 === 1;
  return hasOddMark ? [{ from, to: labelEnd, edits: entityEdits(label, MARKS, from) }, tail] : [tail];
}

interface Reading {
  edits: Edit[];
  emphases: Emphasis[];
}

function readInline(text: string, references: Outline['references'], isCell: boolean): Reading {
  const closed = spansIn(text, references)
    .flatMap((span) => closedParts(span, text))
    .sort((a, b) => b.from - a.from);
  const emphasis = new EmphasisReader();
  const edits: Edit[] = [];
  /** Whoever wrote one plain backslash on a line did not mean the others as escapes. */
  let hasPlainBackslash = false;
  let at = 0;
  const write = (length: number, written: string) => {
    if (written !== text.slice(at, at + length)) edits.push({ from: at, to: at + length, text: written });
    TOKEN.lastIndex = at + length;
  };
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(text));) {
    const [token, verbatim] = match;
    at = match.index;
    while ((closed.at(-1)?.to ?? Infinity) <= at) closed.pop();
    const part = closed.at(-1);
    if (part && part.from <= at) {
      for (const edit of part.edits ?? []) if (edit.from >= at) edits.push(edit);
      TOKEN.lastIndex = part.to;
    } else if (verbatim) {
      for (const edit of entityEdits(verbatim, FORMULA_MARKUP, at)) {
        // In a table, `\|` is the only way to write a bar.
        if (!(isCell && text.startsWith('\\|', edit.from))) edits.push(edit);
      }
    } else if (token === '\n') {
      hasPlainBackslash = false;
      emphasis.newLine(at);
    } else if (token === '\\') {
      PLAIN_BACKSLASH.lastIndex = at;
      hasPlainBackslash ||= PLAIN_BACKSLASH.test(text);
      const next = text.charAt(at + 1);
      if (!ESCAPABLE.test(next)) continue;
      if (!hasPlainBackslash || next === '`' || (isCell && next === '|'))
        TOKEN.lastIndex += Number(next !== '\n');
      // What the backslash kept from being markup must not become it now.
      else if (/[[\]<]/.test(next)) write(2, entities(token + next));
      else write(1, entities(token));
    } else {
      const end = at + token.length;
      const before = `\n${text.slice(Math.max(0, at - BEFORE_CHARS), at)}`;
      const after = `${text.slice(end, end + AFTER_CHARS)}\n`;
      write(token.length, emphasis.read({ marks: token, at, before, after }));
    }
  }
  return { edits, emphases: emphasis.found };
}

/** With offsets in the block's source. */
function readBlock(block: Block, references: Outline['references']): Reading {
  const all: Reading = { edits: [], emphases: [] };
  for (const { text, offset } of inlineTextsOf(block)) {
    if (!MAY_MATTER.test(text)) continue;
    const moved = <T extends Range>(range: T): T => ({
      ...range,
      from: range.from + offset,
      to: range.to + offset,
    });
    const { edits, emphases } = readInline(text, references, block.kind === 'table');
    for (const edit of edits) all.edits.push(moved(edit));
    for (const emphasis of emphases) all.emphases.push(moved(emphasis));
  }
  return all;
}

export const emphasesOf = (block: Block): Emphasis[] => readBlock(block, {}).emphases;

function formulaAsWritten({ source, start, indent }: Block): string {
  const lines = indent.includes('>') ? /^([ \t>]*)(.*)/gm : /^([ \t]*)(.*)/gm;
  const escaped = (_: string, marks: string, line: string) => marks + escapeFormulaLine(line);
  return source.slice(0, start) + source.slice(start).replace(lines, escaped);
}

/** To Feishu a formula's lines are prose, so only an empty line keeps them out of the paragraph beside them. */
function gapBetween(before: Block | undefined, block: Block): string {
  if (!before || (before.kind !== 'formula' && block.kind !== 'formula')) return '';
  const isEmpty = ({ source }: Block) => /^[\s>]*$/.test(source);
  const opensItem = /[^\s>]/.test(block.source.slice(0, block.start));
  return isEmpty(before) || isEmpty(block) || opensItem ? '' : `${block.indent.trimEnd()}\n`;
}

export function asMeant(markdown: string): string {
  if (!MAY_MATTER.test(markdown)) return markdown;
  const { blocks, references } = outlineOf(withWholeAddresses(markdown));
  const rewritten = (block: Block) =>
    block.kind === 'formula'
      ? formulaAsWritten(block)
      : applyEdits(block.source, readBlock(block, references).edits);
  return blocks.map((block, index) => gapBetween(blocks[index - 1], block) + rewritten(block)).join('');
}
