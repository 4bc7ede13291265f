// Where a block has inline code, links, images and tags.
import type StateInline from 'markdown-it/lib/rules_inline/state_inline.mjs';
import type { Block, Outline } from './blocks';
import type { Range } from './edits';
import { lazily, newParser, wrapRule } from './parser';
import { readTag, type Tag } from './tags';

export interface Link extends Range {
  kind: 'link' | 'image';
  href: string;
  /** Where the `]` of its text stands. */
  labelEnd: number;
  isInLink: boolean;
}

/** A backslash and the character after it are an `escape`. Only a link holds other spans. */
export type Span =
  | (Range & { kind: 'code' | 'escape' })
  | (Range & { kind: 'autolink' })
  | (Range & { kind: 'tag'; tag: Tag })
  | Link;

interface Search extends Pick<Outline, 'references'> {
  text: string;
  found: Span[];
}

/** Makes a span of what a rule has just read. Its tokens begin at `first`. */
type Describe = (state: StateInline, range: Range, first: number) => Span | undefined;

const linkSpan =
  (kind: Link['kind']): Describe =>
  (state, range, first) => {
    const token = state.tokens.slice(first, first + 2).find(({ attrs }) => attrs);
    const labelEnd = state.md.helpers.parseLinkLabel(state, range.from + (kind === 'image' ? 1 : 0));
    return { kind, ...range, href: token?.attrs?.[0]?.[1] ?? '', labelEnd, isInLink: state.level > 0 };
  };

const RULES: Record<string, Describe> = {
  // The rule also steps over backticks that nothing closes.
  backticks: (state, range, first) => (state.tokens.length > first ? { kind: 'code', ...range } : undefined),
  escape: (_, range) => ({ kind: 'escape', ...range }),
  autolink: (_, range) => ({ kind: 'autolink', ...range }),
  link: linkSpan('link'),
  image: linkSpan('image'),
};

function report(state: StateInline, span?: Span): void {
  const { text, found } = state.env as Search;
  // An image's text is parsed apart, with offsets of its own.
  if (span && state.src.length === text.length) found.push(span);
}

const parser = lazily(() => {
  const md = newParser();
  const spare = newParser().inline.ruler;
  md.inline.ruler.disable(['emphasis', 'strikethrough', 'newline']);
  md.inline.ruler2.enableOnly([]);
  for (const [name, describe] of Object.entries(RULES)) {
    wrapRule(md.inline.ruler, spare, name, (rule) => (state, silent) => {
      const [from, first] = [state.pos, state.tokens.length];
      if (!rule(state, silent)) return false;
      if (!silent) report(state, describe(state, { from, to: state.pos }, first));
      return true;
    });
  }
  // Feishu's tags are looser than HTML's: `<at ids=a,b>`, and a mention is one thing with the name inside it.
  md.inline.ruler.at('html_inline', (state, silent) => {
    const tag = readTag(state.src, state.pos);
    const to = state.pos + (tag?.length ?? 0);
    if (!tag || to > state.posMax) return false;
    if (!silent) report(state, { kind: 'tag', from: state.pos, to, tag });
    state.pos = to;
    return true;
  });
  return md;
});

const CELL = /(?:\\\||[^|\n])+/g;
const blank = (text: string) => ' '.repeat(text.length);

/** What is read for inline markup, each by itself: a paragraph or heading, or the cells of a table. */
export function inlineTextsOf({ kind, source, indent }: Block): { text: string; offset: number }[] {
  if (kind !== 'text' && kind !== 'table') return [];
  // The marks of a quote are no part of a link or tag that runs over two lines.
  const prose = indent.includes('>') ? source.replace(/^[ \t>]+/gm, blank) : source;
  if (kind === 'text') return [{ text: prose, offset: 0 }];
  return Array.from(prose.matchAll(CELL), ({ 0: text, index }) => ({ text, offset: index }));
}

/** In order of their starts. */
export function spansIn(text: string, references: Outline['references']): Span[] {
  if (!/[`[<\\]/.test(text)) return [];
  const search: Search = { text, references, found: [] };
  parser().inline.parse(text, parser(), search, []);
  return search.found.sort((a, b) => a.from - b.from);
}

/** In order of their starts, as offsets in the block's source. */
export function spansOf(block: Block, references: Outline['references'] = {}): Span[] {
  return inlineTextsOf(block).flatMap(({ text, offset }) => {
    const spans = spansIn(text, references);
    for (const span of spans) {
      span.from += offset;
      span.to += offset;
      if ('labelEnd' in span) span.labelEnd += offset;
    }
    return spans;
  });
}
