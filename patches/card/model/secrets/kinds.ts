// The kinds of place in which a secret stands, and the shapes by which one is known anywhere.
// A lead looks at a bounded stretch of text, so that the time stays linear.
import { secrecyOf } from './names';
import { ARGS, BETWEEN, CLIENT_FLAGS, FROM_INPUT, OTHER_P, POSITIONAL, PROMPTING } from './programs';
import { PREFIXES, WEBHOOKS } from './providers';
import { isLiteral, isOneWord, isPasswordLike, isPlainWords, isRandom, isUnmistakable } from './values';
import { CHINESE_NAME, CLOSE, GAP, IS, NAME, NOT_AN_ID, SPOKEN_OF } from './wording';

/** `rest` is the start of what follows the value. */
export type Test = (value: string, rest: string) => boolean;

export interface Kind {
  /** What stands just before the value. */
  lead: RegExp;
  /** Sticky. Where it has groups, the one that matched is the value. By default, a word or a quoted string. */
  value?: RegExp;
  /** By default, `isLiteral`. */
  test?: Test;
  /** For a lead that captures a name: the test that the name calls for, if it is a secret's. */
  testFor?: (lead: RegExpExecArray) => Test | undefined;
}

const { raw } = String;
const lead = (source: string, flags = 'gi') => new RegExp(source, flags);
const value = (source: string) => new RegExp(source, 'dy');

const QUOTED = raw`\\"((?:[^"\\\n]|\\[^"])*)|"((?:[^"\\\n]|\\.)*)|'([^'\n]*)|\x60([^\x60\n]*)|[“「]([^”」\n]*)`;
/** Ends where the next field of a query, a connection string or a list begins, and before closing punctuation. */
const BARE = raw`(?:[^\s"'\x60&;,.)}<\\\u3000-\u9fff\uff00-\uffef]|[&;,](?![\w. -]{1,40}=|[\s&"']|$)|[.)}\\](?![\s"',:;)}]|$)|<(?!/))+`;
export const WORD = value(`${QUOTED}|${BARE}`);
const TOKEN = value(raw`[\w.~+/=:%-]*[\w=]`);

const byName =
  (sure: Test, maybe: Test = isRandom): Kind['testFor'] =>
  ([, name = '']) => {
    const secrecy = secrecyOf(name);
    return secrecy && (secrecy === 'sure' ? sure : maybe);
  };

