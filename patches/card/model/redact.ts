// Hides credentials in tool arguments, results and commentary.
import { KINDS, WORD, type Kind } from './secrets/kinds';
import { isLiteral } from './secrets/values';
import { keepStart, oneLine } from './text';

const MASK = '***';
/** A value this long is passed over even if it is no secret: looking inside each would take quadratic time. */
const LONG_VALUE = 300;
/** How far before a part of a text is read, to know a secret that begins outside it. A private key fits. */
const CHARS_BEFORE = 4000;
/** How far after it: a form shows within `LONG_VALUE`, and a known value only as a whole. */
const CHARS_AFTER = { byForm: 2 * LONG_VALUE, byValue: 8000 };
/** How much more of a text is read than its line can hold, for white space and for secrets longer than their mask. */
const LINE_SLACK_CHARS = 1000;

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

const knownByValue = (text: string, secrets: Secrets) =>
  secrets.flatMap((secret) => [...occurrences(text, secret)]);

/** The text from `start` on, with one mask for each run of ranges. */
function masked(text: string, ranges: Range[], mask: string, start = 0): string {
  let [result, done] = ['', start];
  for (const [from, to] of ranges.sort(([a], [b]) => a - b)) {
    if (to <= start || from >= text.length) continue;
    if (from > done || result === '') result += text.slice(done, from) + mask;
    done = Math.max(done, to);
  }
  return result + text.slice(done);
}

/** Masks these exact values, and nothing else. */
export const maskValues = (text: string, secrets: Secrets, mask: string): string =>
  masked(text, knownByValue(text, secrets), mask);

/**
 * The text, or its part between `from` and `to`, for which the work does not depend on the rest's length.
 * Every kind reads the text as it was given, so that no mask hides a secret's lead from another kind.
 */
export function redact(
  text: string,
  secrets: Secrets = [],
  { from = 0, to = text.length, mask = MASK } = {},
): string {
  const offset = Math.max(0, from - CHARS_BEFORE);
  const ranges = [
    ...knownByForm(text.slice(offset, to + CHARS_AFTER.byForm)),
    ...knownByValue(text.slice(offset, to + CHARS_AFTER.byValue), secrets),
  ];
  return masked(text.slice(offset, to), ranges, mask, from - offset);
}

/** The start of a text as one line. It is redacted first: a secret that is cut short is no longer recognised. */
export const safeLine = (text: string, max: number, secrets: Secrets): string =>
  keepStart(oneLine(redact(text, secrets, { to: max + LINE_SLACK_CHARS })), max);
