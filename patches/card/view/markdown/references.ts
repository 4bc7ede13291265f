// Links of the form `[text][label]`, whose address is defined elsewhere in the text.
import type { Outline } from './blocks';
import { spansOf } from './spans';

/** A long address that is used again and again could make a short text a very long one. */
const MAX_GROWTH = 10;

/** Feishu refuses a message that links to anything else. */
export const isAllowedLink = (href: string): boolean => /^(?:https?|tel):\/\/\S/i.test(href);

/** An address as it can stand between the round brackets of a link, also in a table. */
export const destination = (href: string): string =>
  href.replace(/\\?([\s()<>|])/g, (_, char: string) =>
    /[()]/.test(char) ? `%${char.charCodeAt(0).toString(16)}` : encodeURIComponent(char),
  );

/**
 * The text with each address written where it is used, and with no definitions left.
 * One that served no link, such as the footnote `[^1]: 年报`, would never show: it becomes text.
 */
export function withoutReferences({ blocks, references }: Outline): string {
  const allowed = Object.fromEntries(
    Object.entries(references).filter(([label, { href }]) => isAllowedLink(href) && !label.startsWith('^')),
  );
  const [written, unwritten] = [new Set<string>(), new Set<string>()];
  let room = MAX_GROWTH * blocks.reduce((sum, { source }) => sum + source.length, 0);
  const inlined = blocks.map((block) => {
    let [text, done] = ['', 0];
    const links = spansOf(block, allowed).filter((span) => 'href' in span);
    for (const { href, labelEnd, to } of links.sort((a, b) => a.labelEnd - b.labelEnd)) {
      if (block.source[to - 1] !== ']') continue;
      room -= href.length;
      (room < 0 ? unwritten : written).add(href);
      if (room < 0) continue;
      text += `${block.source.slice(done, labelEnd)}](${destination(href)})`;
      done = to;
    }
    return text + block.source.slice(done);
  });
  return blocks
    .map(({ kind, source, start, indent }, index) => {
      if (kind !== 'definition') return inlined[index];
      const href = /\]:[\s>]*<?([^\s>]*)/.exec(source)?.[1] ?? '';
      const isSpent = written.has(href) && !unwritten.has(href);
      // A rule on the next line would make a heading of the text.
      const gap = /^[ \t>]*(?:=+|-+)[ \t]*(?:\n|$)/.test(blocks[index + 1]?.source ?? '')
        ? `${indent}\n`
        : '';
      return source.slice(0, start) + (isSpent ? '\n' : `&#91;${source.slice(start + 1)}${gap}`);
    })
    .join('');
}
