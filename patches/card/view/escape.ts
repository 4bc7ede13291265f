// Keeps text from acting as Feishu markup.
import { parseBlocks } from './blocks';

const entity = (char: string) => `&#${char.charCodeAt(0)};`;

// Besides markup: what would start a block, a link without brackets, or an :EMOJI:.
const ACTIVE =
  /[<>*`[\]~\\$|]|&(?=[#\w])|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/|\w{1,30}:)|(?<=www)\.|(?<=\w)@|^[#+=-]|(?<=^\d{1,9})[.)](?= )/giu;

/** For one line of text that is not the answer: it shows as written and does nothing. */
export const escapeText = (line: string): string => line.replace(ACTIVE, entity);

const CODE_SPAN = /(?<!`)(`{1,3})(?!`)[^]{1,2000}?(?<!`)\1(?!`)/;
const IMAGE = /!\[([^[\]\n]{0,300})\]\(((?:[^()\n]|\([^()\n]{0,200}\)){0,2000})\)/;
const MENTION = /<at\s([^<>]{1,500})>(?:([^<>]{0,100})<\/at>)?/;
const INLINE = new RegExp(`${CODE_SPAN.source}|${IMAGE.source}|${MENTION.source}|!\\[|<(?=[a-z/!?])`, 'gi');

/** Feishu hides any other tag, and sometimes the text after it. */
const KNOWN_TAG =
  /^<(?:\/?(?:br|hr|font|a|link|text_tag|raw|local_datetime|number_tag)(?:\s[^<>]*)?\/?|https?:\/\/[^\s<>]+)>/i;

function mention(attributes: string, name: string, plain: boolean): string {
  const [, key = '', who = ''] =
    /\b(user_id|open_id|ids?|email)\s*=\s*["']?([^\s"']*)/i.exec(attributes) ?? [];
  const isId = /^(?:all|ou_\w+(?:,ou_\w+)*|[0-9a-z]{8})$/.test(who);
  if (plain || !(isId || (key === 'email' && who.includes('@')))) return `@${escapeText(name || who)}`;
  return `<at ${key.endsWith('_id') ? 'id' : key}=${who}></at>`;
}

function image(alt: string, source: string, plain: boolean): string {
  if (!plain && /^img_[\w-]+$/.test(source)) return `![${alt}](${source})`;
  if (/^https?:\/\/\S+$/.test(source)) return `[${escapeText(alt || source)}](${source})`;
  return escapeText(alt ? `${alt} (${source})` : source);
}

/**
 * The answer keeps its Markdown, less what Feishu would hide or refuse. Code is left alone.
 * Only Feishu knows whether a well-formed image key or user id exists: `plain` turns those into text too.
 */
export function escapeAnswer(markdown: string, plain = false): string {
  if (!markdown.includes('<') && !markdown.includes('![')) return markdown;
  const inline = (text: string) =>
    text.replace(
      INLINE,
      (match, code?: string, alt?: string, source?: string, attributes?: string, name?: string, at = 0) => {
        if (code) return match;
        if (source !== undefined) return image(alt ?? '', source, plain);
        if (attributes) return mention(attributes, name ?? '', plain);
        if (match === '![') return `${entity('!')}[`;
        const start = at as number;
        return !plain && KNOWN_TAG.test(text.slice(start, start + 500)) ? match : entity('<');
      },
    );
  return parseBlocks(markdown)
    .map(({ kind, lines }) => (kind === 'code' ? lines.join('') : inline(lines.join(''))))
    .join('');
}
