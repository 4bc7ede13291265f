// A lock that the shell installer honours too: a folder that holds `pid` and `at`.
//
// A stale lock is never deleted to be taken, because two takers could each delete the other's. Instead every
// owner creates the next numbered claim file inside it, which only one process can do. The highest claim owns it.
import { readlinkSync } from 'node:fs';
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { isAlive, sleep } from '../common/process';
import { errorCode, listFolder, orElse, tryReadText, statOf } from '../common/read';
import { ignore, inheritOwner, renameWithRetry, uniqueSuffix } from './durable';
import { Refusal } from './refusal';

const STALE_AFTER_MS = 15 * 60_000;
const OWNERLESS_GRACE_MS = 3_000;
const REFRESH_MS = 5_000;
const POLL_MS = 40;
/** In a claim, in place of a namespace: it passes from process to process, so its pid says nothing. */
const HANDED_OVER = 'handed-over';
/** Nobody refreshes such a claim while a container stops and starts. */
const HANDED_OVER_STALE_AFTER_MS = 400_000;

export interface Lock {
  /** Random, and new each time that the lock is taken. */
  id: string;
  /** False once another process has taken the lock over, as it may if this one stalls. */
  isHeld: () => boolean;
  /** Throws in that case. */
  assertHeld: () => void;
  release: () => Promise<void>;
  /** In place of a release: it stays held after this process has ended, for another to `takeOver`. */
  handOver: () => Promise<void>;
}

/** The ids of the locks that this process is using. Its other claims are ones that it failed to delete. */
const inUse = new Set<string>();

interface Holder {
  claim: number;
  /** `<pid> <seconds>`, and in a claim the lock's id and the process's namespace after them. */
  signature: string;
  id: string | undefined;
  pid: number | null;
  stale: boolean;
}

/** A container, a WSL distro and their host can share a folder, and cannot see each other's processes. */
const pidNamespace = () => orElse(() => readlinkSync('/proc/self/ns/pid'), process.platform);

const claimFile = (path: string, claim: number) => join(path, `claim-${claim}`);

const readSignature = (path: string, claim: number) =>
  claim > 0
    ? tryReadText(claimFile(path, claim))
    : `${tryReadText(join(path, 'pid')).trim()} ${tryReadText(join(path, 'at')).trim()}`;

function readHolder(path: string, staleAfterMs = STALE_AFTER_MS): Holder | null {
  const claims = listFolder(path).map((name) => Number(/^claim-(\d+)$/.exec(name)?.[1] ?? 0));
  const claim = Math.max(0, ...claims);
  const signature = readSignature(path, claim);
  const touchedAt = statOf(claim > 0 ? claimFile(path, claim) : path)?.mtimeMs;
  if (touchedAt === undefined) return null;

  const [, pid, seconds, id, namespace] = /^([1-9]\d{0,9}) (\d+)? ?(\S+)? ?(\S+)?/.exec(signature) ?? [];
  // Our claims are refreshed while they are held. The shell installer writes its time once.
  const age = Math.abs(Date.now() - (claim === 0 && seconds ? Number(seconds) * 1000 : touchedAt));
  if (!pid) return { claim, signature, id, pid: null, stale: age > OWNERLESS_GRACE_MS };
  const isVisible = namespace ? namespace === pidNamespace() : !path.startsWith('\\\\');
  const isOwn = isVisible && id !== undefined && Number(pid) === process.pid;
  const maxAge = namespace === HANDED_OVER ? HANDED_OVER_STALE_AFTER_MS : staleAfterMs;
  const stale = isOwn ? !inUse.has(id) : (isVisible && !isAlive(Number(pid))) || age > maxAge;
  return { claim, signature, id, pid: Number(pid), stale };
}

/**
 * The process that is at work under this lock. A lock that names none is about to get its owner, or was left by a
 * process that was killed just then. A taker gives it a moment, but nothing is being written under it.
 */
function activeHolder(path: string, staleAfterMs?: number): Holder | undefined {
  const holder = statOf(path) && readHolder(path, staleAfterMs);
  return holder && holder.pid !== null && !holder.stale ? holder : undefined;
}

export const isLocked = (path: string): boolean => activeHolder(path) !== undefined;

/** The id of the lock that is held at this path, if one is. */
export const heldLockId = (path: string, staleAfterMs?: number): string | undefined =>
  activeHolder(path, staleAfterMs)?.id;

/** False if the name is taken or its folder has just gone: someone else was faster. */
const wins = (creation: Promise<unknown>): Promise<boolean> =>
  creation.then(
    () => true,
    (error: unknown) => {
      if (errorCode(error) === 'EEXIST' || errorCode(error) === 'ENOENT') return false;
      throw error;
    },
  );

