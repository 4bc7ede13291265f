// The one way in which a bundle is ever written.
import { accessSync, constants } from 'node:fs';
import fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { listFolder, orElse } from '../common/read';
import { pruneBackups, saveBackup } from './backups';
import type { Catalog } from './catalog';
import { classify, readBundle, type Bundle, type Classification } from './classify';
import { ignore, writeDurably, type WriteOptions } from './durable';
import { isLocked, withLock, type Lock } from './lock';
import { asRefusal, Refusal } from './refusal';

const LOCK = '.monitor-install.lock';
const TEMP_PREFIX = '.monitor.patch.';
const LOCK_WAIT_MS = 6_000;

export interface Rewrite {
  path: string;
  catalog: Catalog;
  /** The hash that the caller decided on. */
  seen: string;
  plan: (bundle: Bundle) => Promise<Buffer | null>;
  dryRun?: boolean;
  onStep?: (step: 'check' | 'backup' | 'patch' | 'verify') => void;
  /** Wraps the write while the lock is held, for records that must stay in step with the bundle. */
  around?: (change: Change, write: () => Promise<void>) => Promise<void>;
}

export interface Change {
  before: Classification;
  after: Classification;
}

export interface Rewritten extends Change {
  changed: boolean;
  backup: string | null;
  pruned: string[];
}

const lockOf = (bundlePath: string) => join(dirname(bundlePath), LOCK);
export const isBundleLocked = (bundlePath: string): boolean => isLocked(lockOf(bundlePath));

export const isWritable = (bundlePath: string): boolean =>
  orElse(() => accessSync(dirname(bundlePath), constants.W_OK), false) !== false;

/** Temp files and locks, of a run that is under way or was killed. */
const litterBeside = (bundlePath: string) =>
  listFolder(dirname(bundlePath)).filter((name) => name.startsWith(TEMP_PREFIX) || name.startsWith(LOCK));

/** Runs `work` under the bundle's lock, once the litter of killed runs is gone. */
export async function withBundleLock<T>(bundlePath: string, work: (lock: Lock) => Promise<T>): Promise<T> {
  const folder = dirname(bundlePath);
  try {
    return await withLock(lockOf(bundlePath), LOCK_WAIT_MS, async (lock) => {
      for (const name of litterBeside(bundlePath).filter((entry) => entry !== LOCK)) {
        await fs.rm(join(folder, name), { recursive: true, force: true }).catch(ignore);
      }
      return work(lock);
    });
  } catch (error) {
    throw asRefusal(error, folder) ?? error;
  }
}

async function replaceVerified(
  bundle: Bundle,
  bytes: Buffer,
  options: WriteOptions,
  lock: Lock,
  onVerify: () => void,
) {
  const holds = async (expected: Buffer) =>
    (await fs.readFile(bundle.path).catch(() => null))?.equals(expected);
  // OpenClaw's updater does not know our lock, and flushing the backup took time.
  if (!(await holds(bundle.bytes))) throw new Refusal({ code: 'changed-since-preview' });
  await writeDurably(bundle.path, bytes, { ...options, beforeRename: lock.assertHeld });
  onVerify();
  if (await holds(bytes)) return;
  await writeDurably(bundle.path, bundle.bytes, options).catch(ignore);
  throw new Refusal({ code: 'verify-failed' }, !(await holds(bundle.bytes)));
}

export async function rewrite(request: Rewrite): Promise<Rewritten> {
  const { path, catalog, onStep, around = (_, write) => write() } = request;
  const prepare = async () => {
    const bundle = readBundle(path, catalog);
    const isAsSeen = bundle.sha256 === request.seen;
    // A bundle that another run has just brought to the wanted state is no conflict.
    const bytes = await request.plan(bundle).catch((error: unknown) => {
      throw isAsSeen ? error : new Refusal({ code: 'changed-since-preview' });
    });
    if (bytes && !isAsSeen) throw new Refusal({ code: 'changed-since-preview' });
    const after = bytes ? classify(bytes, catalog) : bundle;
    const outcome: Rewritten = { before: bundle, after, changed: false, backup: null, pruned: [] };
    return { bundle, bytes, outcome };
  };

  onStep?.('check');
  // Tried without the lock first, so that a refusal or an idle run writes nothing at all.
  const trial = await prepare();
  const writable = isWritable(path);
  if (trial.bytes && !writable) throw new Refusal({ code: 'read-only', path: dirname(path) });
  if (request.dryRun) return trial.outcome;
  if (!trial.bytes && (!writable || litterBeside(path).length === 0 || isBundleLocked(path))) {
    await around(trial.outcome, () => Promise.resolve());
    return trial.outcome;
  }

  return withBundleLock(path, async (lock) => {
    const { bundle, bytes, outcome } = await prepare();
    await around(outcome, async () => {
      if (!bytes) return;
      const options = { like: await fs.stat(path), tempPrefix: TEMP_PREFIX };
      onStep?.('backup');
      outcome.backup = await saveBackup(bundle, options);
      onStep?.('patch');
      await replaceVerified(bundle, bytes, options, lock, () => onStep?.('verify'));
      outcome.changed = true;
    });
    outcome.pruned = await pruneBackups(path, catalog, outcome.backup ?? undefined);
    return outcome;
  });
}
