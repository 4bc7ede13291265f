// Hides credentials in tool arguments, results and commentary.
import { KINDS, WORD, type Kind } from './secrets/kinds';
import { isLiteral } from './secrets/values';

const MASK = '***';
/** A value this long is passed over even if it is no secret: looking inside each would take quadratic time. */
const LONG_VALUE = 300;

/** The values that this gateway is known to keep secret. */
export type Secrets = readonly string[];

type Range = [from: number, to: number];

function* rangesOf(text: string, { lead, value = WORD, test = isLiteral, testFor }: Kind): Generator<Range> {
  lead.lastIndex = 0;
  for (let match; (match = lead.exec(text));) {
    value.lastIndex = lead.lastIndex;
    if (match[0] === '') lead.lastIndex++;
    const isSecret = testFor ? testFor(match) : test;
    const range = isSecret && value.exec(text)?.indices?.findLast(Boolean);
    if (!range) continue;
    const [from, to] = range;
    const isFound = isSecret(text.slice(from, Math.min(to, from + LONG_VALUE)), text.slice(to, to + 4));
    if (isFound) yield range;
    if (isFound || to - from > LONG_VALUE) lead.lastIndex = Math.max(lead.lastIndex, to);
  }
}

function* occurrences(text: string, secret: string): Generator<Range> {
  for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.length)) {
    yield [at, at + secret.length];
  }
}

const knownByForm = (text: string) => Object.values(KINDS).flatMap((kind) => [...rangesOf(text, kind)]);

/** The secrets in a text, as far as their form or their place gives them away. */
export const secretsIn = (text: string): string[] => knownByForm(text).map((range) => text.slice(...range));

/** Every kind reads the text as it was given, so that no mask hides a secret's lead from another kind. */
export function redact(text: string, secrets: Secrets = []): string {
  const ranges = [...knownByForm(text), ...secrets.flatMap((secret) => [...occurrences(text, secret)])];
  let [redacted, done] = ['', 0];
  for (const [from, to] of ranges.sort(([a], [b]) => a - b)) {
    if (from > done || redacted === '') redacted += text.slice(done, from) + MASK;
    done = Math.max(done, to);
  }
  return redacted + text.slice(done);
}
