// Joins texts that were written apart.
import { outlineOf } from './blocks';
import { jointsOf } from './joints';

/** A fence that is left open would take in all that follows. Every other block ends at an empty line. */
function closed(markdown: string): string {
  const last = /```|~~~/.test(markdown) ? outlineOf(markdown).blocks.at(-1) : undefined;
  if (!last?.fence) return markdown;
  const { bodyEnd, foot } = jointsOf(last);
  return bodyEnd === last.source.length ? markdown + foot : markdown;
}

/** The last is left as it is, since it may still grow. Parts that begin after `neededChars` are left out. */
export function joinParts(parts: string[], neededChars = Infinity): string {
  const [first = '', ...others] = parts.filter(Boolean);
  let [joined, last] = ['', first];
  for (const part of others) {
    if (joined.length > neededChars) break;
    [joined, last] = [`${joined}${closed(last)}\n\n`, part];
  }
  return joined + last;
}
