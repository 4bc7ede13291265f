// TeX, which Feishu does not typeset and Markdown would take characters out of.
import type { RuleBlock } from 'markdown-it/lib/parser_block.mjs';
import { entity } from './edits';

const { raw } = String;

/** Ends at the next bracket of TeX's, so that no character is read twice. */
const IN_BRACKETS = raw`(?:\\\\|\\[^\\()[\]\x60]|(?!\]\(http)[^\\\x60]){1,400}`;
/** Prices have dollar signs too, with a sentence, bold text, a link or a tag between them. */
export const IN_DOLLARS = raw`(?![\s*$])(?:(?!\*\*|\]\(http|<(?:at|font)\b)[^$\x60\n\u3000-\u303f\uff00-\uffef]){1,200}`;

/** A formula within a paragraph, or a name such as `__init__`, as part of a pattern. `\[1\]`, with no sign of mathematics, is an escape. */
export const VERBATIM = [
  raw`\\\(${IN_BRACKETS}\\\)`,
  raw`\\\[(?=\s|[^\\\n]{0,200}(?:[=^_+*/<{]|\\[a-zA-Z]))${IN_BRACKETS}\\\]`,
  raw`\$\$[^$\x60]{1,400}\$\$`,
  raw`\$${IN_DOLLARS}(?<![\s\\[(])\$(?!\d)`,
  raw`\b__[a-z]{1,20}(?:_[a-z]{1,20})?__\b`,
].join('|');

export const FORMULA_MARKUP = /[*~[<`]|\\(?![a-zA-Z])|(?<![a-zA-Z\d])_|_(?![a-zA-Z\d])/g;
const BLOCK_MARK = /^[#>+=|:-]|(?<=^\d{1,9})[.)](?=\s|$)/;

/** One line of a formula that has lines of its own, such as `- b`, which is no list. */
export const escapeFormulaLine = (line: string): string =>
  line.replace(FORMULA_MARKUP, entity).replace(BLOCK_MARK, entity);

/** Reads from a line that is only `$$` or `\[` to the formula's end, or as far as it has been written. */
export const formulaBlock: RuleBlock = (state, first, end, silent) => {
  const lineAt = (line: number) =>
    state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]).trimEnd();
  const indentAt = (line: number) => (state.sCount[line] ?? 0) - state.blkIndent;
  const opener = lineAt(first);
  if ((opener !== '$$' && opener !== '\\[') || indentAt(first) >= 4) return false;
  if (silent) return true;
  let line = first + 1;
  while (line < end && indentAt(line) >= 0 && !/^(?:$|```|~~~)/.test(lineAt(line))) {
    if (lineAt(line++).includes(opener === '$$' ? '$$' : '\\]')) break;
  }
  state.push('formula', '', 0).map = [first, line];
  state.line = line;
  return true;
};
