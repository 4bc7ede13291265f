// Reads openclaw.json as people save it. Errors give a line and never the text, which may be a secret.
import { dirname, resolve } from 'node:path';
import JSON5 from 'json5';
import {
  decodeText,
  dig,
  errorCode,
  isRecord,
  isWithin,
  MIB,
  parseJson,
  readBounded,
  realPath,
} from '../common/read';

export const CONFIG_LIMITS = { bytes: 2 * MIB, includeDepth: 10, files: 100, nesting: 64 };

export interface ConfigError {
  file: string;
  line?: number;
  fault: 'syntax' | 'missing' | 'unreadable' | 'too-large' | 'too-deep' | 'too-many' | 'circular' | 'outside';
}

export interface Config {
  /** All that could be read. */
  value: unknown;
  error?: ConfigError;
  /** The file itself, and those that it includes. */
  files: string[];
  /** OpenClaw drops them when it saves the config. */
  hasComments: boolean;
}

function merge(base: unknown, over: unknown): unknown {
  if (Array.isArray(base) && Array.isArray(over)) return [...(base as unknown[]), ...(over as unknown[])];
  if (!isRecord(base) || !isRecord(over)) return over === undefined ? base : over;
  const keys = new Set([...Object.keys(base), ...Object.keys(over)]);
  return Object.fromEntries([...keys].map((key) => [key, merge(base[key], over[key])]));
}

/** Includes must stay within the config's own folder or one of `includeRoots`. */
export function readConfig(path: string, includeRoots: string[] = []): Config {
  const roots = [dirname(path), ...includeRoots].map(realPath);
  let error: ConfigError | undefined;
  const files: string[] = [];
  let hasComments = false;
  const note = (file: string, fault: ConfigError['fault'], line?: number) =>
    void (error ??= { file, fault, line });

  function parse(file: string): unknown {
    files.push(file);
    try {
      const text = decodeText(readBounded(file, CONFIG_LIMITS.bytes));
      hasComments ||= /(^|[\s,{[])\/[/*]/.test(text);
      // Most configs are plain JSON, which the built-in parser reads many times faster.
      return parseJson(text) ?? JSON5.parse<unknown>(text.replace(/\r(?!\n)/g, '\n'));
    } catch (cause) {
      if (cause instanceof SyntaxError) return note(file, 'syntax', Number(dig(cause, 'lineNumber')));
      const code = errorCode(cause);
      return note(file, code === 'EFBIG' ? 'too-large' : code === 'ENOENT' ? 'missing' : 'unreadable');
    }
  }

  function include(file: string, chain: string[], nesting: number): unknown {
    if (!roots.some((root) => isWithin(root, file))) return note(file, 'outside');
    if (chain.includes(file)) return note(file, 'circular');
    if (chain.length > CONFIG_LIMITS.includeDepth) return note(file, 'too-deep');
    if (files.length > CONFIG_LIMITS.files) return note(file, 'too-many');
    return expand(parse(file), file, [...chain, file], nesting);
  }

  function expand(value: unknown, file: string, chain: string[], nesting: number): unknown {
    if (nesting > CONFIG_LIMITS.nesting) return note(file, 'too-deep');
    const inner = (child: unknown) => expand(child, file, chain, nesting + 1);
    if (Array.isArray(value)) return value.map(inner);
    if (!isRecord(value)) return value;
    const { $include, ...siblings } = value;
    const own = Object.fromEntries(Object.entries(siblings).map(([key, child]) => [key, inner(child)]));
    if ($include === undefined) return own;
    const included = [$include]
      .flat()
      .map((name) =>
        typeof name === 'string'
          ? include(realPath(resolve(realPath(dirname(file)), name)), chain, nesting)
          : note(file, 'syntax'),
      );
    return [...included, ...(Object.keys(own).length > 0 ? [own] : [])].reduce(merge, undefined);
  }

  const value = expand(parse(path), path, [realPath(path)], 0);
  if (!isRecord(value)) note(path, 'syntax', 1);
  return { value, error, files: [...new Set(files)], hasComments };
}