/** Whatever the umask: to another account, a claim that it cannot read would look abandoned. */
async function createReadable(path: string, content: string): Promise<void> {
  const file = await fs.open(path, 'wx');
  try {
    await file.writeFile(content);
    await file.chmod(0o644).catch(ignore);
  } finally {
    await file.close();
  }
}

async function tryToClaim(path: string, signature: string, staleAfterMs?: number): Promise<boolean> {
  const claim = (number: number) => wins(createReadable(claimFile(path, number), signature));
  if (await wins(fs.mkdir(path))) {
    try {
      await inheritOwner(path);
      return await claim(1);
    } catch (error) {
      await discard(path);
      throw error;
    }
  }
  const holder = readHolder(path, staleAfterMs);
  if (!holder?.stale || !(await claim(holder.claim + 1))) return false;
  if (readSignature(path, holder.claim) === holder.signature) return true;
  // What we judged stale was released meanwhile, and this is a new owner's lock.
  await fs.rm(claimFile(path, holder.claim + 1), { force: true });
  return false;
}

/** Moved aside first, so that nobody sees a half-deleted lock and takes it for stale. */
async function discard(path: string): Promise<void> {
  const aside = `${path}.${uniqueSuffix()}`;
  const moved = await renameWithRetry(path, aside).then(
    () => aside,
    () => path,
  );
  await fs.rm(moved, { recursive: true, force: true }).catch(ignore);
}

const lockedBy = (path: string) => new Refusal({ code: 'locked', pid: readHolder(path)?.pid ?? null });

const nowInSeconds = () => Math.floor(Date.now() / 1000);

/** Adds a claim to the lock with this id. False if that lock is no longer the one at this path. */
async function claimAgain(path: string, id: string): Promise<boolean> {
  const holder = readHolder(path);
  if (holder?.id !== id) return false;
  // Renamed into place, since the lock would seem free for as long as its highest claim is empty.
  const draft = join(path, uniqueSuffix());
  await createReadable(draft, `${process.pid} ${nowInSeconds()} ${id} ${HANDED_OVER}`);
  return wins(fs.rename(draft, claimFile(path, holder.claim + 1)));
}

/** Keeps the claim with this id fresh, until it is released or handed over. */
function keepLock(path: string, id: string): Lock {
  const isHeld = () => readHolder(path)?.id === id;
  const refresher = setInterval(() => {
    const holder = readHolder(path);
    if (holder?.id === id) fs.lutimes(claimFile(path, holder.claim), new Date(), new Date()).catch(ignore);
  }, REFRESH_MS).unref();
  inUse.add(id);
  return {
    id,
    isHeld,
    assertHeld() {
      if (!isHeld()) throw lockedBy(path);
    },
    async release() {
      clearInterval(refresher);
      if (inUse.has(id) && isHeld()) await discard(path);
      inUse.delete(id);
    },
    async handOver() {
      if (!(await claimAgain(path, id))) throw lockedBy(path);
      inUse.delete(id);
    },
  };
}

/** Null if another process holds it, and has refreshed it within `staleAfterMs`. */
export async function tryLock(path: string, staleAfterMs?: number): Promise<Lock | null> {
  const lock = keepLock(path, uniqueSuffix());
  const at = nowInSeconds();
  try {
    if (await tryToClaim(path, `${process.pid} ${at} ${lock.id} ${pidNamespace()}`, staleAfterMs)) {
      for (const [name, value] of Object.entries({ at, pid: process.pid })) {
        // Removed first: a stale one may be root's.
        await fs.rm(join(path, name), { force: true });
        await createReadable(join(path, name), `${value}\n`);
      }
      return lock;
    }
  } catch (error) {
    await lock.release();
    throw error;
  }
  await lock.release();
  return null;
}

/** Takes the lock with this id from the process that handed it over. Null if someone else has had it since. */
export const takeOver = async (path: string, id: string): Promise<Lock | null> =>
  (await claimAgain(path, id)) ? keepLock(path, id) : null;

/** Of random length, so that processes that wait for one lock do not try in step. */
export const pauseBeforeRetry = (): Promise<void> => sleep(POLL_MS * (0.5 + Math.random()));

export async function withLock<T>(
  path: string,
  waitMs: number,
  work: (lock: Lock) => Promise<T>,
): Promise<T> {
  const deadline = Date.now() + waitMs;
  for (;;) {
    const lock = await tryLock(path);
    if (lock) return Promise.resolve(lock).then(work).finally(lock.release);
    if (Date.now() >= deadline) throw lockedBy(path);
    await pauseBeforeRetry();
  }
}
