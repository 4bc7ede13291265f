// The secret values in the gateway's config and environment. They are only compared with, never stored or logged.
import type { Config } from '../contract/host-types';
import { secretsIn, type Secrets } from '../model/redact';
import { secrecyOf } from '../model/secrets/names';
import { isLiteral, isPasswordLike, isRandom } from '../model/secrets/values';
import { memoized } from '../model/text';

const MAX_DEPTH = 12;
const MIN_CHARS = 8;
/** From here on, even plain words are a passphrase rather than a stand-in such as `not-needed`. */
const PASSPHRASE_CHARS = 13;
/** Longer strings are prompts, not settings. */
const MAX_CHARS = 8000;
/** The environment's names for the gateway's, the channels' and the models' credentials. */
const OWN_VARIABLE = /^(?:OPENCLAW|FEISHU|LARK)_|_API_KEYS?$|_(?:BOT|AUTH|OAUTH)_TOKEN$/;
/** An admin may put a password in a prompt for the very purpose of having the bot give it out. */
const PROMPT = /prompt|instruction/i;
const COMMON = /^(?:(?:password|admin|root|test|qwerty|abcd?)?0?1234?5?6?7?8?9?0?|(.)\1*)$/i;

/** Masking a short or common value would garble ordinary text, and so give the value away. */
const isDistinctive = (value: string) =>
  value.length >= MIN_CHARS &&
  !COMMON.test(value) &&
  (isPasswordLike(value) || (value.length >= PASSPHRASE_CHARS && isLiteral(value)));

/** What is named as `skipped` is not looked into. */
function* valuesIn(node: unknown, skipped?: RegExp, name = '', depth = 0): Generator<string> {
  if (skipped?.test(name)) return;
  if (typeof node === 'string' && node.length >= MIN_CHARS && node.length <= MAX_CHARS) {
    const secrecy = secrecyOf(name);
    if (secrecy === 'sure' || (secrecy === 'maybe' && isRandom(node))) yield node;
    yield* secretsIn(node);
  }
  if (typeof node !== 'object' || node === null || depth === MAX_DEPTH) return;
  if (!Array.isArray(node)) {
    for (const [key, child] of Object.entries(node)) yield* valuesIn(child, skipped, key, depth + 1);
    return;
  }
  for (const [index, child] of node.entries()) {
    // In a command's arguments, a value is named by the flag before it.
    const before: unknown = node[index - 1];
    yield* valuesIn(
      child,
      skipped,
      typeof before === 'string' && before.startsWith('-') ? before : name,
      depth + 1,
    );
  }
}

/** Each as it is, and as it would stand in an address or in JSON. */
function inEveryForm(found: Iterable<string>): Secrets {
  const values = [...found].map((value) => value.trim()).filter(isDistinctive);
  const inAddress = (value: string) => new URLSearchParams({ v: value }).toString().slice(2);
  return [
    ...new Set(values.flatMap((value) => [value, inAddress(value), JSON.stringify(value).slice(1, -1)])),
  ];
}

/** A config is replaced, not changed, when the gateway reloads it, and a large one takes milliseconds to read. */
const inConfig = memoized((cfg: Config) => ({
  secrets: [...valuesIn(cfg)],
  credentials: [...valuesIn([cfg.gateway, cfg.channels, cfg.models], PROMPT)],
}));

/** Every secret that the gateway knows. */
export const secretsOf = (cfg: Config, ...others: unknown[]): Secrets =>
  inEveryForm([...inConfig(cfg).secrets, ...valuesIn(others)]);

/** Only those of the gateway itself, its channels and its models. */
export function credentialsOf(cfg: Config, account: object, env: object): Secrets {
  const own = Object.fromEntries(Object.entries(env).filter(([name]) => OWN_VARIABLE.test(name)));
  return inEveryForm([...inConfig(cfg).credentials, ...valuesIn([account, own], PROMPT)]);
}
