// Restarts the bot, says how that ended, and takes back a patch that it did not survive.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { PROOF_FILE } from '../../../patches/card/contract/proof';
import { isFolder } from '../../common/read';
import { ignore } from '../../engine/durable';
import type { Rewritten } from '../../engine/rewrite';
import { restartCommand } from '../../openclaw/restart';
import { advise, Failure, toProblem } from '../advice';
import type { RestartOutcome, WriteRequest } from '../api';
import { isPractice, type FoundCopy } from '../discovery/bots';
import { failureReport } from '../status/doctor';
import { ANSWER_WITHIN_MS, lastGoodWrite, probeGateway, type GatewayProbe } from '../status/gateway';
import { statusOf } from '../status/install';
import { logActivity } from '../stores/activity';
import { readProof, STATE } from '../stores/formats';
import { readStore, updateStore } from '../stores/store';
import { handleUndeliveredAfterWrite } from './undelivered';
import { attemptRestart } from './restart-attempt';
import { failureOf, isHealthy, mayBeThePatch, type Ending } from './restart-result';
import { judge } from './restart-health';
import type { OperationContext } from './runner';
import { autoRollback } from './unpatch';

/** Only a restart that loaded the file ends the debt. */
async function recordLoaded({ bot: { dataDir } }: FoundCopy, since: number): Promise<void> {
  // With no folder there was a `remove`, which is to leave no trace.
  if (!isFolder(dataDir)) return;
  // The process may be the same, so the proof of a patch that has since been taken off would still look current.
  if ((readProof(dataDir)?.loadedAt ?? since) < since)
    await fs.rm(join(dataDir, PROOF_FILE), { force: true }).catch(ignore);
  await updateStore(dataDir, STATE, () => ({ restartedAt: Date.now() })).catch(ignore);
}

async function restartAndJudge(
  context: OperationContext,
  copy: FoundCopy,
  before: GatewayProbe,
): Promise<Ending> {
  const attempted = await attemptRestart(context, copy, before);
  if (attempted.outcome !== 'done') return attempted;
  context.beginStep('health');
  const verdict = await judge(context, copy, attempted);
  if (verdict.state !== 'not-loaded' && verdict.state !== 'no-start')
    await recordLoaded(copy, attempted.since);
  return { ...attempted, verdict };
}

async function restartOnOldCode(context: OperationContext, copy: FoundCopy): Promise<boolean> {
  const probe = await probeGateway(copy.bot, ANSWER_WITHIN_MS);
  // The bot is down, so this is neither waited for nor given up.
  const orders = { skipWait: AbortSignal.abort(), cancelled: new AbortController().signal };
  return isHealthy(await restartAndJudge({ ...context, ...orders, beginStep() {} }, copy, probe));
}

type Request = Pick<WriteRequest, 'restart' | 'dryRun'>;

export function expectRestart(context: OperationContext, { restart, dryRun }: Request): void {
  if (restart && !dryRun) context.planSteps('wait', 'restart', 'health');
}

/**
 * If the channel does not survive a patch that it loads for the first time, the bundle goes back to what the
 * gateway ran before. `changed` says whether this operation has written the bundle.
 */
export async function restart(
  context: OperationContext,
  copy: FoundCopy,
  changed = false,
): Promise<RestartOutcome> {
  const { bot } = copy;
  if (isPractice(bot)) return { result: 'not-running', advice: advise('practice-restart') };
  expectRestart(context, { restart: true });
  const before = await probeGateway(bot, ANSWER_WITHIN_MS);
  const configError = before.doubt === 'broken-config' && bot.host?.config?.error;
  if (configError) throw new Failure(advise('broken-config', configError), { changed });
  if (before.doubt === 'another-gateway') throw new Failure(advise('another-gateway'), { changed });
  const { gateway, canRollBack, sha256 } = (await statusOf(context, copy, before)).install;
  const lastRan = lastGoodWrite(readStore(bot.dataDir, STATE), before);
  const byHand = restartCommand(bot.host, context.platform);

  const ended = await restartAndJudge(context, copy, before);
  if (ended.outcome === 'no-way') {
    return before.health || !bot.host
      ? { result: 'manual', advice: advise('restart-by-hand', byHand) }
      : { result: 'not-running', advice: advise('not-running', byHand) };
  }
  if (ended.outcome === 'done' && isHealthy(ended)) {
    if (isFolder(bot.dataDir)) await logActivity(bot.dataDir, { action: 'restart', outcome: 'done' });
    const { by, verdict } = ended;
    const connection = verdict.state === 'connected' ? 'connected' : 'unknown';
    return { result: 'healthy', by, connection };
  }
  const isNew = changed || gateway === 'restart-needed';
  if (!canRollBack || !isNew || !mayBeThePatch(context, copy, before, ended))
    throw await failureOf(context, copy, ended, changed);

  const report = await failureReport(context, bot, copy);
  context.beginStep('undo');
  const rolledBack = await autoRollback(context, copy, sha256, lastRan).catch((error: unknown) => {
    throw new Failure(advise('rollback-failed', toProblem(error)), { report, changed });
  });
  // The channel is down, so there is no delivery to wait for.
  await handleUndeliveredAfterWrite({ ...context, skipWait: AbortSignal.abort() }, copy, rolledBack);
  const recovered = await restartOnOldCode(context, copy);
  throw new Failure(advise('rolled-back', { recovered, ...byHand }), { report, changed: !changed });
}

/** After a write. A bot that already behaves as the file says is not interrupted. */
export async function restartIfPending(
  context: OperationContext,
  copy: FoundCopy,
  request: Request,
  { changed }: Rewritten,
): Promise<RestartOutcome | null> {
  if (!request.restart || request.dryRun || copy.active === false) return null;
  const { gateway, patch } = (await statusOf(context, copy, await probeGateway(copy.bot, ANSWER_WITHIN_MS)))
    .install;
  const isInEffect = gateway === 'live' || (gateway === 'running' && !patch);
  return gateway === 'restart-needed' || (changed && !isInEffect) ? restart(context, copy, changed) : null;
}
