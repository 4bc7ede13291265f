// The app's own JSON files. Each has a format version, and none can stop the app by being broken.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { MAX_SETTINGS_BYTES } from '../../../patches/card/contract/settings';
import { isFile, isRecord, listFolder, orElse, tryReadJson, readBounded, statOf } from '../../common/read';
import { ignore, makeFolder, OWN_TEMP_PREFIX, saveFile } from '../../engine/durable';
import { withLock } from '../../engine/lock';
import { asRefusal } from '../../engine/refusal';
import { advise, Failure } from '../advice';

const LOCK = '.lock';
const LOCK_WAIT_MS = 6_000;

export interface Format<T> {
  file: string;
  version: number;
  /** For a file that other accounts must not read. */
  mode?: number;
  /** In place of the usual reading of the bytes as JSON. */
  json?: (bytes: Buffer) => unknown;
  /** Takes what it understands, and a default for the rest. */
  parse: (stored: unknown) => T;
}

/** The file's JSON: `{}` if there is no file, and undefined if it cannot be read. */
export function readStored(folder: string, { file, json }: Format<unknown>): unknown {
  const path = join(folder, file);
  if (!statOf(path)) return {};
  return json ? orElse(() => json(readBounded(path, MAX_SETTINGS_BYTES)), undefined) : tryReadJson(path);
}

export const readStore = <T>(folder: string, format: Format<T>): T =>
  format.parse(readStored(folder, format));

/** This process's last update in each folder. The lock alone would let a later update overtake an earlier one. */
const lastUpdates = new Map<string, Promise<unknown>>();

/** Keys that we do not know are kept, and a file that we cannot read is set aside, so nothing is lost. */
export async function updateStore<T>(
  folder: string,
  format: Format<T>,
  change: (current: T) => Partial<T>,
): Promise<T> {
  const path = join(folder, format.file);
  const update = async () => {
    const isLeftover = (name: string) => name.startsWith(OWN_TEMP_PREFIX) || name.startsWith(`${LOCK}.`);
    for (const name of listFolder(folder).filter(isLeftover)) {
      await fs.rm(join(folder, name), { recursive: true, force: true }).catch(ignore);
    }
    if (statOf(path) && !isFile(path)) throw new Failure(advise('not-a-file', { path }));
    const stored = readStored(folder, format);
    const kept = isRecord(stored) ? stored : {};
    if (Number(kept.version) > format.version) throw new Failure(advise('newer-format', { path }));
    if (kept !== stored) await fs.rename(path, `${path}.broken-${Date.now()}`);
    const current = format.parse(stored);
    const next = { ...kept, version: format.version, ...current, ...change(current) };
    await saveFile(path, `${JSON.stringify(next, null, 2)}\n`, format.mode);
    return format.parse(next);
  };
  const updated = Promise.resolve(lastUpdates.get(folder))
    .then(() => makeFolder(folder))
    .then(() => withLock(join(folder, LOCK), LOCK_WAIT_MS, update));
  lastUpdates.set(folder, updated.catch(ignore));
  try {
    return await updated;
  } catch (error) {
    // Named here, or the bundle's write around it would lay the blame on the plugin's folder.
    throw asRefusal(error, folder) ?? error;
  }
}
