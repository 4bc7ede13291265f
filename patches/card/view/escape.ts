// Keeps text from acting as Feishu markup.
import { outlineOf, type Block } from './markdown/blocks';
import { decodeEntities, entity, type Edit } from './markdown/edits';
import { asMeant } from './markdown/intent';
import { mentionsOf, mentionTag, namedBy } from './markdown/mentions';
import { destination, isAllowedLink, withoutReferences } from './markdown/references';
import { spansOf, type Link, type Span } from './markdown/spans';
import { attributeOf, type Tag } from './markdown/tags';

// Besides markup: what would start a block, a link without brackets, or an :EMOJI:.
const ACTIVE =
  /[<>*`[\]~\\$|]|&(?=[#\w])|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/|\w{1,30}:)|(?<=www)\.|(?<=\w)@|^[#+=-]|(?<=^\d{1,9})[.)](?= )/giu;

/** For one line of text that is not the answer: it shows as written and does nothing. */
export const escapeText = (line: string): string => line.replace(ACTIVE, entity);

export const grey = (text: string): string => `<font color='grey'>${escapeText(text)}</font>`;

/** Shows a person's name and, unlike a mention, notifies nobody. */
export const personTag = (openId: string): string =>
  /^ou_\w+$/.test(openId) ? `<person id='${openId}' show_avatar=false></person>` : escapeText(openId);

/** HTML reads these names even with no semicolon, and so does Feishu: `&region=cn` would become `®ion=cn`. */
const BARE_ENTITY =
  /&(?=amp|[lg]t|quot|nbsp|cent|pound|curren|yen|sect|uml|copy|ord[fm]|[lr]aquo|not|shy|reg|macr|deg|plusmn|sup[123]|acute|micro|para|middot|cedil|frac[13]|times|divide|eth|thorn)(?![a-z\d]{1,30};)/g;
const keepAmpersands = (text: string) => text.replace(BARE_ENTITY, '&amp;');

/** The beginnings of a tag, an image or a link that the parser did not take for one, and Feishu still might. */
const STRAY = /<(?=[a-z/!?])|!(?=\[)|(?<=\])\(/gi;
/** A paragraph that only the `<` of its address kept from being a link's definition, which would not show. */
const LIKE_DEFINITION = /^\[(?=[^\]]{1,999}\]:)/;
/** Feishu can refuse an address that runs straight into Chinese. */
const ADDRESS_END = /https?:\/\/[!-~]{1,2000}/g;

function prose(text: string, plain: boolean): string {
  const safe = keepAmpersands(text).replace(STRAY, entity);
  if (!plain) return safe;
  return safe.replace(ADDRESS_END, (url, at: number) =>
    safe.charAt(at + url.length) > '~' ? `${url} ` : url,
  );
}

/** An address that cannot be a link follows its text. Data in an address is of no use to a reader. */
function asText(text: string, href: string): string {
  const address = href.replace(/^(data:[^,]*),.*/is, '$1,…');
  return escapeText(text === '' || text === address ? address : `${text} (${address})`);
}

const linkTo = (text: string, href: string) =>
  isAllowedLink(href)
    ? `[${escapeText(text || href)}](${keepAmpersands(destination(href))})`
    : asText(text, href);

function image(alt: string, source: string, plain: boolean): string {
  const isKey = /^img_[\w-]+$/.test(source);
  return isKey && !plain ? `![${escapeText(alt)}](${source})` : linkTo(alt, source);
}

/** Feishu hides any other tag, and sometimes the text after it. */
const KNOWN_TAG = /^(?:br|hr|font|a|link|text_tag|raw|local_datetime|number_tag)$/;

function rewriteTag(tag: Tag, written: string, plain: boolean): string {
  const { name, inner } = tag;
  if ((name === 'at' || name === 'person') && !written.startsWith('</')) {
    const mentions = plain ? [] : mentionsOf(tag);
    if (mentions.length > 0) return name === 'at' ? mentions.map(mentionTag).join(' ') : written;
    const who = inner?.trim().replace(/^@/, '') || namedBy(tag);
    if (who) return `@${escapeText(who)}`;
  }
  const source = name === 'img' ? attributeOf(tag, 'src') : undefined;
  if (source) return image(attributeOf(tag, 'alt') ?? '', source, plain);
  const href = attributeOf(tag, 'href', 'url');
  const isRefused = plain || (href !== undefined && !isAllowedLink(href));
  if (isRefused && href !== undefined && inner !== undefined) return linkTo(inner, href);
  const isInert = inner === undefined || !/!\[|\]\(/.test(inner);
  if (!isRefused && isInert && KNOWN_TAG.test(name)) return keepAmpersands(written);
  return prose(written, plain);
}

/** Only the two ends of a link are rewritten: its text has spans of its own. */
function linkEdits({ from, to, labelEnd, href }: Link, source: string): Edit[] {
  const ends = (open: string, close: string) => [
    { from, to: from + 1, text: open },
    { from: labelEnd, to, text: close },
  ];
  const tail = source.slice(labelEnd, to);
  if (isAllowedLink(href)) return ends('[', keepAmpersands(tail));
  // `rows[0](x)` was never meant as a link.
  if (!/[:/\\.#]/.test(href)) return ends(entity('['), prose(tail, false).replace(/[*~]/g, entity));
  const label = source.slice(from + 1, labelEnd);
  if (label === '' || decodeEntities(label) === href) return [{ from, to, text: asText('', href) }];
  // With no bracket before it, the text could begin a list or a heading.
  return ends(/^(?:[#>+=~-]|\d+[.)] )/.test(label) ? '\u200b' : '', ` (${asText('', href)})`);
}

function editsOf(span: Span, source: string, plain: boolean): Edit[] {
  const { from, to } = span;
  const written = source.slice(from, to);
  const becomes = (text: string) => [{ from, to, text }];
  switch (span.kind) {
    case 'code':
      return becomes(written);
    case 'escape':
      return becomes(written === '\\<' ? entity('<') : written);
    case 'tag':
      return becomes(rewriteTag(span.tag, written, plain));
    case 'autolink': {
      const href = written.slice(1, -1);
      // An autolink takes no entities, so one that needs them is written out in full.
      return becomes(isAllowedLink(href) && keepAmpersands(href) === href ? written : linkTo('', href));
    }
    case 'link':
      return linkEdits(span, source);
    case 'image': {
      const alt = source.slice(from + 2, span.labelEnd).replace(/\n[\s>]*/g, ' ');
      // A link cannot hold another.
      const isBadge = span.isInLink && isAllowedLink(span.href);
      return becomes(isBadge ? escapeText(alt || span.href) : image(alt, span.href, plain));
    }
  }
}

function escapeBlock({ source, start }: Block, spans: Span[], plain: boolean): string {
  const edits = spans.flatMap((span) => editsOf(span, source, plain)).sort((a, b) => a.from - b.from);
  let [escaped, done] = ['', 0];
  for (const { from, to, text } of edits) {
    if (from < done) continue;
    const before = prose(source.slice(done, from), plain);
    // What stands before a rewritten span must not join with it into an image or a tag.
    const joins = (before.endsWith('!') && text.startsWith('[')) || before.endsWith('<');
    escaped += (joins ? before.replace(/.$/, entity) : before) + text;
    done = to;
  }
  escaped += prose(source.slice(done), plain);
  return escaped.slice(0, start) + escaped.slice(start).replace(LIKE_DEFINITION, entity);
}

/**
 * The answer keeps its Markdown as it was meant, less what Feishu would hide, damage or refuse. Code is left alone.
 * Only Feishu knows whether a well-formed image key or user id exists: `plain` turns those into text too.
 */
export function escapeAnswer(answer: string, plain = false): string {
  const markdown = asMeant(answer);
  if (!plain && !/[<&\]]|!\[/.test(markdown)) return markdown;
  let outline = outlineOf(markdown);
  const defined = Object.entries(outline.references);
  if (defined.some(([label, { href }]) => label.startsWith('^') || !isAllowedLink(href))) {
    outline = outlineOf(withoutReferences(outline));
  }
  const { blocks, references } = outline;
  return blocks
    .map((block) => {
      if (block.code !== undefined) return block.source;
      if (block.kind === 'definition') return keepAmpersands(block.source);
      return escapeBlock(block, spansOf(block, references), plain);
    })
    .join('');
}
