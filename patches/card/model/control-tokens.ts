// What the model says to OpenClaw and not to the reader. OpenClaw takes it out of a reply, but not always out of a draft.

const TOKENS = ['NO_REPLY', 'HEARTBEAT_OK'];
const TOKEN = `(?:${TOKENS.join('|')})`;
/** How far from the end of a text a token, with its marks, can begin. */
const TAIL_CHARS = 40;

const DIRECTIVE =
  /\[\[ ?(?:reply_to_current|reply_to ?:[^\]\n]{0,100}|audio_as_voice) ?\]\] ?|^MEDIA:.*\n?/gim;
const LEADING = new RegExp(String.raw`^\s{0,8}\*{0,3}${TOKEN}\*{0,3}\s*`);
const TRAILING = new RegExp(String.raw`\*{0,3}(?<![\w\x60])${TOKEN}[*.。]{0,4}$`);
/** Too much of a token to be a word. */
const TRAILING_PART = /\*{0,3}(?<![\w`])(NO_[A-Z]*|HEARTBEAT_[A-Z]*|HEARTBE?A?)$/;
const TRAILING_START = /\*{0,3}(?<![\w`])([A-Z][A-Z_]+)$/;
const ENVELOPE = 'action';

const beginsToken = (text: string) => TOKENS.some((token) => token.startsWith(text));

/** A token or the start of one, however it is dressed: `**NO_R`, `"NO_REPLY"`, `{"action": "NO_REPLY"}`. */
function isOnlyToken(text: string): boolean {
  if (text.length > TAIL_CHARS) return false;
  const bare = text.replace(/[\s*`"'{}:.!。]/g, '');
  if (!text.trimStart().startsWith('{')) return beginsToken(bare) || TOKENS.includes(bare.toUpperCase());
  return ENVELOPE.startsWith(bare) || (bare.startsWith(ENVELOPE) && beginsToken(bare.slice(ENVELOPE.length)));
}

/** `isUnfinished`: more may follow, so a last word that could yet become a token is held back too. */
export function withoutTokens(raw: string, isUnfinished = false): string {
  const text = raw.replace(DIRECTIVE, '').replace(LEADING, '').trimEnd();
  if (isOnlyToken(text)) return '';
  const from = Math.max(0, text.length - TAIL_CHARS);
  const tail = text
    .slice(from)
    .replace(TRAILING, '')
    .replace(isUnfinished ? TRAILING_START : TRAILING_PART, (all, word: string) =>
      beginsToken(word) ? '' : all,
    );
  return (text.slice(0, from) + tail).trimEnd();
}
