// Loads a built file with the code that V8 compiled for it in an earlier run.
// Node's own cache needs version 22, and by default trusts a folder that any account can create first.
import { createHash } from 'node:crypto';
import { closeSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';

/** From the package's root. A cache is code, so it is kept where only those who can replace ours can write. */
export const CODE_CACHE = 'dist/code-cache.bin';

const DIGEST_BYTES = 32;

/** A cache begins with this. V8 checks only the source's length, and can crash on damaged data. */
const digestOf = (source: Buffer, compiled: Buffer) =>
  createHash('sha256')
    .update(`${process.version} ${process.platform} ${process.arch} ${source.length}\n`)
    .update(source)
    .update(compiled)
    .digest();

function readCache(cacheFile: string, source: Buffer): Buffer | undefined {
  try {
    const bytes = readFileSync(cacheFile);
    const compiled = bytes.subarray(DIGEST_BYTES);
    return digestOf(source, compiled).equals(bytes.subarray(0, DIGEST_BYTES)) ? compiled : undefined;
  } catch {
    return undefined;
  }
}

type ModuleFunction = (module: object, require: NodeJS.Require, folder: string) => void;

export interface CachedModule<Exports> {
  exports: Exports;
  /** Keeps all that has been compiled so far, unless the cache was good. Never throws. */
  save: () => void;
}

/** `file` is a CommonJS bundle that sets `module.exports`, and `require` is that of a file in the same folder. */
export function requireCached<Exports>(
  file: string,
  cacheFile: string,
  require: NodeJS.Require,
): CachedModule<Exports> {
  const source = readFileSync(file);
  const cachedData = readCache(cacheFile, source);
  const script = new Script(`(function (module, require, __dirname) {${source.toString()}\n})`, {
    filename: file,
    cachedData,
  });
  const module = { exports: {} as Exports };
  (script.runInThisContext() as ModuleFunction)(module, require, dirname(file));

  function save(): void {
    if (cachedData && !script.cachedDataRejected) return;
    try {
      // The old one may be root's, from a run under sudo.
      rmSync(cacheFile, { force: true });
      const descriptor = openSync(cacheFile, 'wx', 0o644);
      const compiled = script.createCachedData();
      writeFileSync(descriptor, Buffer.concat([digestOf(source, compiled), compiled]));
      closeSync(descriptor);
    } catch {
      // The folder is read-only, or another process was first. A file left half written fails its digest.
    }
  }
  return { exports: module.exports, save };
}
