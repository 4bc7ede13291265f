// One change to the config: what it means, and which of the config's files it belongs in. Pure.
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { dig, digList, isRecord } from '../common/read';
import type { Config, ConfigSource } from './config';

const Path = v.array(v.string());

/** Adds one item to a list, or removes one; or sets a key, or deletes it if there is no value. */
export const EditSchema = v.union([
  v.object({ path: Path, add: v.string() }),
  v.object({ path: Path, remove: v.string() }),
  v.object({ path: Path, value: v.optional(v.unknown()) }),
]);
export type Edit = v.InferOutput<typeof EditSchema>;

/** An edit whose path starts at the top of one file. */
export interface FileEdit {
  file: string;
  edit: Edit;
}

/** As `openclaw config set` takes it. */
export const keyOf = (path: string[]): string =>
  path
    .map((key, index) =>
      /^[a-z_][\w-]*$/i.test(key) ? (index > 0 ? '.' : '') + key : `[${JSON.stringify(key)}]`,
    )
    .join('');

/** What the edit's key holds once the edit is made. */
export function valueAfter(config: unknown, edit: Edit): unknown {
  const list = digList(config, ...edit.path);
  if ('add' in edit) return list.includes(edit.add) ? list : [...list, edit.add];
  if ('remove' in edit)
    return list.includes(edit.remove)
      ? list.filter((item) => item !== edit.remove)
      : dig(config, ...edit.path);
  return edit.value;
}

export const isApplied = (config: unknown, edit: Edit): boolean =>
  isDeepStrictEqual(dig(config, ...edit.path), valueAfter(config, edit));

/** A copy of `parent` with the value at that path, or without the key if the value is undefined. */
export function withValue(parent: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const entries = Object.entries({
    ...(isRecord(parent) && parent),
    [key]: withValue(dig(parent, key), rest, value),
  });
  return Object.fromEntries(entries.filter(([, child]) => child !== undefined));
}

/** The edit that takes `edit` back. `config` is the one before it. */
export function inverseOf(config: unknown, edit: Edit): Edit {
  const { path } = edit;
  if ('add' in edit) return { path, remove: edit.add };
  if ('remove' in edit) return { path, add: edit.remove };
  return { path, value: dig(config, ...path) };
}

/** The files that write out a value at this path themselves. The last one wins. */
function sourcesOf({ sources }: Config, path: string[]): (ConfigSource & { found: unknown })[] {
  return sources.flatMap((source) => {
    if (!source.at.every((key, index) => key === path[index])) return [];
    const found = dig(source.value, ...path.slice(source.at.length));
    const isOnlyInclude = isRecord(found) && Object.keys(found).join() === '$include';
    return found === undefined || isOnlyInclude ? [] : { ...source, found };
  });
}

/** The file whose value counts; for a key that no file has, the one with its nearest parent. */
function ownerOfKey(config: Config, path: string[]): ConfigSource[] {
  const last = sourcesOf(config, path).slice(-1);
  return last.length > 0 || path.length === 0 ? last : ownerOfKey(config, path.slice(0, -1));
}

/** OpenClaw joins the lists of all files, so an item has to be removed from each that has it. */
export function fileEditsOf(config: Config, edit: Edit): FileEdit[] {
  const sources =
    'remove' in edit
      ? sourcesOf(config, edit.path).filter(({ found }) => digList(found).includes(edit.remove))
      : ownerOfKey(config, edit.path);
  return sources.map(({ file, at }) => ({ file, edit: { ...edit, path: edit.path.slice(at.length) } }));
}
