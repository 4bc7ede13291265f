// Hides credentials in tool arguments, results and commentary.
// Each pattern starts at a literal or at the start of a word and never rescans, so the time is linear.

const MASK = '***';
const SECRET_NAME = String.raw`(?:token|secret|passw(?:or)?d|passphrase|pwd|credentials?|(?:api|access|private|secret|encrypt|app)[_-]?key(?:[_-]?id)?)`;
const QUOTED = String.raw`\\"[^"\n]*"?|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?`;
const pattern = (source: string) => new RegExp(source, 'gi');

/** What the first group matches is kept, and the rest of the match is masked. */
const RULES = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^]*?(?:-----END [A-Z ]{0,50}-----|$)/g,
  /(\/open-apis\/bot\/(?:v2\/)?hook\/|\/(?:webhook\/event|trigger-webhook)\/)[\w-]+/gi,
  pattern(
    String.raw`((?:authorization|cookie)\\?["']?[ \t]{0,8}[:=][ \t]{0,8})(?:${QUOTED}|(?:[^\n"'=]|="[^"\n]*"|=)+)`,
  ),
  /(\bBearer )[\w.~+/=-]{8,}/g,
  /(:\/\/)[^\s/:"']*:[^\s/"']*(?=@)/g,
  pattern(String.raw`(${SECRET_NAME}\\?["']?[ \t]{0,8}(?:=>|[:=：])[ \t]{0,8})(?:${QUOTED}|[^\s&"']+)`),
  pattern(String.raw`((?<![\w-])--?[\w-]{0,30}${SECRET_NAME}[ \t]{1,8})(?:${QUOTED}|[^\s"']+)`),
  pattern(
    String.raw`((?<!\S)(?:-u[ \t]{0,8}|--(?:proxy-)?user[= \t]{1,8}))(?=["']?[^\s:]{0,200}:)(?:${QUOTED}|\S+)`,
  ),
  /()(?<![A-Za-z0-9])(?:sk-|gh[pousr]_|github_pat_|glpat-|xox[a-z]-)[\w-]{6,}/g,
  /()(?<![A-Za-z0-9])A[KS]IA[A-Z0-9]{12,}/g,
  /()(?<![\w-])eyJ[\w-]+\.[\w-]+(?:\.[\w-]*)?/g,
];

export const redact = (text: string): string =>
  RULES.reduce((result, rule) => result.replace(rule, `$1${MASK}`), text);
