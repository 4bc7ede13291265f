// markdown-it, set up to read as Feishu does: CommonMark with tables and strikethrough, and no HTML blocks.
// Only its two parsers are taken. The renderer and the typographer would add half as much again to the payload.
import type MarkdownIt from 'markdown-it';
import { parseLinkDestination, parseLinkLabel, parseLinkTitle } from 'markdown-it/lib/helpers/index.mjs';
import ParserBlock from 'markdown-it/lib/parser_block.mjs';
import ParserInline from 'markdown-it/lib/parser_inline.mjs';
import type Ruler from 'markdown-it/lib/ruler.mjs';

/** Of quotes, lists (two levels each) or brackets. What lies deeper is read as prose. */
const MAX_NESTING = 20;
/** How far into a quote a line may still leave out its `>`. Looking further ahead takes quadratic time. */
const MAX_LAZY_LINES = 50;

/** A destination as it was written, less its angle brackets, so that it can be written out again. */
function destinationAsWritten(source: string, start: number, max: number) {
  const found = parseLinkDestination(source, start, max);
  return { ...found, str: found.ok ? source.slice(start, found.pos).replace(/^<(.*)>$/, '$1') : '' };
}

export function newParser(): MarkdownIt {
  const [block, inline] = [new ParserBlock(), new ParserInline()];
  const endsLookAhead = { alt: ['blockquote'] };
  block.ruler.push(
    'lazy_limit',
    (state, line) => state.parentType === 'blockquote' && line - state.line > MAX_LAZY_LINES,
    endsLookAhead,
  );
  // Entities stay as written: the payload is built without the table of their names.
  inline.ruler.disable('entity');
  const unchanged = (url: string) => url;
  const partsInUse: Partial<MarkdownIt> = {
    block,
    inline,
    options: { maxNesting: MAX_NESTING } as MarkdownIt['options'],
    helpers: { parseLinkLabel, parseLinkTitle, parseLinkDestination: destinationAsWritten },
    normalizeLink: unchanged,
    normalizeLinkText: unchanged,
    validateLink: () => true,
  };
  return partsInUse as MarkdownIt;
}

/** Puts a rule inside another. A ruler hands out its rules only as a chain, so `spare` is narrowed to the one. */
export function wrapRule<Rule>(
  ruler: Ruler<Rule>,
  spare: Ruler<Rule>,
  name: string,
  wrap: (rule: Rule) => Rule,
) {
  spare.enableOnly(name);
  for (const rule of spare.getRules('')) ruler.at(name, wrap(rule));
}

/** Made on first use: nothing may throw while the payload loads, outside its guard. */
export function lazily<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
