// Reading files that are not ours: they may be missing, huge, pipes, or saved by Notepad.
import { lstatSync, readdirSync, readFileSync, realpathSync, statSync, type Stats } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { decodeText } from '../../patches/card/contract/decode';
import { MIB } from './limits';

export { decodeText, MIB };

export const errorCode = (error: unknown): string =>
  isRecord(error) && typeof error.code === 'string' ? error.code : '';

export const errorMessage = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The value at a path of keys, or undefined if a step on that path is not an object. */
export const dig = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);

export function digText(value: unknown, ...keys: string[]): string | undefined {
  const found = dig(value, ...keys);
  return typeof found === 'string' && found !== '' ? found : undefined;
}

export function digList(value: unknown, ...keys: string[]): unknown[] {
  const found = dig(value, ...keys);
  return Array.isArray(found) ? found : [];
}

/** For probes, where any failure just means "not here". */
export function orElse<T, F>(probe: () => T, fallback: F): T | F {
  try {
    return probe();
  } catch {
    return fallback;
  }
}

export const statOf = (path: string): Stats | undefined =>
  orElse(() => statSync(path, { throwIfNoEntry: false }), undefined);

export const isFile = (path: string): boolean => statOf(path)?.isFile() === true;
export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() === true;
export const isLink = (path: string): boolean =>
  orElse(() => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true, false);
export const listFolder = (path: string): string[] =>
  isFolder(path) ? orElse(() => readdirSync(path).sort(), []) : [];
export const realPath = (path: string): string => orElse(() => realpathSync.native(path), path);

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Throws EFBIG past the limit and ENOTFILE for a folder or a pipe, before reading anything. */
export function readBounded(path: string, maxBytes: number): Buffer {
  const stats = statSync(path);
  if (!stats.isFile()) throw Object.assign(new Error('it is not a file'), { code: 'ENOTFILE', path });
  if (stats.size > maxBytes) {
    throw Object.assign(new Error(`it is larger than ${maxBytes / MIB} MiB`), {
      code: 'EFBIG',
      path,
      maxBytes,
    });
  }
  return readFileSync(path);
}

/** Empty if the file cannot be read. */
export const tryReadText = (path: string): string =>
  isFile(path) ? orElse(() => decodeText(readBounded(path, 2 * MIB)), '') : '';

export const parseJson = (text: string): unknown =>
  text === '' ? undefined : orElse(() => JSON.parse(text) as unknown, undefined);

/** Undefined if the file cannot be read or is not JSON. */
export const tryReadJson = (path: string): unknown => parseJson(tryReadText(path));
