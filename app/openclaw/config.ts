// Reads openclaw.json as people save it. Errors give a line and never the text, which may be a secret.
import { basename, dirname, join, resolve } from 'node:path';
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
  statOf,
} from '../common/read';

export const CONFIG_LIMITS = { bytes: 2 * MIB, includeDepth: 10, files: 100, nesting: 64 };

export interface ConfigError {
  file: string;
  line?: number;
  fault: 'syntax' | 'missing' | 'unreadable' | 'too-large' | 'too-deep' | 'too-many' | 'circular' | 'outside';
}

/** One file's own content, before its includes are resolved. */
export interface ConfigSource {
  file: string;
  /** The key under which it is included. */
  at: string[];
  value: unknown;
}

export interface Config {
  path: string;
  /** All that could be read. */
  value: unknown;
  error?: ConfigError;
  /** The file itself, and those that it includes. */
  files: string[];
  contents: Map<string, Buffer>;
  /** A later one overrides an earlier. Files that are included as a list's items are left out. */
  sources: ConfigSource[];
  /** No file has comments or other JSON5, which OpenClaw drops when it saves the config. */
  isPlainJson: boolean;
  /** When the newest of the files was saved. */
  savedAt: number;
}

function merge(base: unknown, over: unknown): unknown {
  if (Array.isArray(base) && Array.isArray(over)) return [...(base as unknown[]), ...(over as unknown[])];
  if (!isRecord(base) || !isRecord(over)) return over === undefined ? base : over;
  const keys = new Set([...Object.keys(base), ...Object.keys(over)]);
  return Object.fromEntries([...keys].map((key) => [key, merge(base[key], over[key])]));
}

/** Where in the config the reader is. */
interface Position {
  /** The file as it is named, links unresolved: OpenClaw looks for its includes beside that name. */
  named: string;
  /** The real paths of the files that led here. */
  chain: string[];
  /** Null inside a list. */
  at: string[] | null;
  nesting: number;
}

/**
 * Includes must stay within the config's own folder or one of `includeRoots`.
 * `contents` stands in for files on disk, to see what an edit would give.
 */
export function readConfig(
  path: string,
  includeRoots: string[] = [],
  contents = new Map<string, Buffer>(),
): Config {
  const roots = [dirname(path), ...includeRoots].map(realPath);
  let error: ConfigError | undefined;
  const files: string[] = [];
  const read = new Map<string, Buffer>();
  const sources: ConfigSource[] = [];
  let isPlainJson = true;
  const note = (file: string, fault: ConfigError['fault'], line?: number) =>
    void (error ??= { file, fault, line });

  function parse(file: string): unknown {
    files.push(file);
    try {
      const bytes = contents.get(file) ?? readBounded(file, CONFIG_LIMITS.bytes);
      read.set(file, bytes);
      const text = decodeText(bytes);
      // Most configs are plain JSON, which the built-in parser reads many times faster.
      const json = parseJson(text);
      isPlainJson &&= json !== undefined;
      return json ?? JSON5.parse<unknown>(text.replace(/\r(?!\n)/g, '\n'));
    } catch (cause) {
      if (cause instanceof SyntaxError) return note(file, 'syntax', Number(dig(cause, 'lineNumber')));
      const code = errorCode(cause);
      return note(file, code === 'EFBIG' ? 'too-large' : code === 'ENOENT' ? 'missing' : 'unreadable');
    }
  }

  function load(file: string, position: Position): unknown {
    const value = parse(file);
    const expanded = expand(value, position);
    // After its includes, which its own keys override.
    if (position.at) sources.push({ file, at: position.at, value });
    return expanded;
  }

  function include(name: unknown, from: Position): unknown {
    if (typeof name !== 'string') return note(from.named, 'syntax');
    const named = resolve(dirname(from.named), name);
    const file = realPath(named);
    if (!roots.some((root) => isWithin(root, file))) return note(file, 'outside');
    if (from.chain.includes(file)) return note(file, 'circular');
    if (from.chain.length > CONFIG_LIMITS.includeDepth) return note(file, 'too-deep');
    if (files.length > CONFIG_LIMITS.files) return note(file, 'too-many');
    return load(file, { ...from, named, chain: [...from.chain, file] });
  }

  function expand(value: unknown, position: Position): unknown {
    const { named, at, nesting } = position;
    if (nesting > CONFIG_LIMITS.nesting) return note(named, 'too-deep');
    const inner = (child: unknown, childAt: string[] | null) =>
      expand(child, { ...position, at: childAt, nesting: nesting + 1 });
    if (Array.isArray(value)) return value.map((item) => inner(item, null));
    if (!isRecord(value)) return value;
    const { $include, ...siblings } = value;
    const included = $include === undefined ? null : [$include].flat().map((name) => include(name, position));
    const own = Object.fromEntries(
      Object.entries(siblings).map(([key, child]) => [key, inner(child, at && [...at, key])]),
    );
    if (!included) return own;
    return [...included, ...(Object.keys(own).length > 0 ? [own] : [])].reduce(merge, undefined);
  }

  const named = join(realPath(dirname(path)), basename(path));
  const value = load(path, { named, chain: [realPath(path)], at: [], nesting: 0 });
  if (!isRecord(value)) note(path, 'syntax', 1);
  const savedAt = Math.max(...files.map((file) => statOf(file)?.mtimeMs ?? 0));
  return { path, value, error, files: [...new Set(files)], contents: read, sources, isPlainJson, savedAt };
}
