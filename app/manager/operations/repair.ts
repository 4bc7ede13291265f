// Puts back a patch that an update removed, and carries out a restart that is still pending.
import { ignore } from '../../engine/durable';
import { advise, Failure, toProblem } from '../advice';
import { commandFor } from '../advice/remedies';
import type { AdviceCode, RequestOf, WriteOutcome } from '../api';
import type { FoundCopy } from '../discovery/bots';
import type { CopyFacts } from '../status/facts';
import { statusOf } from '../status/install';
import { STATE } from '../stores/formats';
import type { HandOver } from '../stores/operation';
import { attemptsAt, buildKey, hasGivenUp, restartKey, saveAttempts } from '../stores/repair-attempts';
import { readStore } from '../stores/store';
import type { OperationContext } from './context';
import { compareWithRelease } from './identify';
import { install } from './install';
import { keptOn } from './scheduled-jobs';
import { withAdminNotification } from './notify-admin';
import { restartIfPending } from './restart';
import { saveSettings } from './settings';

type Request = RequestOf<'repair'>;

/** The same attempt would end in the same way, and some of these cost the bot a restart. */
const FINAL: AdviceCode[] = ['incompatible', 'not-a-release', 'rolled-back', 'rollback-failed', 'not-loaded'];
/** Someone else got in the way, which says nothing of the attempt. */
const PREEMPTED: AdviceCode[] = ['cancelled', 'restart-cancelled', 'locked', 'changed-since-preview'];

/** The attempt is counted before it starts, so that not even a crash can lead to a loop. A success takes that back. */
export async function withAttemptLimit<T>(
  context: OperationContext,
  { bot }: FoundCopy,
  attempt: NonNullable<HandOver['attempt']>,
  work: (context: OperationContext) => Promise<T>,
): Promise<T> {
  const { goal, key } = attempt;
  const before = attemptsAt(readStore(bot.dataDir, STATE), key);
  if (hasGivenUp(before)) {
    const notLoaded = advise('not-loaded', commandFor(context, bot, 'plugins', 'list'));
    throw new Failure(
      before.verdict === 'not-loaded' ? notLoaded : advise('already-tried', { ...before, goal }),
    );
  }
  const counted = { ...before, count: before.count + 1 };
  await saveAttempts(bot.dataDir, counted);
  let after = { ...before, count: 0 };
  try {
    return await work({ ...context, handOver: (handOver) => context.handOver({ ...handOver, attempt }) });
  } catch (error) {
    const { code, transient, changed } = toProblem(error);
    const isPatchInPlace = changed && !['rolled-back', 'rollback-failed', 'verify-failed'].includes(code);
    if (transient || PREEMPTED.includes(code)) after = before;
    else if (!isPatchInPlace) after = { ...counted, verdict: FINAL.includes(code) ? code : null };
    throw error;
  } finally {
    await saveAttempts(bot.dataDir, after).catch(ignore);
  }
}

function putBack(context: OperationContext, copy: FoundCopy, facts: CopyFacts, request: Request) {
  // Our card in a pack's place would show the chats what nobody agreed to show.
  if (facts.packDoesNotFit) throw new Failure(advise('pack-does-not-fit'));
  const { sha256: seen, gateway } = facts.install;
  const same = { seen, patchId: facts.desiredPatch ?? undefined };
  if (!request.unattended) return install(context, copy, { ...request, ...same }, { action: 'repair' });

  const { revision } = context.catalog(copy.bot.dataDir).manifest;
  return withAttemptLimit(
    context,
    copy,
    { goal: 'patch', key: buildKey(copy.version, seen, revision) },
    async (context) => {
      const provenance = await compareWithRelease(context, copy);
      if (provenance !== 'release')
        throw new Failure(advise('not-a-release'), { transient: provenance === 'not-compared' });
      // Someone may have stopped it on purpose, and it loads the patch when it starts.
      const restart = request.restart && gateway !== 'not-running';
      return install(context, copy, { ...same, restart }, { action: 'repair', provenance });
    },
  );
}

async function restartOnly(context: OperationContext, copy: FoundCopy, facts: CopyFacts, request: Request) {
  const { sha256, gateway } = facts.install;
  const work = (context: OperationContext) => restartIfPending(context, copy, request);
  const isLimited = request.unattended && request.restart && gateway === 'restart-needed';
  const key = restartKey(readStore(copy.bot.dataDir, STATE));
  const restart = await (isLimited
    ? withAttemptLimit(context, copy, { goal: 'restart', key }, work)
    : work(context));
  return {
    changed: false,
    dryRun: false,
    before: sha256,
    after: sha256,
    backup: null,
    pruned: [],
    discarded: 0,
    restart,
    install: (await statusOf(context, copy)).install,
  };
}

export async function repair(
  context: OperationContext,
  copy: FoundCopy,
  request: Request,
): Promise<WriteOutcome> {
  // The scheduled job may have been switched off or removed since this run of it began.
  const hasJobHere = !copy.bot.host?.service?.container;
  if (context.actor.client === 'schedule' && hasJobHere && !keptOn(context).includes(copy.bot.id))
    throw new Failure(advise('not-lost'));

  const { facts } = await statusOf(context, copy);
  const { lost, patch, gateway } = facts.install;
  if (lost) {
    const work = async () => putBack(context, copy, facts, request);
    return request.unattended ? withAdminNotification(context, copy, work()) : work();
  }
  if (!patch && gateway !== 'restart-needed') throw new Failure(advise('not-lost'));
  // Another manager's repair may have come first, and knew nothing of what this person chose to hide.
  await saveSettings(context, copy.bot, request.settings);
  return restartOnly(context, copy, facts, request);
}
