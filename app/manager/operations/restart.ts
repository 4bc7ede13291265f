// Restarts the bot, says how that ended, and takes back a patch that it did not survive.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { PROOF_FILE } from '../../../patches/card/contract/proof';
import { isFolder } from '../../common/read';
import { ignore } from '../../engine/durable';
import type { Rewritten } from '../../engine/rewrite';
import { isFeishuReady } from '../../openclaw/health';
import { restartCommand } from '../../openclaw/restart';
import type { Restarter } from '../../openclaw/restarter';
import { advise, Failure, toProblem } from '../advice';
import { commandFor } from '../advice/remedies';
import type { Advice, RestartOutcome, WriteRequest } from '../api';
import { isPractice, openCopy, type FoundCopy } from '../discovery/bots';
import { diagnose } from '../status/doctor';
import { firstUnloadedWrite, takePulse, type Pulse } from '../status/gateway';
import { installOf, statusOf } from '../status/install';
import { logActivity } from '../stores/activity';
import { readProof, STATE } from '../stores/formats';
import { readStore, updateStore } from '../stores/store';
import { ANSWER_WITHIN_MS, attemptRestart, type Attempted } from './restart-attempt';
import { judge, type Verdict } from './restart-verdict';
import { WAIT_LIMIT_MINUTES } from './restart-wait';
import type { Job } from './runner';
import { rescue } from './unpatch';

type NotDone = Exclude<Attempted, { outcome: 'done' }>;
type Done = { outcome: 'done'; by: Restarter['by']; verdict: Verdict };

/** Only a restart that loaded the file ends the debt. */
async function recordLoaded({ bot: { dataDir } }: FoundCopy, since: number): Promise<void> {
  // With no folder there was a `remove`, which is to leave no trace.
  if (!isFolder(dataDir)) return;
  // A reload keeps the process, so the proof of a patch that has since been taken off would still look current.
  if ((readProof(dataDir)?.loadedAt ?? since) < since)
    await fs.rm(join(dataDir, PROOF_FILE), { force: true }).catch(ignore);
  await updateStore(dataDir, STATE, () => ({ restartedAt: Date.now() })).catch(ignore);
}

async function restartAndJudge(job: Job, copy: FoundCopy, before: Pulse): Promise<Done | NotDone> {
  const attempted = await attemptRestart(job, copy, before);
  if (attempted.outcome !== 'done') return attempted;
  job.begin('health');
  const verdict = await judge(job, copy, attempted);
  if (verdict.state !== 'not-loaded' && verdict.state !== 'no-start')
    await recordLoaded(copy, attempted.since);
  return { outcome: 'done', by: attempted.by, verdict };
}

const isUp = ({ state }: Verdict) => state === 'connected' || state === 'unknown';

/** The gateway has not seen the file, so the patch is not to blame. */
async function whyNotRestarted(job: Job, { bot }: FoundCopy, ended: NotDone): Promise<Advice> {
  if (ended.outcome === 'cancelled') return advise('restart-cancelled');
  if (ended.outcome === 'still-busy') return advise('still-busy', { minutes: WAIT_LIMIT_MINUTES });
  const { health } = await takePulse(bot, ANSWER_WITHIN_MS);
  const details = {
    isUp: isFeishuReady(health, bot.host?.config?.value),
    ...restartCommand(bot.host, job.platform),
  };
  return ended.outcome === 'failed'
    ? advise('restart-failed', { reason: ended.reason, ...details })
    : advise('restart-timed-out', details);
}

function whatIsWrong(job: Job, { bot }: FoundCopy, verdict: Verdict): Advice {
  if (verdict.state === 'not-loaded') return advise('not-loaded', commandFor(job, bot, 'plugins', 'list'));
  if (verdict.state === 'disconnected' && !verdict.crashed) return advise('not-connected', verdict);
  return advise('unhealthy', commandFor(job, bot, 'channels', 'status', '--probe'));
}

