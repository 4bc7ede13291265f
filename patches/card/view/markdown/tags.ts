// Reads a tag as models write them: HTML, Feishu's own, or something in between.

export interface Tag {
  /** In lower case. */
  name: string;
  attributes: string;
  /** What a mention or an anchor encloses, where it is closed and holds no other tag. */
  inner?: string;
  length: number;
}

const TAG = /<\/?([a-z][\w-]{0,30})((?:\s[^<>`]{0,2000})?\/?)>/iy;
const ENCLOSED = /([^<>`\n]{0,300})<\/(at|a|link|person)\s?>/iy;
/** Models carry this form over from Slack and Discord. */
const SHORT_MENTION = /<@(ou_\w{1,64})>/y;

function matchAt(pattern: RegExp, text: string, at: number): string[] {
  pattern.lastIndex = at;
  return pattern.exec(text) ?? [];
}

export function readTag(text: string, at: number): Tag | undefined {
  if (text[at] !== '<') return undefined;
  const [short, id] = matchAt(SHORT_MENTION, text, at);
  if (short) return { name: 'at', attributes: ` id=${id}`, length: short.length };
  const [opener, written = '', attributes = ''] = matchAt(TAG, text, at);
  if (!opener) return undefined;
  const tag = { name: written.toLowerCase(), attributes, length: opener.length };
  const [rest = '', inner, closer] = matchAt(ENCLOSED, text, at + opener.length);
  const isPair = closer?.toLowerCase() === tag.name && !opener.startsWith('</');
  return isPair ? { ...tag, inner, length: tag.length + rest.length } : tag;
}

const ATTRIBUTE = /(?<![\w-])([\w-]+)\s*=\s*(?:\\?["“]([^"”]*?)\\?["”]|'([^']*)'|(\S+?)(?=\s|\/?$))/g;

/** The first attribute that has one of these names. */
export function attributeOf({ attributes }: Tag, ...names: string[]): string | undefined {
  for (const [, name = '', double, single, bare] of attributes.matchAll(ATTRIBUTE)) {
    if (names.includes(name.toLowerCase())) return double ?? single ?? bare;
  }
  return undefined;
}