/** After a colon a sentence may follow, as in `token: not found`. One word alone is a value. */
const standsAlone: Test = (found, rest) =>
  isLiteral(found) &&
  !/^\d{1,3}$|^.$|^\p{Script=Han}|^[A-Z]\w+\[\w+\]$/u.test(found) &&
  !/^ \(\d/.test(rest) &&
  !(isPlainWords(found) && /^:? [\w(/]/.test(rest));
const notAFlag: Test = (found) => isLiteral(found) && !/^[-<>|]|^\d\d?$|^\d+:\d+$/.test(found);

export const KINDS: Record<string, Kind> = {
  assignment: {
    lead: lead(
      raw`${NAME}${CLOSE}(?:: ?str(?:ing)?)?${GAP}(?:=>|:=|\?=|===?(?= ?["'])|=(?!=)|%3D)(?: {1,16}(?![\w-]{1,40}=))?`,
    ),
    testFor: byName(isLiteral),
  },
  field: {
    // `/etc/passwd:` is a file, unless the slash begins a flag in the manner of Windows. `token:user:1` is a path too.
    lead: lead(
      raw`(?<!\S/|[a-z]:)${NAME}${CLOSE}${GAP}[:：](?![:=]|//|[a-z]{1,20}:|\d{1,6}:)\*{0,2}${GAP}(?:\[(?=["']))?`,
    ),
    testFor: byName(standsAlone),
  },
  flag: { lead: lead(raw`(?<![\w-])--?([a-z][\w.-]{0,60})[ \t]{1,16}`), testFor: byName(notAFlag) },
  setter: {
    lead: lead(raw`\b(?:set|setx|setenv|ENV)(?: -{1,2}\w{1,10}){0,2} ["']?([\w.:/@-]{1,120})["']? `),
    testFor: byName((found, rest) => notAFlag(found, rest) && standsAlone(found, rest)),
  },
  argument: { lead: lead(raw`${NAME}(?:\(|["'], ?)(?=["'])`), testFor: byName(isPasswordLike) },
  element: {
    lead: lead(raw`<([\w:.-]{1,60})>(?:<!\[CDATA\[)?`),
    value: value(raw`[^<\]\n]+`),
    testFor: byName(isLiteral),
  },
  nameThenValue: {
    lead: lead(raw`${NAME}["']?,?\s{1,20}(?:--)?["']?value["']?[=: ] ?`),
    testFor: byName(isLiteral),
  },
  nextWord: {
    // `get secret` goes on with a name. A network device's config says first how the value is kept.
    lead: lead(
      raw`(?<!(?:get|describe|delete|edit) (?=secret))${NAME}${CLOSE}[ \t]{1,16}(?:(?:\||->|→|(?<=(?:secret|password) )\d |simple |[a-z-]{0,20}cipher )${GAP})?`,
    ),
    testFor: byName(isPasswordLike, () => false),
  },
  nameIs: {
    lead: lead(raw`${NAME}${CLOSE} ?(?:(?:set|changed) |的值|[改设换])?${IS}[:：]?${GAP}`),
    testFor: byName(isPasswordLike, isOneWord),
  },
  sentence: {
    lead: lead(
      raw`(?:${IS}|[:：](?![a-z]{1,20}:))(?<=${SPOKEN_OF}[^\n。]{0,50})[:：*]{0,3}${GAP}${NOT_AN_ID}`,
    ),
    test: isPasswordLike,
  },
  nearby: {
    lead: lead(
      raw`(?<![^\s"'\x60\u3000-\uffef])(?=[!#-&*-_a-~]{8})(?<=(?:${SPOKEN_OF}|\bkey\b|\blogin\b)[^\n。]{0,50})${NOT_AN_ID}`,
    ),
    test: isUnmistakable,
  },
  quotedNearby: {
    lead: lead(raw`(?<![\w"'=])(?=["'][^\s"']{6})(?<=${SPOKEN_OF}[^\n。]{0,30})${NOT_AN_ID}`),
    value: value(raw`["']([^\s"'\\]+)(?:\\[rn])?["']`),
    test: isOneWord,
  },
  beforeItsName: {
    lead: lead(
      raw`(?<![^\s\u3000-\uffef])(?=[!-~]{6,60} ?(?:(?:as|for|is) (?:the|a|your) (?:\w{1,20} )?|这个|作为|当作?)${SPOKEN_OF})`,
    ),
    test: isPasswordLike,
  },
  chineseLabel: {
    lead: lead(raw`(?:${CHINESE_NAME})${CLOSE}${GAP}[:：=]\*{0,2}${GAP}`),
    test: standsAlone,
  },
  chineseWord: { lead: lead(raw`(?:${CHINESE_NAME})${CLOSE}${GAP}[|（(]?${GAP}`), test: isPasswordLike },
  accountPair: {
    lead: lead(
      raw`(?:[账帐][号户]/?密码|用户名/?密码|账密|登录信息|\bcredentials?|\blog ?in(?: with| as)?)[是为:： ]{0,3}[\w.@-]{1,40} ?[/:] ?`,
    ),
    test: isPasswordLike,
  },
  afterAdmin: { lead: lead(raw`(?<![!-~])(?:root|admin|administrator|sa)(?: ?/ ?|[:，])`), test: isOneWord },

  authorization: {
    lead: lead(
      raw`\bauthorization${CLOSE}${GAP}(?:[:=]|,(?<=["'-]authorization\W{1,5}))${GAP}\\?["']?(?:(?:bearer|basic|token|bot|api-?key|key|appcode)[ ;]{1,2})?`,
    ),
    test: standsAlone,
  },
  bearer: { lead: lead(raw`\bBearer `), value: TOKEN, test: isPasswordLike },
  cookie: {
    lead: lead(
      raw`(?:\bcookies?${CLOSE}${GAP}[:=]|--cookie|\bcurl\b${ARGS} -b)${GAP}\\?["']?(?=[\w.-]{1,60}=)`,
    ),
    value: value(raw`(?:="[^"\n]*"|[^\n"'])+`),
  },

  urlPassword: {
    // A password may hold a slash or an @ as it stands. Digits before a slash are a port.
    lead: lead(raw`://[^\s/:"']{0,100}:(?!\d{1,5}[/?])`),
    value: value(raw`[^\s"']{1,200}(?=@[\w[])`),
  },
  urlToken: {
    lead: lead(raw`\bhttps?://`),
    value: value(raw`[^\s/:"']{1,200}(?=@|:x-oauth)`),
    test: (found) => isPasswordLike(found) || (found.length >= 12 && /[A-Z]/.test(found) && isLiteral(found)),
  },
  goDsn: {
    lead: lead(raw`(?<![\w-])\w{1,40}:(?=\S{1,100}@(?:tcp|unix)\()`),
    value: value(raw`\S{1,100}(?=@(?:tcp|unix))`),
  },
  oracleLogin: {
    lead: lead(raw`(?:\b(?:sqlplus|expdp|impdp|disql|rman target)(?: -\w)? |:thin:)\w{1,40}/`),
    value: value(raw`\S+`),
  },
  keyCalledAnId: {
    // Weather and map services. The public ids of Feishu, WeChat and Azure apps have other shapes.
    lead: lead(raw`(?<![a-z])app_?id${CLOSE}${GAP}[:=]${GAP}\\?["']?`),
    value: value(raw`[\da-fA-F]{32}\b`),
  },
  webhook: { lead: lead(WEBHOOKS) },

  clientFlag: {
    lead: lead(
      CLIENT_FLAGS.map(
        ([programs, flag]) =>
          raw`\b(?:${programs})(?=${BETWEEN})${ARGS}[ "']${flag.replace(/ (?=\??$)/, BETWEEN)}`,
      ).join('|'),
      'g',
    ),
    test: notAFlag,
  },
  flagAfterUser: {
    lead: lead(
      raw`(?<!sudo) (?:-[uU] ?|--user(?:name)?[ =]|/u:)[\w.@\\-]{1,60}(?= )${ARGS} (?:-[pP] ?|/p:)`,
      'g',
    ),
    test: (found) => isPasswordLike(found) && /[a-z]/i.test(found) && !found.includes('/'),
  },
  anyProgramsFlag: {
    lead: lead(raw` (?:(?:--?|/)[a-z]?pw?|-W) (?<!\b(?:${OTHER_P}) [^\n|;&]{0,120})`, 'g'),
    test: isOneWord,
  },
  userAndPassword: {
    lead: lead(
      raw`\b(?:curl|wget|https?|lftp|smbclient|etcdctl|ab|skopeo)(?= )${ARGS} (?:-[a-zA-Z]{0,4}[uU] ?|-[aA] |--(?:proxy-user|user|auth|creds)[= ])["']?[^\s:,%"']{0,100}[:,%]`,
      'g',
    ),
  },
  apiKeyAsUser: {
    lead: lead(raw`\bcurl ${ARGS}-u ["']?`, 'g'),
    value: value(raw`[\w-]+(?=:["']?(?:\s|$))`),
    test: isPasswordLike,
  },
  positional: { lead: lead(raw`\b(?:${POSITIONAL.join('|')})`, 'g'), test: notAFlag },
  piped: {
    lead: lead(
      raw`\b(?:echo|printf)(?: -[ne])?(?: ["']%s(?:\\n)?["'])? (?=[^\n|]{1,300}\| ?(?:(?:sudo )?${PROMPTING}|[^\n|]{0,120}${FROM_INPUT})|["']?\w{1,40}:[^\n|]{1,100}\| ?base64)`,
      'g',
    ),
  },
  hereString: { lead: lead(raw`(?:${PROMPTING}|${FROM_INPUT})${ARGS}<<< ?`, 'g') },
  intoItsFile: {
    lead: lead(
      raw`\b(?:echo|printf)(?: -[ne])? (?=[^\s>]{1,300} ?>>? ?\S{0,80}?([\w.-]{1,60})(?:\s|$))`,
      'g',
    ),
    testFor: byName(isPasswordLike),
  },
  sql: {
    lead: lead(
      raw`\bIDENTIFIED (?:WITH \w{1,40} )?BY |\bPASSWORD ?\(?(?=\\?')|\bSET PASSWORD FOR \S{1,100} ?= ?(?=')`,
    ),
  },
  redisAuth: { lead: lead(raw`\bAUTH (?:[a-z]{1,20} )?`, 'g'), test: isPasswordLike },
  loginCall: {
    lead: lead(
      raw`(?:\bauth ?= ?|BasicAuth|\.login|\.auth|getConnection|Credentials?)\((?:[^\n(),]{1,200}, ?){1,2}(?=["'][^\n,]{1,100}\))`,
      'g',
    ),
  },
  connectionArgument: {
    lead: lead(raw`, ?(?=["'])(?<=(?:connect|log_?in|smtp|imap|ftp|auth)\w{0,12}\([^\n()]{1,160})`),
    test: isOneWord,
  },

  privateKey: {
    lead: lead(raw`-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----`, 'g'),
    value: value(raw`[^]+?(?=-----END |$)`),
    test: () => true,
  },
  providerToken: {
    lead: lead(raw`(?<![A-Za-z\d])(?=(?:${PREFIXES})[\w.+/=-]{10})`, 'g'),
    value: value(raw`(?:bce-v3/[\w-]+/)?[\w.+=-]*[\w=]`),
    test: (found) =>
      isRandom(found) || /^(?:A[KS]IA|LTAI|AKID)\w{12,}$|^(?:sk-|gh._)[A-Za-z\d]{16,}$/.test(found),
  },
  shapedToken: {
    // A JWT, a Telegram bot's token, a Zhipu key, a password's hash.
    lead: lead(
      raw`(?<![\w-])(?=eyJ[\w-]{6,600}\.|(?:bot)?\d{8,10}:[\w-]{30}|[\da-f]{32}\.\w{16}\b|\$(?:2[aby]|[156y]|apr1)\$\S{20})`,
      'g',
    ),
    value: value(raw`[\w.:$/-]+`),
    test: () => true,
  },
  bareKey: {
    // Not within a path or an address, where such runs are ids, not a digest, which has one case, and not a name in code.
    lead: lead(raw`(?<![^\s"'\x60\u3000-\uffef])(?=[A-Za-z\d]{30,64}(?![\w/+=-]|\.\w))`, 'g'),
    value: TOKEN,
    test: (found) =>
      [/[a-z]/, /[A-Z]/, /\d/].every((has) => has.test(found)) &&
      (found.match(/[A-Z][a-z]{3}/g) ?? []).length < 4,
  },
};
