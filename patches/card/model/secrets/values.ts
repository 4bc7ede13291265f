// Whether a value that stands where a secret might is one.

/** Says where the secret is kept, or holds its place. */
const REFERENCE = new RegExp(
  [
    // Variables: of shells, of Windows, of templates
    /\$[a-z_]+\d?$|\$\d$|\$[{(]|\$env:|%\w+%$|\{\{|\{\w*\}$/,
    // Placeholders
    /<[^<>]*>$|[<[][a-z_]*\]?$|\*+$|x{3,}$|\.{3}|…|your[_-]/,
    // Code: a property, a call, an argument passed on
    /(?:os|process|env|self|this|config|settings|args|req|request)\.[a-z_]/,
    /[a-z_][a-z_.]*[([](?:["')]|(?:[a-z_]*|\d{1,3})[),]?$)/,
    /(?:api|access|secret|private|auth|app|client|db|refresh)_(?:key|token|secret|password)$/,
    // What follows the closing quote of `"password="`
    /\s/,
  ]
    .map(({ source }) => `^(?:${source})`)
    .join('|'),
  'i',
);
const PATH = /^(?:(?:~|\.{1,2})\/|\/(?:[a-z.][a-z\d_.-]*|[A-Z][a-z]{3,})(?:\/|$)|[A-Z]:[\\/]|https?:\/\/)/;
const FILE =
  /^[\w./-]+\.(?:md|txt|json|ya?ml|toml|env|pem|key|crt|pub|xlsx?|docx?|pdf|csv|log|py|[jt]s|sh|go|conf|png|zip|html?|xml|sql|java|vue|tsx)$/;
const STATE =
  /^(?:true|false|yes|no|on|off|none|null|nil|undefined|unset|set|empty|ok|[01]|str|string|text|required|optional|missing|invalid|incorrect|wrong|expired|valid|revoked|unknown|denied|failed|enabled|disabled|configured|changed|updated|hidden|redacted|password|passwd|pwd?|token|bearer|basic|include|await|new)$/i;
const PLAIN_WORDS = /^[A-Z]?[a-z]{1,15}(?:[_.-][a-z]+)*$|^[A-Z]{1,15}(?:_[A-Z]+)*$/;
/** A date, a version, a size, or the name of an algorithm. */
const MEASURE =
  /^(?:\d{4}-\d\d-\d\d.*|v?\d+(?:[.,:-]\d+)+\w?|\d+(?:[a-z]{1,2}|-?(?:bits?|days?))|(?:sha|aes|rsa|md|[hre]s|base|utf|oauth|ed|argon|pbkdf)-?\d+(?:-?[a-z]{1,3})?)$/i;

/** A flag, a mailbox, a relative path, or a name such as `us-east-1`. */
const NAME_OF_A_THING = /^-|^\/\/|^[\w.]+@[a-z\d]+\.[a-z.]+$|^[a-z]+(?:[/.-][a-z]+\d?)*[/-]\d{0,4}[a-z_]*$/;

const classOf = (char: string) => (/\d/.test(char) ? 0 : /[a-z]/.test(char) ? 1 : /[A-Z]/.test(char) ? 2 : 3);

/** Anything but a stand-in. For places that hold nothing but secrets. */
export const isLiteral = (value: string): boolean =>
  /[\p{L}\p{N}]/u.test(value) && ![REFERENCE, PATH, STATE].some((pattern) => pattern.test(value));

/** Not a word of a sentence. For places where prose may follow instead. */
export const isPasswordLike = (value: string): boolean =>
  value.length >= 6 &&
  /^[!-~]+$/.test(value) &&
  /[\d!@#$%^&*+]|^[a-z]{16,}$|^[A-Z]{16,}$|[a-z][A-Z].*[a-z][A-Z].*[A-Z]/.test(value) &&
  isLiteral(value) &&
  ![PLAIN_WORDS, MEASURE, FILE, NAME_OF_A_THING].some((pattern) => pattern.test(value));

/** For places that more often hold a name, a path or a number: those have separators, or no letters. */
export const isOneWord = (value: string): boolean =>
  isPasswordLike(value) && /[a-z]/i.test(value) && !/[./:=_(-]/.test(value);

/** Made by a machine, as far as one can tell: it has a long run in which letters and digits alternate. */
export function isRandom(value: string): boolean {
  if (!isLiteral(value) || FILE.test(value)) return false;
  if (/^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value)) return true;
  return value.split(/[^A-Za-z\d]/).some((run) => {
    const classes = Array.from(run, classOf);
    // A capital before small letters is only a word's beginning.
    const changes = classes.filter(
      (now, at) => at > 0 && now !== classes[at - 1] && (now !== 1 || classes[at - 1] !== 2),
    );
    return run.length >= 8 && (changes.length >= 4 || (run.length >= 14 && /\d/.test(run)));
  });
}

/** For places that are only near a secret's name: a long random string, or a password with all that rules ask for. */
export function isUnmistakable(value: string): boolean {
  if (!isPasswordLike(value) || /[/:=(]|^[a-z]{2,3}_/.test(value)) return false;
  const isComplex = [/[A-Za-z]/, /\d/, /[!@#$%^&*]/].every((has) => has.test(value));
  return isComplex || isRandom(value);
}

export const isPlainWords = (value: string): boolean => PLAIN_WORDS.test(value) || MEASURE.test(value);
