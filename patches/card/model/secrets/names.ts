// What the name of a variable, field, flag or header says about its value.

/** `maybe`: such as `key` or `code`, which are secrets only if their value looks like one. */
export type Secrecy = 'sure' | 'maybe' | undefined;

const SURE =
  /(?:pass(?:w(?:or)?d|phrase|code)|secret|token|credential|(?:api|app|access|secret|private|auth|master|license|send|aes)key|(?:require|store|key|ssh|db|pg|root|admin|user)pass|(?:db|user|root|admin|login)pwd|(?:bind|root)pw|masterauth)\d*$|^(?:pass|pwd?|passwords|psw|pswd|psk|credentials|creds|mima|cvv|totp|otp|pincode)\d*$/;
const MAYBE =
  /^(?:keys?|tokens|secrets|auth|authorization|code|sig|sign|signature|session|j?sessionid|phpsessid|sid|ticket|salt|jwt|bearer|pat|ak|sk|tk|pin|seed)\d*$/;
/** Before `key`, these make it a credential. */
const KEY_OF =
  /^(?:api|app|access|secret|private|priv|auth|master|admin|license|encrypt|encryption|signing|sign|aes|account|client|subscription|shared|preshared|mch|pay|service|session)$/;
/** Before `key`, `token` or `code`, these make it an identifier or a number. Feishu calls its documents' ids tokens. */
const NOT_SECRET_OF =
  /^(?:public|pub|primary|foreign|sort|partition|cache|object|image|file|host|idempotency|issue|project|doc|document|folder|node|obj|sheet|spreadsheet|wiki|parent|page|next|max|eos|bos|pad|exit|error|status|ask|skip|has|is|use|first|second|fastcgi|uwsgi)$/;
/** After a secret's word, these name something about it. */
const ABOUT =
  /^(?:file|path|dir|ur[il]|endpoint|name|type|kind|mode|method|format|len|length|size|count|limit|usage|used|min|max|ttl|timeout|lifetime|age|expir\w*|policy|enabled?|required?|reset|prompt|field|header|prefix|env|ref|stdin|helper|provider|store|source|rate|authentication|encryption|version|id|ids|at|days|budget)$/;

const wordsOf = (name: string) =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);

export function secrecyOf(name: string): Secrecy {
  const words = wordsOf(name);
  const at = words.findLastIndex((word) => SURE.test(word) || MAYBE.test(word));
  const [before = '', word = '', after] = [words[at - 1], words[at], words.slice(at + 1)];
  if (word === 'secret' && after.join() === 'id') return 'maybe';
  if (at < 0 || after.some((later) => ABOUT.test(later))) return undefined;
  if (before === 'no' || (NOT_SECRET_OF.test(before) && !/^(?:passw|secret)/.test(word))) return undefined;
  const isShouted = words.length > 1 && name === name.toUpperCase() && after.length === 0;
  const isKey = word === 'key' && (KEY_OF.test(before) || isShouted);
  return SURE.test(word) || isKey || (isShouted && /^(?:auth|pat|ak|sk|pin)$/.test(word)) ? 'sure' : 'maybe';
}
