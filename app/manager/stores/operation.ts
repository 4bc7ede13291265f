// A bot's `operation/` folder, which all its managers share: the lock, the record of the latest operation, and an
// empty file for each command that someone has given that operation.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { errorCode, isFile, listFolder, tryReadJson } from '../../common/read';
import { ignore, makeFolder, OWN_TEMP_PREFIX, saveFile } from '../../engine/durable';
import { heldLockId, takeOver, tryLock, type Lock } from '../../engine/lock';
import { Operation, OperationOutcome, type OperationCommand } from '../api/operations';

export const OPERATION_FOLDER = 'operation';
const LOCK = 'operation.lock';
const RECORD = 'operation.json';
const COMMAND_FILE = /^[0-9a-f]+\.(now|cancel|dismiss)$/;
/** For a holder whose process cannot be seen from here, or is frozen. A live one refreshes the lock every few seconds. */
const LOCK_STALE_AFTER_MS = 60_000;

/** All that the end of a restart has to know of its beginning. */
const RestartPlan = v.object({
  /** The hash of the bundle that the gateway is to load. */
  sha256: v.string(),
  /** The bundle's hash when the operation began. */
  startSha256: v.string(),
  wasRunning: v.boolean(),
  /** The gateway loads a patch for the first time, and a failure takes that back. */
  canUndo: v.boolean(),
  writeToUndo: v.optional(v.object({ before: v.string(), wanted: v.nullable(v.string()) })),
  /** Set once the patch has been taken back: the report of how it failed. */
  undoneAfter: v.optional(v.string()),
});
export type RestartPlan = v.InferOutput<typeof RestartPlan>;

/** A container's restart ends the manager inside it, which leaves this for the one that is started next. */
const HandOver = v.object({
  plan: RestartPlan,
  copyId: v.string(),
  since: v.number(),
  /** For an unattended repair, the attempt that the result counts toward. */
  attempt: v.optional(v.object({ goal: v.picklist(['patch', 'restart']), key: v.string() })),
  /** The operation's outcome, if the restart goes well. */
  outcome: v.optional(OperationOutcome),
});
export type HandOver = v.InferOutput<typeof HandOver>;

const OperationRecord = v.object({
  /** Its `id` is that of the lock under which it runs. */
  operation: Operation,
  /** How it left the bot. The outcome is shown while the bundle has this hash, and while this finding lasts. */
  ended: v.nullable(
    v.object({ at: v.number(), sha256: v.optional(v.string()), cause: v.optional(v.string()) }),
  ),
  /** It was interrupted, and the activity log says so by now. */
  isLogged: v.optional(v.boolean()),
  handOver: v.optional(HandOver),
});
export type OperationRecord = v.InferOutput<typeof OperationRecord>;

const inFolder = (dataDir: string, ...names: string[]) => join(dataDir, OPERATION_FOLDER, ...names);

/** Whether we keep anything else for this bot. If not, an operation leaves no trace either. */
export const hasStoredData = (dataDir: string): boolean =>
  listFolder(dataDir).some((name) => name !== OPERATION_FOLDER);

export async function tryBotLock(dataDir: string): Promise<Lock | null> {
  try {
    await makeFolder(inFolder(dataDir));
    return await tryLock(inFolder(dataDir, LOCK), LOCK_STALE_AFTER_MS);
  } catch (error) {
    // The last holder has just deleted the empty folders.
    if (errorCode(error) === 'ENOENT') return null;
    throw error;
  }
}

export const takeOverBotLock = (dataDir: string, operationId: string): Promise<Lock | null> =>
  takeOver(inFolder(dataDir, LOCK), operationId);

/** The id of the operation that holds the bot's lock. */
export const runningOperationId = (dataDir: string): string | undefined =>
  heldLockId(inFolder(dataDir, LOCK), LOCK_STALE_AFTER_MS);

/** Null if there is none, or it cannot be understood. */
export function readRecord(dataDir: string): OperationRecord | null {
  const stored = tryReadJson(inFolder(dataDir, RECORD));
  const parsed = stored === undefined ? undefined : v.safeParse(OperationRecord, stored);
  return parsed?.success ? parsed.output : null;
}

export async function saveRecord(dataDir: string, record: OperationRecord): Promise<void> {
  const stored = { version: 1, ...v.parse(OperationRecord, record) };
  await saveFile(inFolder(dataDir, RECORD), `${JSON.stringify(stored)}\n`);
}

export const deleteRecord = (dataDir: string): Promise<void> =>
  fs.rm(inFolder(dataDir, RECORD), { force: true });

export const hasCommand = (dataDir: string, id: string, command: OperationCommand): boolean =>
  isFile(inFolder(dataDir, `${id}.${command}`));

export async function saveCommand(dataDir: string, id: string, command: OperationCommand): Promise<void> {
  await fs.writeFile(inFolder(dataDir, `${id}.${command}`), '', { flag: 'wx' }).catch((error: unknown) => {
    // It was given before, or the operation has ended and left no folder.
    if (!['EEXIST', 'ENOENT'].includes(errorCode(error))) throw error;
  });
}

/** For the lock's holder: deletes what killed processes left, and the commands for any operation but the recorded one. */
export async function deleteLeftovers(dataDir: string): Promise<void> {
  const keptId = readRecord(dataDir)?.operation.id;
  const isLeftover = (name: string) =>
    name.startsWith(OWN_TEMP_PREFIX) ||
    name.startsWith(`${LOCK}.`) ||
    (COMMAND_FILE.test(name) && !name.startsWith(`${keptId}.`));
  for (const name of listFolder(inFolder(dataDir)).filter(isLeftover))
    await fs.rm(inFolder(dataDir, name), { recursive: true, force: true }).catch(ignore);
}

export async function deleteEmptyFolders(dataDir: string): Promise<void> {
  for (const folder of [inFolder(dataDir), dataDir]) await fs.rmdir(folder).catch(ignore);
}
