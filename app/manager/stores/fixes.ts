// A folder for each fix that was made: its record, and copies of the files as they were before it.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { isFile, listFolder, tryReadJson } from '../../common/read';
import { makeFolder, saveFile } from '../../engine/durable';

const FOLDER = 'fixes';
const RECORD = 'fix.json';
const KEPT = 20;
/** A config holds secrets. */
const PRIVATE = 0o600;

const Access = v.object({ path: v.string(), mode: v.number(), uid: v.number() });

const FixRecord = v.object({
  version: v.literal(1),
  at: v.number(),
  label: v.object({ en: v.string(), zh: v.string() }),
  /** The nth is copied to `<n>.before`. `after` is its hash once the fix was made. */
  files: v.array(v.object({ path: v.string(), after: v.nullable(v.string()) })),
  /** The way back. Null if there is none, or it has been taken. */
  undo: v.nullable(
    v.variant('kind', [
      v.object({ kind: v.literal('configure'), path: v.array(v.string()), value: v.optional(v.unknown()) }),
      v.object({ kind: v.literal('access'), to: v.array(Access) }),
    ]),
  ),
});
export type FixRecord = Omit<v.InferOutput<typeof FixRecord>, 'version'> & { name: string };

const inFix = (dataDir: string, ...parts: string[]) => join(dataDir, FOLDER, ...parts);
export const copyOf = (dataDir: string, { name }: FixRecord, index: number): string =>
  inFix(dataDir, name, `${index}.before`);

/** Newest first. */
export const readFixes = (dataDir: string): FixRecord[] =>
  listFolder(inFix(dataDir))
    .reverse()
    .flatMap((name) => {
      const read = v.safeParse(FixRecord, tryReadJson(inFix(dataDir, name, RECORD)));
      return read.success ? { ...read.output, name } : [];
    });

export const saveFix = (dataDir: string, { name, ...record }: FixRecord): Promise<void> =>
  saveFile(inFix(dataDir, name, RECORD), `${JSON.stringify({ ...record, version: 1 }, null, 2)}\n`, PRIVATE);

export const eraseFix = (dataDir: string, name: string): Promise<void> =>
  fs.rm(inFix(dataDir, name), { recursive: true, force: true });

/** Backs the files up and records the way back, before anything is changed. */
export async function beginFix(
  dataDir: string,
  about: Pick<FixRecord, 'label' | 'undo'>,
  paths: string[],
): Promise<FixRecord> {
  const at = Date.now();
  const files = paths.filter(isFile).map((path) => ({ path, after: null }));
  const record = { ...about, at, files, name: new Date(at).toISOString().replace(/[-:.]/g, '') };
  await makeFolder(inFix(dataDir, record.name));
  for (const [index, { path }] of files.entries())
    await saveFile(copyOf(dataDir, record, index), await fs.readFile(path), PRIVATE);
  await saveFix(dataDir, record);
  for (const { name } of readFixes(dataDir).slice(KEPT)) await eraseFix(dataDir, name);
  return record;
}
