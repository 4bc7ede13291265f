// Measuring and cutting text.

// Made on first use: nothing may throw while the payload loads, outside its guard.
let graphemes: Intl.Segmenter | undefined;

/** The last boundary between characters at or before `index`. An emoji sequence counts as one character. */
export function boundary(text: string, index: number): number {
  if (index >= text.length) return text.length;
  if (text.charCodeAt(index) < 0x300 && text.charCodeAt(index - 1) < 0x300) return index;
  // Segmenting looks only at the neighbourhood, so that a cut costs the same in a text of any length.
  const from = Math.max(0, index - 64);
  graphemes ??= new Intl.Segmenter();
  const found = graphemes.segment(text.slice(from, index + 2)).containing(index - from)?.index ?? 0;
  if (found > 0 || from === 0) return from + found;
  return (text.charCodeAt(index) & 0xfc00) === 0xdc00 ? index - 1 : index;
}

/** A slice keeps the whole of its source in memory; this does not. */
const detach = (text: string) => text.split('').join('');

export const keepStart = (text: string, max: number): string =>
  text.length <= max ? text : `${detach(text.slice(0, boundary(text, max - 1)))}…`;

/** Keeps the end of a path, from a separator if there is one. */
export function keepEnd(path: string, max: number): string {
  if (path.length <= max) return path;
  const end = path.slice(boundary(path, path.length - max + 1));
  return `…${detach(end.slice(Math.max(0, end.search(/[/\\]./))))}`;
}

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}\u202a-\u202e]+/gu, ' ').trim();

/** The UTF-8 bytes of one UTF-16 unit in a request, where card JSON is a string inside JSON and so escaped twice. */
export function unitBytes(unit: number): number {
  if (unit === 0x22 || unit === 0x5c) return 4;
  if (unit < 0x20) return unit === 0x0a || unit === 0x09 ? 3 : 7;
  if (unit < 0x80) return 1;
  return unit < 0x800 || (unit & 0xf800) === 0xd800 ? 2 : 3;
}

export function wireBytes(text: string): number {
  let bytes = 0;
  for (let i = 0; i < text.length; i++) bytes += unitBytes(text.charCodeAt(i));
  return bytes;
}

/** For work on an immutable object that many writes of a card need. The other arguments must not vary for one key. */
export function memoized<Key extends object, Rest extends unknown[], Value>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const values = new WeakMap<Key, Value>();
  return (key, ...rest) => {
    if (!values.has(key)) values.set(key, compute(key, ...rest));
    return values.get(key) as Value;
  };
}
