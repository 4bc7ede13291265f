// Helpers for a child process that runs on a scratch copy of the plugin: its input, its results, and its imports.
import { appendFileSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CHILD_IMPORTS } from '../../../patches/card/contract/host-calls';
import type { RequiredSeam } from '../../../patches/card/contract/seam';
import { SEAM_EXPORT, type ScratchInput } from './input';
import { copyPlugin } from './plugin';

const input = JSON.parse(process.argv[2] ?? '') as ScratchInput<unknown>;

export const { task } = input;

export const writeResult = <Result>(result: Result): void =>
  appendFileSync(input.resultsFile, `${JSON.stringify(result)}\n`);

async function findExport<T>(name: string, file: string): Promise<T | undefined> {
  return ((await import(pathToFileURL(file).href)) as Record<string, T | undefined>)[name];
}

async function importName<T>(name: string, file: string): Promise<T> {
  const found = await findExport<T>(name, file);
  if (found === undefined) throw new Error(`${file} exports no ${name}`);
  return found;
}

type HostImport = keyof typeof CHILD_IMPORTS;

const hostFileOf = (name: HostImport) =>
  createRequire(join(input.core, 'package.json')).resolve(CHILD_IMPORTS[name]);

/** Rejects if this OpenClaw lacks it. */
export const importFromHost = async <T>(name: HostImport): Promise<T> =>
  importName<T>(name, hostFileOf(name));

/** For a call that only later releases have, in a module that all of them have. */
export const tryImportFromHost = async <T>(name: HostImport): Promise<T | undefined> =>
  findExport<T>(name, hostFileOf(name));

/** Makes the copy in this process, so that under sudo a link in the plugin cannot reach what only root may read. */
export async function openCopy() {
  const { bundle } = await copyPlugin(input, input.copy);
  await copyFile(input.sourceFile, bundle);
  return {
    /** From one of the plugin's entry files, such as `runtime-api.js`. */
    fromEntry: <T>(name: string, entry: string) => importName<T>(name, join(input.copy, 'dist', entry)),
    loadSeam: () => importName<RequiredSeam>(SEAM_EXPORT, bundle),
  };
}
