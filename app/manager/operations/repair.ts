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
import type { OperationContext } from './runner';
import { withAdminNotification } from './notify-admin';

const LOCK = 'repair.lock';

async function requireLost(context: OperationContext, copy: FoundCopy): Promise<CopyFacts> {
  const { facts } = await statusOf(context, copy);
  if (!facts.install.lost) throw new Failure(advise('not-lost'));
  // Our card in a pack's place would show the chats what nobody agreed to show.
  if (facts.packDoesNotFit) throw new Failure(advise('pack-does-not-fit'));
  return facts;
}

/** Spends the build's one try before `work` starts, so that not even a crash can lead to a loop. */
async function tryOnce<T>(
  context: OperationContext,
  copy: FoundCopy,
  sha256: string,
  work: () => Promise<T>,
): Promise<T> {
  const { dataDir } = copy.bot;
  // Versions in a row often have the same bundle, and each update to one removes the patch anew.
  const key = `${copy.version}:${sha256}:${context.catalog(dataDir).manifest.revision}`;
  const { tried } = readStore(dataDir, STATE);
  if (tried.includes(key)) throw new Failure(advise('already-tried'));
  const provenance = await identify(context, copy);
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

async function putBack(
  context: OperationContext,
  copy: FoundCopy,
  request: RequestOf<'repair'>,
): Promise<WriteOutcome> {
  const { consent, unattended } = request;
  const { install: found, desiredPatch } = await requireLost(context, copy);
  // Someone may have stopped it on purpose, and it loads the patch when it starts.
  const restart = request.restart && !(unattended && found.gateway === 'not-running');
  const work = () =>
    install(context, copy, {
      ...{ seen: found.sha256, packId: desiredPatch ?? undefined, restart, consent },
      provenance: unattended ? 'release' : undefined,
      stillWanted: () => requireLost(context, copy),
    });
  return unattended ? tryOnce(context, copy, found.sha256, work) : work();
}

/** A patch that does not report in leaves the restart owed, and a schedule would cut the bot off at every run. */
async function restartUnattended(context: OperationContext, copy: FoundCopy): Promise<RestartOutcome> {
  const { dataDir } = copy.bot;
  const { tried, writes } = readStore(dataDir, STATE);
  const key = `restart:${writes.at(-1)?.at}`;
  if (tried.includes(key))
    throw new Failure(advise('not-loaded', commandFor(context, copy.bot, 'plugins', 'list')));
  return restart(context, copy).catch(async (error: unknown) => {
    if (toProblem(error).code === 'not-loaded')
      await updateStore(dataDir, STATE, () => ({ tried: [...tried, key] })).catch(ignore);
    throw error;
  });
}

async function restartOnly(
  context: OperationContext,
  copy: FoundCopy,
  sha256: string,
  unattended = false,
): Promise<WriteOutcome> {
  const restarted = await (unattended ? restartUnattended : restart)(context, copy);
  const unwritten = {
    changed: false,
    dryRun: false,
    before: sha256,
    after: sha256,
    backup: null,
    pruned: [],
    discarded: 0,
  };
  return { ...unwritten, restart: restarted, install: (await statusOf(context, copy)).install };
}

export async function repair(
  context: OperationContext,
  copy: FoundCopy,
  request: RequestOf<'repair'>,
): Promise<WriteOutcome> {
  const { lost, gateway, sha256 } = (await statusOf(context, copy)).install;
  const isRestartPending = !lost && request.restart && gateway === 'restart-needed';
  if (!isRestartPending) await requireLost(context, copy);
  return withLock(join(copy.bot.dataDir, LOCK), 0, () =>
    isRestartPending
      ? restartOnly(context, copy, sha256, request.unattended)
      : request.unattended
        ? withAdminNotification(context, copy, putBack(context, copy, request))
        : putBack(context, copy, request),
  );
}
