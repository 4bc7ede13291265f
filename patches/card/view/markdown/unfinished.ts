// The end of a growing text, where it is not yet known how it must be written.
// Feishu types a text out only while each write begins with the one before, so that end waits for the next write.
import { IN_ADDRESS } from './addresses';
import { IN_DOLLARS, VERBATIM } from './formulas';

const { raw } = String;

/** How far back the last line is read. */
const READ_CHARS = 1000;

/** Each is bounded: a lone backtick or bracket delays a few words, and never the rest of the line. */
const BEGUN = [
  raw`\x60{1,3}(?:[^\x60]{1,120}\x60{0,3})?`,
  raw`\\[([][^\x60]{0,200}`,
  raw`\$\$[^$]{0,200}\$?`,
  raw`\$(?!\d[\d,.]*[^!-~])(?:${IN_DOLLARS}\$?)?`,
  raw`<(?:[a-zA-Z/@!?][^<>]{0,200})?`,
  raw`<(?:at|a|link|person)\b[^<>]{0,200}>[^<>]{0,60}(?:<[^<>]{0,8})?`,
  raw`\[[^[\]]{0,60}(?:\](?:\([^()]{0,400})?)?`,
  raw`&\w{0,8}`,
  raw`\b(?:h|ht|htt|https?(?::${IN_ADDRESS}{0,400})?)`,
  raw`(?<=[a-zA-Z\d)](?:\*\*|~~))[\d,.]{1,16}[\u4e00-\u9fff]{0,4}[*~]{0,2}`,
  raw`(?:__|\\\\|\*\*?(?=[ak]))[\w.]{1,45}|(?<=[*~])[a-zA-Z]`,
].join('|');

/** What is whole is passed over, so that its closing mark is not taken for an opening one. */
const END = new RegExp(
  raw`(?:(\x60{1,3})[^\x60]+\1|${VERBATIM})(?=[^\x60])|((?:[*_~\\!][*_~\\!./ ]{0,16})?(?:${BEGUN})?$)`,
  'g',
);

const FENCE = /^[\s>]*(?:```|~~~)/;

export function withoutUnfinishedEnd(text: string): string {
  const recent = text.slice(-READ_CHARS);
  const line = recent.slice(recent.lastIndexOf('\n') + 1);
  if (FENCE.test(line)) return text;
  const unfinished = [...line.matchAll(END)].find((match) => match[2] !== undefined)?.[2] ?? '';
  return text.slice(0, text.length - unfinished.length);
}
