// Atomic writes: after a crash or a power cut, a file is either wholly old or wholly new.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { sleep } from '../common/process';
import { errorCode, isFolder } from '../common/read';
import { Refusal } from './refusal';

export interface Ownership {
  mode: number;
  uid: number;
  gid: number;
}

export interface WriteOptions {
  /** The mode and owner to give the file. */
  like: Ownership;
  /** The start of the sibling temp file's name. */
  tempPrefix: string;
  /** Runs last before each try at the rename, and may throw to abort the write. */
  beforeRename?: () => void;
}

// Windows refuses a rename while an indexer or a virus scanner has the file open.
const TRANSIENT = new Set(['EPERM', 'EBUSY']);
const RENAME_PAUSES_MS = [20, 50, 100, 200, 400, 800, 1200];

export const uniqueSuffix = (): string => randomBytes(6).toString('hex');
export const ignore = (): void => {};
const isRoot = () => process.getuid?.() === 0;

export async function renameWithRetry(from: string, to: string, before?: () => void): Promise<void> {
  for (const pause of [...RENAME_PAUSES_MS, null]) {
    before?.();
    try {
      return await fs.rename(from, to);
    } catch (error) {
      if (pause === null || !TRANSIENT.has(errorCode(error))) throw error;
      await sleep(pause);
    }
  }
}

/** Windows and some network disks cannot flush a folder. The rename has happened either way. */
async function flushFolder(path: string): Promise<void> {
  const folder = await fs.open(path, 'r').catch(() => null);
  await folder?.sync().catch(ignore);
  await folder?.close().catch(ignore);
}

async function applyOwnership(file: fs.FileHandle, path: string, like: Ownership): Promise<void> {
  const made = await file.stat();
  if (made.uid !== like.uid || made.gid !== like.gid) {
    await file.chown(like.uid, like.gid).catch((error: unknown) => {
      if (errorCode(error) !== 'EPERM') throw error;
      // A user may own a file whose group they are not in. That is no reason to refuse them.
      if (made.uid !== like.uid) throw new Refusal({ code: 'not-owner', path });
    });
  }
  if ((made.mode & 0o7777) !== (like.mode & 0o7777)) await file.chmod(like.mode & 0o7777);
}

/** Replaces the name and never writes through it, so a hard or symbolic link's other end is left alone. */
export async function writeDurably(
  path: string,
  bytes: Uint8Array | string,
  options: WriteOptions,
): Promise<void> {
  const temp = join(dirname(path), options.tempPrefix + uniqueSuffix());
  try {
    const file = await fs.open(temp, 'wx', 0o600);
    try {
      await file.writeFile(bytes);
      await applyOwnership(file, path, options.like);
      await file.sync();
    } finally {
      await file.close();
    }
    await renameWithRetry(temp, path, options.beforeRename);
  } catch (error) {
    await fs.rm(temp, { force: true }).catch(ignore);
    // The system names the temp file, or for a full disk no file at all.
    throw errorCode(error) ? Object.assign(error as Error, { path }) : error;
  }
  await flushFolder(dirname(path));
}

/** Under sudo, hands a new file or folder to the owner of the folder that it is in. */
export async function inheritOwner(path: string): Promise<void> {
  if (!isRoot()) return;
  const { uid, gid } = await fs.stat(dirname(path));
  // Not every disk has owners.
  await fs.lchown(path, uid, gid).catch(ignore);
}

export async function makeFolder(path: string): Promise<void> {
  if (isFolder(path)) return;
  if (dirname(path) !== path) await makeFolder(dirname(path));
  await fs.mkdir(path, { recursive: true });
  await inheritOwner(path);
}

export const OWN_TEMP_PREFIX = '.writing-';

/** For the app's own files. Makes the folder if need be. */
export async function saveFile(path: string, bytes: Uint8Array | string, mode = 0o644): Promise<void> {
  await makeFolder(dirname(path));
  const { uid, gid } = await fs.stat(dirname(path));
  const like = { mode, uid: isRoot() ? uid : (process.getuid?.() ?? uid), gid };
  await writeDurably(path, bytes, { like, tempPrefix: OWN_TEMP_PREFIX });
}
