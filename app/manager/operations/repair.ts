// Puts back a patch that an update removed, and takes up a restart that is still owed.
import { join } from 'node:path';
import { ignore } from '../../engine/durable';
import { withLock } from '../../engine/lock';
import { advise, Failure, toProblem } from '../advice';
import { commandFor } from '../advice/remedies';
import type { RequestOf, RestartOutcome, WriteOutcome } from '../api';
import type { FoundCopy } from '../discovery/bots';
import type { CopyFacts } from '../status/facts';
import { statusOf } from '../status/install';
import { STATE } from '../stores/formats';
import { readStore, updateStore } from '../stores/store';
import { identify } from './identify';
import { install } from './install';
import { restart } from './restart';
import type { Job } from './runner';
import { tellingAdmin } from './tell-admin';

const LOCK = 'repair.lock';

async function requireLost(job: Job, copy: FoundCopy): Promise<CopyFacts> {
  const { facts } = await statusOf(job, copy);
  if (!facts.install.lost) throw new Failure(advise('not-lost'));
  // Our card in a pack's place would show the chats what nobody agreed to show.
  if (facts.packDoesNotFit) throw new Failure(advise('pack-does-not-fit'));
  return facts;
}

/** Spends the build's one try before `work` starts, so that not even a crash can lead to a loop. */
async function tryOnce<T>(job: Job, copy: FoundCopy, sha256: string, work: () => Promise<T>): Promise<T> {
  const { dataDir } = copy.bot;
  // Versions in a row often have the same bundle, and each update to one removes the patch anew.
  const key = `${copy.version}:${sha256}:${job.catalog(dataDir).manifest.revision}`;
  const { tried } = readStore(dataDir, STATE);
  if (tried.includes(key)) throw new Failure(advise('already-tried'));
  const provenance = await identify(job, copy);
  if (provenance === 'not-compared') throw new Failure(advise('not-a-release'), { transient: true });
  await updateStore(dataDir, STATE, () => ({ tried: [...tried, key] }));
  if (provenance === 'differs') throw new Failure(advise('not-a-release'));
  try {
    return await work();
  } catch (error) {
    const { code, transient, changed } = toProblem(error);
    if (!changed && (transient || code === 'locked'))
      await updateStore(dataDir, STATE, () => ({ tried })).catch(ignore);
    throw error;
  }
}

async function putBack(job: Job, copy: FoundCopy, request: RequestOf<'repair'>): Promise<WriteOutcome> {
  const { consent, unattended } = request;
  const { install: found, wish } = await requireLost(job, copy);
  // Someone may have stopped it on purpose, and it loads the patch when it starts.
  const restart = request.restart && !(unattended && found.gateway === 'not-running');
  const work = () =>
    install(job, copy, {
      ...{ seen: found.sha256, packId: wish ?? undefined, restart, consent },
      provenance: unattended ? 'release' : undefined,
      stillWanted: () => requireLost(job, copy),
    });
  return unattended ? tryOnce(job, copy, found.sha256, work) : work();
}

/** A patch that does not report in leaves the restart owed, and a schedule would cut the bot off at every run. */
async function restartUnattended(job: Job, copy: FoundCopy): Promise<RestartOutcome> {
  const { dataDir } = copy.bot;
  const { tried, writes } = readStore(dataDir, STATE);
  const key = `restart:${writes.at(-1)?.at}`;
  if (tried.includes(key))
    throw new Failure(advise('not-loaded', commandFor(job, copy.bot, 'plugins', 'list')));
  return restart(job, copy).catch(async (error: unknown) => {
    if (toProblem(error).code === 'not-loaded')
      await updateStore(dataDir, STATE, () => ({ tried: [...tried, key] })).catch(ignore);
    throw error;
  });
}

async function restartOnly(
  job: Job,
  copy: FoundCopy,
  sha256: string,
  unattended = false,
): Promise<WriteOutcome> {
  const restarted = await (unattended ? restartUnattended : restart)(job, copy);
  const unwritten = {
    changed: false,
    dryRun: false,
    before: sha256,
    after: sha256,
    backup: null,
    pruned: [],
    discarded: 0,
  };
  return { ...unwritten, restart: restarted, install: (await statusOf(job, copy)).install };
}

export async function repair(job: Job, copy: FoundCopy, request: RequestOf<'repair'>): Promise<WriteOutcome> {
  const { lost, gateway, sha256 } = (await statusOf(job, copy)).install;
  const isRestartOwed = !lost && request.restart && gateway === 'restart-needed';
  if (!isRestartOwed) await requireLost(job, copy);
  return withLock(join(copy.bot.dataDir, LOCK), 0, () =>
    isRestartOwed
      ? restartOnly(job, copy, sha256, request.unattended)
      : request.unattended
        ? tellingAdmin(job, copy, putBack(job, copy, request))
        : putBack(job, copy, request),
  );
}
