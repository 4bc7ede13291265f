// The start of an answer as plain words, for the chat list.
import type Token from 'markdown-it/lib/token.mjs';
import { boundary, oneLine } from '../../model/text';
import { ZERO_WIDTH_SPACE } from './emphasis';
import { asMeant } from './intent';
import { lazily, newParser } from './parser';
import { attributeOf, readTag, type Tag } from './tags';

/** Enough to get past a table's rule or a long address. */
const READ_CHARS = 1500;
const FORMATTING = /^(?:br|hr|font|a|link|text_tag|raw|local_datetime|number_tag|person)$/;
const ENTITIES: Record<string, string | undefined> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' };

function wordsOfTag(tag: Tag): string | undefined {
  if (tag.name === 'at') return tag.inner?.trim() ? `@${tag.inner.trim().replace(/^@/, '')}` : '';
  if (tag.name === 'img') return attributeOf(tag, 'alt') ?? '';
  return FORMATTING.test(tag.name) ? (tag.inner ?? (/^[bh]r$/.test(tag.name) ? ' ' : '')) : undefined;
}

const parser = lazily(() => {
  const md = newParser();
  md.inline.ruler.at('html_inline', (state, silent) => {
    const tag = readTag(state.src, state.pos);
    const words = tag && wordsOfTag(tag);
    if (!tag || words === undefined || state.pos + tag.length > state.posMax) return false;
    if (!silent) state.pending += words;
    state.pos += tag.length;
    return true;
  });
  return md;
});

const decode = (text: string) =>
  text.replace(/&(?:#(\d{1,4})|([a-z]{2,4}));/g, (whole, code?: string, name: string = '') =>
    code ? String.fromCharCode(Number(code)) : (ENTITIES[name] ?? whole),
  );

function wordsOf({ type, content, children }: Token): string {
  if (children) return children.map(wordsOf).join('');
  if (type === 'text') return decode(content.replaceAll(ZERO_WIDTH_SPACE, ''));
  return type.endsWith('break') ? ' ' : content;
}

export function previewOf(markdown: string): string {
  const [md, env, tokens] = [parser(), {}, [] as Token[]];
  const start = markdown.slice(0, boundary(markdown, READ_CHARS)).replaceAll('\r', '');
  md.block.parse(asMeant(start), md, env, tokens);
  for (const { children, content } of tokens) if (children) md.inline.parse(content, md, env, children);
  return oneLine(tokens.map(wordsOf).join(' '));
}
