// Whom an answer mentions.
import { outlineOf } from './blocks';
import { spansOf } from './spans';
import { attributeOf, type Tag } from './tags';

export interface Mention {
  by: 'id' | 'email';
  /** An open id, a user id, `all`, or an address. */
  who: string;
  /** As the model wrote it, if it did. */
  name: string;
}

const ID = /^(?:all|ou_\w+|[0-9a-z]{8})$/;
const EMAIL = /^[\w.+-]+@[\w.-]+$/;

/** Whom a tag names, whether or not Feishu could know them by that. */
export const namedBy = (tag: Tag): string =>
  attributeOf(tag, 'id', 'ids', 'user_id', 'open_id', 'user-id', 'open-id', 'userid', 'openid', 'email') ??
  tag.attributes.replace(/\/$/, '').trim();

/** Empty unless everyone in the tag is named in a form that Feishu takes. */
export function mentionsOf(tag: Tag): Mention[] {
  const people = namedBy(tag).split(',');
  const name = people.length > 1 ? '' : (tag.inner ?? '').trim().replace(/^@/, '');
  const mentions = people.map((who): Mention => ({
    by: who.includes('@') ? 'email' : 'id',
    who: who.trim(),
    name,
  }));
  return mentions.every(({ by, who }) => (by === 'id' ? ID : EMAIL).test(who)) ? mentions : [];
}

export const mentionTag = ({ by, who }: Mention): string => `<at ${by}=${who}></at>`;

/** Outside code, in order, each person once. */
export function mentionsIn(markdown: string): Mention[] {
  if (!/<(?:at|@)/i.test(markdown)) return [];
  const { blocks, references } = outlineOf(markdown);
  const byPerson = new Map<string, Mention>();
  for (const span of blocks.flatMap((block) => spansOf(block, references))) {
    if (span.kind !== 'tag' || span.tag.name !== 'at') continue;
    for (const mention of mentionsOf(span.tag))
      if (!byPerson.has(mention.who)) byPerson.set(mention.who, mention);
  }
  return [...byPerson.values()];
}