function mayBeThePatch(job: Job, copy: FoundCopy, before: Pulse, verdict: Verdict): boolean {
  const wasUp = isFeishuReady(before.health, copy.bot.host?.config?.value);
  if (verdict.state === 'no-start') return wasUp;
  if (verdict.state !== 'disconnected') return false;
  if (verdict.crashed) return wasUp || !before.health;
  // Ours has no part in connecting. What a pack changes, we do not know.
  return wasUp && openCopy(job, copy).bundle.patch?.by !== 'us';
}

type Request = Pick<WriteRequest, 'restart' | 'dryRun'>;

export function expectRestart(job: Job, { restart, dryRun }: Request): void {
  if (restart && !dryRun) job.expect('wait', 'restart', 'health');
}

/**
 * If the channel does not survive a patch that it loads for the first time, the bundle goes back to what the
 * gateway ran before. `changed` says whether this operation has written the bundle.
 */
export async function restart(job: Job, copy: FoundCopy, changed = false): Promise<RestartOutcome> {
  const { bot } = copy;
  if (isPractice(bot)) return { result: 'not-running', advice: advise('practice-restart') };
  expectRestart(job, { restart: true });
  const before = await takePulse(bot, ANSWER_WITHIN_MS);
  const configError = before.doubt === 'broken-config' && bot.host?.config?.error;
  if (configError) throw new Failure(advise('broken-config', configError), { changed });
  if (before.doubt === 'another-gateway') throw new Failure(advise('another-gateway'), { changed });
  const { gateway, canRollBack, sha256 } = (await statusOf(job, copy, before)).install;
  const lastRan = firstUnloadedWrite(readStore(bot.dataDir, STATE), before);
  const byHand = restartCommand(bot.host, job.platform);

  const ended = await restartAndJudge(job, copy, before);
  if (ended.outcome === 'no-way') {
    return before.health || !bot.host
      ? { result: 'manual', advice: advise('restart-by-hand', byHand) }
      : { result: 'not-running', advice: advise('not-running', byHand) };
  }
  if (ended.outcome !== 'done') {
    const transient = ended.outcome !== 'cancelled';
    const report = ended.outcome === 'failed' ? ended.reason : undefined;
    throw new Failure(await whyNotRestarted(job, copy, ended), { changed, transient, report });
  }
  const { by, verdict } = ended;
  if (isUp(verdict)) {
    if (isFolder(bot.dataDir)) await logActivity(bot.dataDir, { action: 'restart', outcome: 'done' });
    const advice = by === 'reload' ? advise('reloaded', byHand) : undefined;
    return {
      result: 'healthy',
      by,
      connection: verdict.state === 'connected' ? 'connected' : 'unknown',
      advice,
    };
  }
  const isNew = changed || gateway === 'restart-needed';
  if (!canRollBack || !isNew || !mayBeThePatch(job, copy, before, verdict))
    throw new Failure(whatIsWrong(job, copy, verdict), { changed });

  const { report } = await diagnose(job, bot, copy);
  job.begin('undo');
  await rescue(job, copy, sha256, lastRan).catch((error: unknown) => {
    throw new Failure(toProblem(error), { changed });
  });
  // The bot is down, so this is neither waited for nor given up.
  const urgent = {
    ...job,
    begin() {},
    tell() {},
    hurried: AbortSignal.abort(),
    cancelled: new AbortController().signal,
  };
  const again = await restartAndJudge(urgent, copy, await takePulse(bot, ANSWER_WITHIN_MS));
  const recovered = again.outcome === 'done' && isUp(again.verdict);
  throw new Failure(advise('rolled-back', { recovered, ...byHand }), { report, changed: !changed });
}

/** After a write. A bot that already behaves as the file says is not interrupted. */
export async function restartIfOwed(
  job: Job,
  copy: FoundCopy,
  request: Request,
  { changed }: Rewritten,
): Promise<RestartOutcome | null> {
  if (!request.restart || request.dryRun || copy.active === false) return null;
  const { gateway, patch } = await installOf(job, copy);
  const isInEffect = gateway === 'live' || (gateway === 'running' && !patch);
  return gateway === 'restart-needed' || (changed && !isInEffect) ? restart(job, copy, changed) : null;
}
