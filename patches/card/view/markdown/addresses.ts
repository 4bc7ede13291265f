// Web addresses that hold Markdown's marks, such as `https://e.com/pkg/__init__.py`.
// Left bare, the marks may be read as emphasis; escaped, they may reach the link as written. In `<…>` neither happens.
import { outlineOf } from './blocks';
import { applyEdits, entity, type Edit, type Range } from './edits';
import { spansOf, type Span } from './spans';

export const IN_ADDRESS = String.raw`[\w.~:/?#@!$&*+,;=%-]`;
const RUN = new RegExp(String.raw`\bhttps?://(?:(?!\*\*)${IN_ADDRESS})+`, 'gi');
/** Marks at the end belong to the sentence, unless they end a name such as `__init__`. */
const ADDRESS = /^.*(?:[^?!.,:;*_~]|(?<=__[a-z_]{1,40})__)/;
/** The address may go on with a bracket or a Chinese name, and half of it would be a wrong link. */
const GOES_ON = /^(?:.[(['{\\^]|[/=_-]\p{L})/u;
const MARK = /\*|~~|\b_|_\b/;

function markedAddresses(text: string): Range[] {
  return [...text.matchAll(RUN)].flatMap(({ 0: run, index: from }) => {
    const address = ADDRESS.exec(run)?.[0] ?? '';
    const end = from + run.length;
    const isMarked = MARK.test(address) && !GOES_ON.test(text.slice(end - 1, end + 1));
    return isMarked ? [{ from, to: from + address.length }] : [];
  });
}

/** `next` is the first span that does not end before the address. */
function protect(source: string, { from, to }: Range, next: Span | undefined): string {
  const address = source.slice(from, to);
  if (!next || next.from >= to) return `<${address}>`;
  const isLabel = next.kind === 'link' && next.from === from - 1 && source.startsWith('](', to);
  return isLabel ? address.replace(/[*_~]/g, entity) : address;
}

export function withWholeAddresses(markdown: string): string {
  if (markedAddresses(markdown).length === 0) return markdown;
  const { blocks, references } = outlineOf(markdown);
  const rewritten = blocks.map((block) => {
    if (block.kind !== 'text' && block.kind !== 'table') return block.source;
    const spans = spansOf(block, references).reverse();
    const edits = markedAddresses(block.source).map((address): Edit => {
      while ((spans.at(-1)?.to ?? Infinity) <= address.from) spans.pop();
      return { ...address, text: protect(block.source, address, spans.at(-1)) };
    });
    return applyEdits(block.source, edits);
  });
  return rewritten.join('');
}
