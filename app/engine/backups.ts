// Backups beside the bundle, named as the shell installer names them, so that the two tools share them.
import fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { listFolder, orElse } from '../common/read';
import { versionsOf, type Catalog } from './catalog';
import { readBundle, type Bundle } from './classify';
import { ignore, writeDurably, type WriteOptions } from './durable';
import { Refusal } from './refusal';
import { isWholeModule } from './syntax';

const NAME = /^\.monitor\.backup-(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)Z\.mjs$/;
const KEEP = 3;
const HOUR_MS = 3_600_000;

export interface Backup extends Bundle {
  name: string;
  at: number;
}

/** `other` is sound code that we do not know, such as a hand-edited bundle. */
export type BackupKind = 'original' | 'current-patch' | 'earlier-patch' | 'other' | 'damaged';

const nameAt = (time: number) =>
  `.monitor.backup-${new Date(time).toISOString().replace(/[-:]|\.\d+/g, '')}.mjs`;
const timeOf = (name: string) => Date.parse(name.replace(NAME, '$1-$2-$3T$4:$5:$6Z')) || 0;

const namesBeside = (bundlePath: string) =>
  listFolder(dirname(bundlePath))
    .filter((name) => NAME.test(name))
    .reverse();

/** Newest first. One that cannot be read is left out, and so is never pruned either. */
export const listBackups = (bundlePath: string, catalog: Catalog): Backup[] =>
  namesBeside(bundlePath).flatMap((name) =>
    orElse(() => [{ ...readBundle(join(dirname(bundlePath), name), catalog), name, at: timeOf(name) }], []),
  );

export const findBackupOf = (bundlePath: string, hash: string, catalog: Catalog): Backup | undefined =>
  listBackups(bundlePath, catalog).find((backup) => backup.sha256 === hash);

const isOriginal = (backup: Backup, catalog: Catalog) => versionsOf(catalog, backup.sha256).length > 0;

export async function kindOf(backup: Backup, catalog: Catalog): Promise<BackupKind> {
  if (backup.patch) return backup.status === 'patched' ? 'current-patch' : 'earlier-patch';
  if (isOriginal(backup, catalog)) return 'original';
  return (await isWholeModule(backup.bytes)) ? 'other' : 'damaged';
}

/** Names count in seconds, so a backup made within a second of the last takes the next free one. */
function nextName(bundlePath: string): string {
  const taken = namesBeside(bundlePath).map(timeOf);
  const now = Math.floor(Date.now() / 1000) * 1000;
  // A name far in the future comes from a wrong clock, and is ignored, or all later names would be in the future too.
  let time = Math.max(now, ...taken.filter((at) => at < now + HOUR_MS).map((at) => at + 1000));
  while (taken.includes(time)) time += 1000;
  return nameAt(time);
}

/** Returns the name. The caller holds the lock. */
export async function saveBackup(bundle: Bundle, options: WriteOptions): Promise<string> {
  const name = nextName(bundle.path);
  const path = join(dirname(bundle.path), name);
  await writeDurably(path, bundle.bytes, options);
  if ((await fs.readFile(path)).equals(bundle.bytes)) return name;
  await fs.rm(path, { force: true });
  throw new Refusal({ code: 'verify-failed' });
}

/** Keeps the newest few, `justMade`, and the newest copy of all bytes that are not one of our own patches. */
export async function pruneBackups(
  bundlePath: string,
  catalog: Catalog,
  justMade?: string,
): Promise<string[]> {
  const backups = listBackups(bundlePath, catalog);
  const isNewestCopy = (backup: Backup) => backups.find((other) => other.sha256 === backup.sha256) === backup;
  const isProtected = (backup: Backup) =>
    backup.name === justMade || (backup.patch?.by !== 'us' && isNewestCopy(backup));
  const pruned: string[] = [];
  for (const backup of backups.slice(KEEP).filter((old) => !isProtected(old))) {
    await fs.unlink(backup.path).then(() => pruned.push(backup.name), ignore);
  }
  return pruned;
}

/** Deletes the backups, except those that may be the only copy of someone's own edits. Returns the paths of both. */
export async function deleteBackups(
  bundle: Bundle,
  catalog: Catalog,
): Promise<{ deleted: string[]; kept: string[] }> {
  const outcome = { deleted: [] as string[], kept: [] as string[] };
  for (const backup of listBackups(bundle.path, catalog)) {
    const isRedundant = backup.sha256 === bundle.sha256 || backup.patch !== null;
    // An original is kept while the bundle is unknown, because it is the only way to restore it.
    const canDelete =
      isRedundant || (isOriginal(backup, catalog) && versionsOf(catalog, bundle.sha256).length > 0);
    if (canDelete) await fs.unlink(backup.path);
    outcome[canDelete ? 'deleted' : 'kept'].push(backup.path);
  }
  return outcome;
}
