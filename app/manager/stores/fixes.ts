// A folder for each fix that was made: its record, and copies of the files as they were before it and before its undo.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { listFolder, tryReadJson } from '../../common/read';
import { saveFile } from '../../engine/durable';
import { sha256 } from '../../engine/hash';
import { EditSchema, keyOf, type Edit } from '../../openclaw/config-edit';

const FOLDER = 'fixes';
const RECORD = 'fix.json';
const VERSION = 2;
const KEPT = 20;
/** A config holds secrets. */
const PRIVATE = 0o600;

const AccessUndo = v.object({
  kind: v.literal('access'),
  to: v.array(v.object({ path: v.string(), mode: v.number(), uid: v.number() })),
});

/** `edit` takes back `made`, which version 1 did not record. */
const ConfigUndo = v.object({ kind: v.literal('configure'), edit: EditSchema, made: v.optional(EditSchema) });
export type ConfigUndo = v.InferOutput<typeof ConfigUndo>;

/** Version 1 kept a list's whole earlier value, though its fixes changed only this one item. */
function editOfVersion1(path: string[], value: unknown): Edit {
  if (keyOf(path) === 'plugins.deny') return { path, add: 'feishu' };
  return keyOf(path) === 'plugins.allow' ? { path, remove: 'feishu' } : { path, value };
}

const ConfigUndoVersion1 = v.pipe(
  v.object({ kind: v.literal('configure'), path: v.array(v.string()), value: v.optional(v.unknown()) }),
  v.transform(({ kind, path, value }): ConfigUndo => ({ kind, edit: editOfVersion1(path, value) })),
);

const FixRecord = v.object({
  version: v.picklist([1, VERSION]),
  at: v.number(),
  label: v.object({ en: v.string(), zh: v.string() }),
  /** The nth is copied to `<n>.before`. `after` is its hash with the fix, if that is known. */
  files: v.array(v.object({ path: v.string(), after: v.nullable(v.string()) })),
  /** The way back. Null if there is none, or it has been taken. */
  undo: v.nullable(v.union([AccessUndo, ConfigUndo, ConfigUndoVersion1])),
  /** The nth is copied to `<n>.before-undo`. */
  undoFiles: v.optional(v.array(v.string()), []),
});
export type FixRecord = Omit<v.InferOutput<typeof FixRecord>, 'version'> & { name: string };

export interface FileChange {
  path: string;
  before: Buffer;
  after?: Buffer;
}

const inFix = (dataDir: string, ...parts: string[]) => join(dataDir, FOLDER, ...parts);
export const backupOf = (dataDir: string, { name }: FixRecord, index: number): string =>
  inFix(dataDir, name, `${index}.before`);

/** Newest first. */
export const readFixes = (dataDir: string): FixRecord[] =>
  listFolder(inFix(dataDir))
    .reverse()
    .flatMap((name) => {
      const read = v.safeParse(FixRecord, tryReadJson(inFix(dataDir, name, RECORD)));
      return read.success ? { ...read.output, name } : [];
    });

export function saveFix(dataDir: string, { name, ...record }: FixRecord): Promise<void> {
  const json = JSON.stringify({ ...record, version: VERSION }, null, 2);
  return saveFile(inFix(dataDir, name, RECORD), `${json}\n`, PRIVATE);
}

export const eraseFix = (dataDir: string, name: string): Promise<void> =>
  fs.rm(inFix(dataDir, name), { recursive: true, force: true });

/** Backs the files up and records all that an undo needs, before anything is changed. */
export async function beginFix(
  dataDir: string,
  about: Pick<FixRecord, 'label' | 'undo'>,
  changes: FileChange[],
): Promise<FixRecord> {
  const at = Date.now();
  const name = new Date(at).toISOString().replace(/[-:.]/g, '');
  const files = changes.map(({ path, after }) => ({ path, after: after ? sha256(after) : null }));
  const record = { ...about, at, files, name, undoFiles: [] };
  for (const [index, { before }] of changes.entries())
    await saveFile(backupOf(dataDir, record, index), before, PRIVATE);
  await saveFix(dataDir, record);
  const others = readFixes(dataDir).filter((other) => other.name !== name);
  for (const old of others.slice(KEPT - 1)) await eraseFix(dataDir, old.name);
  return record;
}

/** Backs the files up. The copies of an earlier try at the same undo are kept. */
export async function beginUndo(
  dataDir: string,
  record: FixRecord,
  changes: FileChange[],
): Promise<FixRecord> {
  const undoFiles = [...record.undoFiles];
  for (const { path, before } of changes) {
    await saveFile(inFix(dataDir, record.name, `${undoFiles.length}.before-undo`), before, PRIVATE);
    undoFiles.push(path);
  }
  await saveFix(dataDir, { ...record, undoFiles });
  return { ...record, undoFiles };
}
