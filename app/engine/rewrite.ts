// Every write to a bundle goes through `rewrite`: lock, back up, replace, verify.
import { accessSync, constants, readFileSync } from 'node:fs';
import fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isFile, listFolder, orElse } from '../common/read';
import { pruneBackups, saveBackup } from './backups';
import type { Catalog } from './catalog';
import { classify, readBundle, type Bundle, type Classification } from './classify';
import { ignore, writeDurably, type WriteOptions } from './durable';
import { isLocked, withLock, type Lock } from './lock';
import { asRefusal, Refusal } from './refusal';
import { isWholeModule } from './syntax';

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
  wrapWrite?: (change: Change, write: () => Promise<void>) => Promise<void>;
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
const leftoversBeside = (bundlePath: string) =>
  listFolder(dirname(bundlePath)).filter((name) => name.startsWith(TEMP_PREFIX) || name.startsWith(LOCK));

/** Runs `work` under the bundle's lock, after deleting the temp files that killed runs left. */
export async function withBundleLock<T>(bundlePath: string, work: (lock: Lock) => Promise<T>): Promise<T> {
  const folder = dirname(bundlePath);
  try {
    return await withLock(lockOf(bundlePath), LOCK_WAIT_MS, async (lock) => {
      for (const name of leftoversBeside(bundlePath).filter((entry) => entry !== LOCK)) {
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
  const onDisk = () => orElse(() => readFileSync(bundle.path), Buffer.alloc(0));
  const changedMeanwhile = () => new Refusal({ code: 'changed-since-preview' });
  // OpenClaw's updater does not know our lock, so it may land at any moment.
  const beforeRename = () => {
    lock.assertHeld();
    if (!onDisk().equals(bundle.bytes)) throw changedMeanwhile();
  };
  await writeDurably(bundle.path, bytes, { ...options, beforeRename });
  onVerify();
  const found = onDisk();
  if (found.equals(bytes)) return;
  // A missing file or a valid module means that an update replaced it. A disk fault causes neither.
  if (!isFile(bundle.path) || (await isWholeModule(found))) throw changedMeanwhile();
  await writeDurably(bundle.path, bundle.bytes, options).catch(ignore);
  throw new Refusal({ code: 'verify-failed' }, !onDisk().equals(bundle.bytes));
}

export async function rewrite(request: Rewrite): Promise<Rewritten> {
  const { path, catalog, onStep, wrapWrite = (_, write) => write() } = request;
  const prepare = async () => {
    const bundle = readBundle(path, catalog);
    const isUnchanged = bundle.sha256 === request.seen;
    // A bundle that another run has just brought to the wanted state is not a conflict.
    const bytes = await request.plan(bundle).catch((error: unknown) => {
      throw isUnchanged ? error : new Refusal({ code: 'changed-since-preview' });
    });
    if (bytes && !isUnchanged) throw new Refusal({ code: 'changed-since-preview' });
    const after = bytes ? classify(bytes, catalog) : bundle;
    const outcome: Rewritten = { before: bundle, after, changed: false, backup: null, pruned: [] };
    return { bundle, bytes, outcome };
  };

  onStep?.('check');
  // Tried without the lock first, so that a refusal or an idle run writes nothing at all.
  const unlockedPlan = await prepare();
  const writable = isWritable(path);
  if (unlockedPlan.bytes && !writable) throw new Refusal({ code: 'read-only', path: dirname(path) });
  if (request.dryRun) return unlockedPlan.outcome;
  if (!unlockedPlan.bytes && (!writable || leftoversBeside(path).length === 0 || isBundleLocked(path))) {
    await wrapWrite(unlockedPlan.outcome, () => Promise.resolve());
    return unlockedPlan.outcome;
  }

  return withBundleLock(path, async (lock) => {
    const { bundle, bytes, outcome } = await prepare();
    await wrapWrite(outcome, async () => {
      if (!bytes) return;
      const options = { like: await fs.stat(path), tempPrefix: TEMP_PREFIX };
      onStep?.('backup');
      const backup = await saveBackup(bundle, options);
      outcome.backup = backup;
      onStep?.('patch');
      try {
        await replaceVerified(bundle, bytes, options, lock, () => onStep?.('verify'));
      } catch (error) {
        // Each backup records a write, so one for a write that failed is deleted.
        if (!asRefusal(error)?.changed)
          await fs.rm(join(dirname(path), backup), { force: true }).catch(ignore);
        throw error;
      }
      outcome.changed = true;
    });
    outcome.pruned = await pruneBackups(path, catalog, outcome.backup ?? undefined);
    return outcome;
  });
}
