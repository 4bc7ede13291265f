// The building blocks of the API's schemas. Each is bounded, since requests and replies come from outside.
import * as v from 'valibot';

export type Schema<T> = v.GenericSchema<unknown, T>;

const MAX_STRING_CHARS = 65_536;
const MAX_ARGUMENT_CHARS = 4_096;
const MAX_ITEMS = 5_000;
/** The latest time that a Date can hold. */
const MAX_TIME = 8.64e15;

/** The machine that a value came from. */
export interface Sender {
  /** Null for the server that a command acts on, whose ids stay as they are. */
  machineId: string | null;
  /** For a container or a distro: the path that one of its own has outside it, if any. */
  outsidePath?: (path: string) => string | undefined;
}

/** Changes a value that came from another machine. */
export type RemoteRule<T> = (value: T, sender: Sender) => T;

/** Marks a schema with a rule that `remote/localize.ts` applies. Parsing alone does not apply it. */
export const whenRemote = <T>(schema: Schema<T>, rule: RemoteRule<T>): Schema<T> =>
  v.pipe(schema, v.metadata({ whenRemote: rule }));

/** An optional field that only this computer may set. */
export const localOnly = <T>(schema: Schema<T>) =>
  v.optional(whenRemote<T | undefined>(schema, () => undefined));

export const string = v.pipe(v.string(), v.maxLength(MAX_STRING_CHARS));
export const flag = v.boolean();
export const amount = v.pipe(v.number(), v.finite());
/** Milliseconds since the epoch. */
export const time = v.pipe(v.number(), v.minValue(-MAX_TIME), v.maxValue(MAX_TIME));
export const hash = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));
/** A `Text`: the same thing in each language. */
export const words = v.object({ en: string, zh: string });

/** The length is checked before any item is. */
export const list = <T>(item: Schema<T>, maxItems = MAX_ITEMS): Schema<T[]> =>
  v.pipe(v.array(v.unknown()), v.maxLength(maxItems), v.array(item));

/** A code that is only ever compared, so an unknown one does no harm. */
export const code = <T extends string>() =>
  v.custom<T>((value) => typeof value === 'string' && /^[a-z][a-z0-9-]{0,63}$/.test(value));

/** Of a bot or a copy, in a reply. Another machine's gets that machine's id before it, so it can name only its own. */
export const id = whenRemote(v.pipe(v.string(), v.regex(/^[0-9a-f]{1,64}$/)), (own, { machineId }) =>
  machineId === null ? own : `${machineId}:${own}`,
);

/** In a reply, as the user can name it: a bind mount's path is the host's. */
export const path = whenRemote<string>(string, (own, { outsidePath }) => outsidePath?.(own) ?? own);

/** A page of Feishu's or Lark's own console. A link to anywhere else is dropped. */
export const consoleLink = v.fallback(
  v.optional(v.pipe(string, v.regex(/^https:\/\/open\.(feishu\.cn|larksuite\.com)\/\S*$/))),
  undefined,
);

/** A string in a request. It may end up in a path or on a command line. */
export const argument = v.pipe(v.string(), v.maxLength(MAX_ARGUMENT_CHARS), v.excludes('\0'));
export const option = v.optional(flag);

/** Some of an object's keys, to be saved. */
export const changes = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.optional(
    v.pipe(
      v.partial(v.strictObject(entries)),
      v.check((set) => !Object.values(set).includes(undefined), 'a key has no value'),
    ),
  );
