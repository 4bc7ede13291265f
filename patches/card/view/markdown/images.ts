// The images that a text names by a file's path.
import { outlineOf, type Block, type Outline } from './blocks';
import { applyEdits, type Edit, type Range } from './edits';
import { spansOf, type Span } from './spans';
import { attributeOf } from './tags';

/** From an image's address, as it was written, to the key of its upload. */
export type ImageKeys = ReadonlyMap<string, string>;

interface Image extends Range {
  alt: string;
  address: string;
}

const MAY_HAVE_IMAGE = /!\[|<img\s/i;
/** CommonMark wants angle brackets around an address with spaces, and models leave them out. */
const WITH_SPACES = /!\[([^[\]\n]{0,200})\]\(((?:[^()<>\n]|\([^()<>\n]{0,40}\)){1,300}\.\w{3,4})\)/g;
/** A scheme has two letters or more, and a drive has one. */
const NOT_A_FILE = /^(?!file:)[a-z][a-z\d+.-]+:|^img_[\w-]+$|^$/i;

function imageOf(span: Span, source: string): Image[] {
  const { from, to } = span;
  if (span.kind === 'image')
    return [{ from, to, alt: source.slice(from + 2, span.labelEnd), address: span.href }];
  if (span.kind !== 'tag' || span.tag.name !== 'img') return [];
  const alt = (attributeOf(span.tag, 'alt') ?? '').replace(/[[\]\\]/g, '');
  return [{ from, to, alt, address: attributeOf(span.tag, 'src') ?? '' }];
}

/** In order. */
function imagesOf(block: Block, references: Outline['references']): Image[] {
  const { kind, source } = block;
  if ((kind !== 'text' && kind !== 'table') || !MAY_HAVE_IMAGE.test(source)) return [];
  const spans = spansOf(block, references);
  const isTaken = new Uint8Array(source.length);
  for (const span of spans) if (span.kind !== 'link') isTaken.fill(1, span.from, span.to);
  const images = spans.flatMap((span) => imageOf(span, source));
  for (const { 0: whole, 1: alt = '', 2: address = '', index } of source.matchAll(WITH_SPACES)) {
    if (!isTaken[index]) images.push({ from: index, to: index + whole.length, alt, address });
  }
  return images.filter(({ address }) => !NOT_A_FILE.test(address)).sort((a, b) => a.from - b.from);
}

/** Outside code, in order, each once. */
export function imageAddressesIn(markdown: string): string[] {
  if (!MAY_HAVE_IMAGE.test(markdown)) return [];
  const { blocks, references } = outlineOf(markdown);
  const images = blocks.flatMap((block) => imagesOf(block, references));
  return [...new Set(images.map(({ address }) => address))];
}

/** The text with each image that has a key named by that key. */
export function withImageKeys(markdown: string, keys: ImageKeys | undefined): string {
  if (!keys?.size) return markdown;
  const { blocks, references } = outlineOf(markdown);
  return blocks
    .map((block) => {
      const { kind, source, start } = block;
      // A definition that nothing uses any more would show as text.
      const defined = kind === 'definition' && /\]:[\s>]*(?:<([^>]*)|(\S*))/.exec(source);
      if (defined && keys.has(defined[1] ?? defined[2] ?? '')) return `${source.slice(0, start)}\n`;
      const edits = imagesOf(block, references).flatMap(({ from, to, alt, address }): Edit[] => {
        const key = keys.get(address);
        return key ? [{ from, to, text: `![${alt}](${key})` }] : [];
      });
      return applyEdits(source, edits);
    })
    .join('');
}
