// Holds a patched chat against the unpatched one, both ways: we lose nothing that it has, and keep no secret that it lacks.
import { expect } from 'vitest';
import type { Seen } from '../../patches/stand-in/view';
import type { HardTurn } from './card-scripts';
import { isOurs } from './card-support';

const WARNING = /⚠️.*/g;
const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];
const answerIn = (chat: Seen[]) => chat.map(({ card, text }) => card?.elements.content ?? text).join('\n');
/** With the panel, and the preview in the chat list. */
const allOf = (chat: Seen[]) => chat.map(({ card, text }) => `${text}\n${card?.summary}`).join('\n');

export function expectNoWorse(
  { steps, keeps, drops, asides, secrets = [] }: HardTurn,
  unpatched: Seen[],
  patched: Seen[],
): void {
  const [theirs, ours] = [answerIn(unpatched), answerIn(patched)];
  expect(patched.map(isOurs)[0]).toBe(true);

  const said = steps
    .filter(({ tools }) => !(asides && tools))
    .map(({ text = '' }) => text.replace(/NO_REPLY|HEARTBEAT_OK/, ''))
    .join(' ');
  const written = wordsOf(secrets.reduce((text, secret) => text.replaceAll(secret, ' '), said));
  const shown = wordsOf(theirs.replace(WARNING, '')).filter((word) => written.includes(word));
  expect(wordsOf(ours)).toEqual(expect.arrayContaining(shown));

  for (const secret of secrets)
    if (!allOf(unpatched).includes(secret)) expect(allOf(patched)).not.toContain(secret);
  for (const warning of ours.match(WARNING) ?? []) expect(theirs).toContain(warning);
  if (!theirs.includes('⚠️')) expect(allOf(patched)).not.toContain('⚠️');

  if (asides) expect(allOf(patched).match(/(?<=💬 ).*/g)).toEqual(asides);
  if (keeps) expect(ours).toContain(keeps);
  if (drops) expect(allOf(patched)).not.toMatch(drops);
}
