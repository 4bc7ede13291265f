// How a secret is named, in code and in a sentence, as parts of patterns.
const { raw } = String;

const ABOUT =
  'ticket|rule|policy|field|column|file|name|length|version|format|algorithm|endpoint|工单|规则|策略|字段|文件|长度|容量|版本|格式|算法|编号';

export const NAME = raw`(?<![\w.-])((?:(?:api|app|access|secret|private|license) (?=key|token|secret|access|pass))?[\w.-]{1,80})`;
/** What may close a name: a quote, a bracket, Markdown's bold. */
export const CLOSE = raw`[\\"'\x60\]*】]{0,3}`;
export const GAP = raw`[ \t]{0,16}`;
export const CHINESE_NAME =
  '密码|密碼|口令|密钥|秘钥|密匙|金鑰|私钥|令牌|(?<!会计|记账)凭证(?![号 ])|凭据|授权码|验证码|访问码|提取码|解压码|激活码|パスワード|비밀번호';

export const SPOKEN_OF = raw`(?:(?:\b|_(?!token))(?:pass(?:word|phrase|code|wd)|pwd|secret|token|credentials|pin|(?:one-time|verification|security) code|(?:api|access|secret|license)[ _-]?key)\b|${CHINESE_NAME})`;

/** An error about a token comes with ids for tracing it. What follows the name of an id is no secret, whatever is near. */
export const NOT_AN_ID = raw`(?<!(?:(?:[\W_]|request|log|trace|user)(?<!(?:secret|key|token)[\W_]?)id|编号)(?:\\?["'])? ?[:：=是为]?${GAP}\\?["']?)`;

/** What links a name to its value in a sentence, unless the sentence is about something else of the secret's. */
export const IS = raw`(?<!(?:${ABOUT}) ?)(?:\b(?:is|are|was|to|as|now)\b|[是为為成即]了?)`;
