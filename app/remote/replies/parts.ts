// The building blocks of what another machine may send. Each is bounded, and tied to its type by the type checker.
import * as v from 'valibot';
import { nullable as orNull, optional as maybe } from 'valibot';
import type { Action, Advice, Finding, Fix, Problem, Subject } from '../../manager/api';

export type Schema<T> = v.GenericSchema<unknown, T>;

const MAX_TEXT_CHARS = 65_536;
const MAX_ITEMS = 5_000;
/** The latest time that a Date can hold. */
const MAX_TIME = 8.64e15;

export const text = v.pipe(v.string(), v.maxLength(MAX_TEXT_CHARS));
export const flag = v.boolean();
export const amount = v.pipe(v.number(), v.finite());
export const time = v.pipe(v.number(), v.minValue(-MAX_TIME), v.maxValue(MAX_TIME));
export const hash = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));
export { maybe, orNull };
export const list = <T>(item: Schema<T>): Schema<T[]> =>
  v.pipe(v.array(v.unknown()), v.maxLength(MAX_ITEMS), v.array(item));

/** Every key of T needs a line, the optional ones too. Any other key is dropped. */
export const shape = <T>(entries: { [K in keyof Required<T>]: Schema<T[K]> }) =>
  v.object(entries as v.ObjectEntries) as unknown as Schema<T>;

/** Every member of T must be listed: the window looks these up in tables. */
export const oneOf =
  <T extends string>() =>
  <const All extends readonly T[]>(
    ...all: All & ([T] extends [All[number]] ? unknown : { missing: Exclude<T, All[number]> })
  ): Schema<T> =>
    v.picklist(all);

/** A code, which is only ever compared. */
export const word = <T extends string>() =>
  v.custom<T>((value) => typeof value === 'string' && /^[a-z][a-z0-9-]{0,63}$/.test(value));

export const words = v.object({ en: text, zh: text });

/** Goes before each id that a machine sends, so that it can name no bot but its own. */
let prefix = '';

export function parseFrom<T>(machineId: string | null, schema: Schema<T>, input: unknown) {
  prefix = machineId === null ? '' : `${machineId}:`;
  return v.safeParse(schema, input, { abortEarly: true });
}

export const id = v.pipe(
  v.string(),
  v.regex(/^[0-9a-f]{1,64}$/),
  v.transform((own) => prefix + own),
);

/** These act on this computer's folders. */
const LOCAL_ONLY: Action[] = ['show-folder', 'add-folder', 'forget-folder'];

export const action: Schema<Action> = v.pipe(
  oneOf<Action>()(
    ...(['install', 'update', 'repair', 'restart', 'adopt', 'rollback', 'backups', 'settings'] as const),
    ...(['rescan', 'retry', 'consent', 'copy-command', 'copy-report', 'none'] as const),
    ...(['add-folder', 'forget-folder', 'show-folder', 'test-feishu'] as const),
  ),
  v.transform((asked) => (prefix && LOCAL_ONLY.includes(asked) ? 'rescan' : asked)),
);

const accesses = list(v.object({ path: text, mode: amount, uid: amount }));

const fix = shape<Fix>({
  id: text,
  label: words,
  effect: words,
  caution: maybe(words),
  change: v.variant('kind', [
    v.object({ kind: v.literal('configure'), edit: v.object({ path: list(text), value: v.unknown() }) }),
    v.object({ kind: v.literal('access'), wrong: accesses, right: accesses }),
    v.object({ kind: v.literal('reinstall'), version: orNull(text) }),
    v.object({ kind: v.literal('start') }),
  ]),
});

export const MADE_FIX = { name: text, at: time, label: words, canUndo: flag };

/** A link to anywhere else is dropped. */
export const consoleLink = v.fallback(
  maybe(v.pipe(text, v.regex(/^https:\/\/open\.(feishu\.cn|larksuite\.com)\/\S*$/))),
  undefined,
);

const ADVICE = {
  code: word<Advice['code']>(),
  subject: shape<Subject>({ bot: maybe(id), file: maybe(text), account: maybe(text), plugin: maybe(text) }),
  what: words,
  next: words,
  action,
  fix: maybe(fix),
  command: maybe(text),
  link: consoleLink,
};

export const advice = shape<Advice>(ADVICE);
export const finding = shape<Finding>({
  ...ADVICE,
  severity: oneOf<Finding['severity']>()('error', 'warning', 'note'),
});
export const problem = shape<Problem>({
  ...ADVICE,
  changed: flag,
  transient: maybe(flag),
  report: maybe(text),
});
