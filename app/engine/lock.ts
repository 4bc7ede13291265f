// A lock that the shell installer honours too: a folder that holds `pid` and `at`.
//
// A stale lock is never deleted to be taken, because two takers could each delete the other's. Instead every
// owner creates the next numbered claim file inside it, which only one process can do. The highest claim owns it.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { isAlive, sleep } from '../common/process';
import { errorCode, listFolder, tryReadText, statOf } from '../common/read';
import { ignore, inheritOwner, renameWithRetry, uniqueSuffix } from './durable';
import { Refusal } from './refusal';

const STALE_AFTER_MS = 15 * 60_000;
const OWNERLESS_GRACE_MS = 3_000;
const POLL_MS = 40;

export interface Lock {
  /** Throws if another process has taken the lock over, as it may if this one stalls. */
  assertHeld: () => void;
}

/** The signatures that this process is using. Its other claims are ones that it failed to delete. */
const inUse = new Set<string>();

interface Holder {
  claim: number;
  /** `<pid> <seconds>`, and in a claim a random word after them. */
  signature: string;
  pid: number | null;
  stale: boolean;
}

const claimFile = (path: string, claim: number) => join(path, `claim-${claim}`);

const readSignature = (path: string, claim: number) =>
  claim > 0
    ? tryReadText(claimFile(path, claim))
    : `${tryReadText(join(path, 'pid')).trim()} ${tryReadText(join(path, 'at')).trim()}`;

function readHolder(path: string): Holder | null {
  const claims = listFolder(path).map((name) => Number(/^claim-(\d+)$/.exec(name)?.[1] ?? 0));
  const claim = Math.max(0, ...claims);
  const signature = readSignature(path, claim);
  const touchedAt = statOf(path)?.mtimeMs;
  if (touchedAt === undefined) return null;

  const [, pid, seconds] = /^([1-9]\d{0,9}) (\d+)?/.exec(signature) ?? [];
  const age = Math.abs(Date.now() - (seconds ? Number(seconds) * 1000 : touchedAt));
  if (!pid) return { claim, signature, pid: null, stale: age > OWNERLESS_GRACE_MS };
  // A lock on a share, such as a WSL distro's disk, names a process that this system cannot see.
  const dead = !path.startsWith('\\\\') && !isAlive(Number(pid));
  const abandoned = claim > 0 && Number(pid) === process.pid && !inUse.has(signature);
  return { claim, signature, pid: Number(pid), stale: dead || abandoned || age > STALE_AFTER_MS };
}

export const isLocked = (path: string): boolean =>
  statOf(path) !== undefined && readHolder(path)?.stale === false;

/** False if the name is taken or its folder has just gone: someone else was faster. */
const wins = (creation: Promise<unknown>): Promise<boolean> =>
  creation.then(
    () => true,
    (error: unknown) => {
      if (errorCode(error) === 'EEXIST' || errorCode(error) === 'ENOENT') return false;
      throw error;
    },
  );

async function tryToClaim(path: string, signature: string): Promise<boolean> {
  const claim = (number: number) => wins(fs.writeFile(claimFile(path, number), signature, { flag: 'wx' }));
  if (await wins(fs.mkdir(path))) {
    try {
      await inheritOwner(path);
      return await claim(1);
    } catch (error) {
      await discard(path);
      throw error;
    }
  }
  const holder = readHolder(path);
  if (!holder?.stale || !(await claim(holder.claim + 1))) return false;
  if (readSignature(path, holder.claim) === holder.signature) return true;
  // What we judged stale was released meanwhile, and this is a new owner's lock.
  await fs.rm(claimFile(path, holder.claim + 1), { force: true });
  return false;
}

/** Moved aside first, so that nobody sees a half-deleted lock and takes it for stale. */
async function discard(path: string): Promise<void> {
  const aside = `${path}.${uniqueSuffix()}`;
  const doomed = await renameWithRetry(path, aside).then(
    () => aside,
    () => path,
  );
  await fs.rm(doomed, { recursive: true, force: true }).catch(ignore);
}

export async function withLock<T>(
  path: string,
  waitMs: number,
  work: (lock: Lock) => Promise<T>,
): Promise<T> {
  const at = Math.floor(Date.now() / 1000);
  const signature = `${process.pid} ${at} ${uniqueSuffix()}`;
  const refusal = () => new Refusal({ code: 'locked', pid: readHolder(path)?.pid ?? null });
  const isHeld = () => readHolder(path)?.signature === signature;
  const deadline = Date.now() + waitMs;
  inUse.add(signature);
  try {
    while (!(await tryToClaim(path, signature))) {
      if (Date.now() >= deadline) throw refusal();
      await sleep(POLL_MS * (0.5 + Math.random()));
    }
    for (const [name, value] of Object.entries({ at, pid: process.pid })) {
      // Removed first: a stale one may be root's.
      await fs.rm(join(path, name), { force: true });
      await fs.writeFile(join(path, name), `${value}\n`, { flag: 'wx' });
    }
    return await work({
      assertHeld() {
        if (!isHeld()) throw refusal();
      },
    });
  } finally {
    if (isHeld()) await discard(path);
    inUse.delete(signature);
  }
}
