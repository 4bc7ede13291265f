// Restarts the bot, says how that ended, and takes back a patch that it did not survive.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { PATCH_REPORT_FILE } from '../../../patches/card/contract/patch-report';
import { ignore } from '../../engine/durable';
import { restartCommand } from '../../openclaw/restart';
import { advise, Failure, toProblem } from '../advice';
import type { RestartOutcome, WriteRequest } from '../api';
import { isPractice, type FoundCopy } from '../discovery/bots';
import { failureReport } from '../status/doctor';
import { ANSWER_WITHIN_MS, findWriteToUndo, probeGateway } from '../status/gateway';
import { statusOf } from '../status/install';
import { logActivity } from '../stores/activity';
import { readPatchReport, STATE } from '../stores/formats';
import { hasStoredData, type RestartPlan } from '../stores/operation';
import { readStore, updateStore } from '../stores/store';
import { handleUndeliveredAfterWrite } from './undelivered';
import { attemptRestart, isInEffect, type Attempted } from './restart-attempt';
import { failureOf, isHealthy, mayBeCausedByPatch, type RestartResult } from './restart-result';
import { checkHealth } from './restart-health';
import type { OperationContext } from './context';
import { autoRollback } from './unpatch';

/** The restart stays pending until the gateway has loaded the new file. */
async function recordLoaded({ bot: { dataDir } }: FoundCopy, since: number): Promise<void> {
  if (!hasStoredData(dataDir)) return;
  // The process may be the same, so the report of a patch that has since been taken off would still look current.
  if ((readPatchReport(dataDir)?.loadedAt ?? since) < since)
    await fs.rm(join(dataDir, PATCH_REPORT_FILE), { force: true }).catch(ignore);
  await updateStore(dataDir, STATE, () => ({ restartedAt: Date.now() })).catch(ignore);
}

export async function checkRestart(
  context: OperationContext,
  copy: FoundCopy,
  attempted: Attempted,
): Promise<RestartResult> {
  if (attempted.outcome !== 'done') return attempted;
  context.beginStep('health');
  const verdict = await checkHealth(context, copy, attempted);
  if (verdict.state !== 'not-loaded' && verdict.state !== 'no-start')
    await recordLoaded(copy, attempted.since);
  return { ...attempted, verdict };
}

/** Null if the restart turns out not to be needed. */
async function carryOut(
  context: OperationContext,
  copy: FoundCopy,
  plan: RestartPlan,
  onlyIfPending: boolean,
): Promise<RestartOutcome | null> {
  const attempted = await attemptRestart(context, copy, { sha256: plan.sha256, onlyIfPending });
  if (attempted.outcome !== 'from-outside')
    return conclude(context, copy, plan, await checkRestart(context, copy, attempted));
  const isHandedOver = await context.handOver({ plan, copyId: copy.id, since: Date.now() });
  return isHandedOver
    ? { result: 'handed-over' }
    : conclude(context, copy, plan, { outcome: 'no-restarter' });
}

/** The channel is down, so nothing is waited for, and nobody can cancel. */
async function undoAndRestart(context: OperationContext, copy: FoundCopy, plan: RestartPlan) {
  const report = await failureReport(context, copy.bot, copy);
  context.beginStep('undo');
  const rolledBack = await autoRollback(context, copy, plan.sha256, plan.writeToUndo).catch(
    (error: unknown) => {
      throw new Failure(advise('rollback-failed', toProblem(error)), { report, changed: hasChanged(plan) });
    },
  );
  const urgent = {
    ...context,
    skipWait: AbortSignal.abort(),
    cancelled: new AbortController().signal,
    beginStep: ignore,
  };
  await handleUndeliveredAfterWrite(urgent, copy, rolledBack);
  return carryOut(urgent, copy, { ...plan, sha256: rolledBack.after.sha256, undoneAfter: report }, false);
}

const hasChanged = ({ sha256, startSha256 }: RestartPlan) => sha256 !== startSha256;

/**
 * Says how a restart has ended. If the channel has not survived a patch that it loaded for the first time, the bundle
 * goes back to what the gateway ran before.
 */
export async function conclude(
  context: OperationContext,
  copy: FoundCopy,
  plan: RestartPlan,
  ended: RestartResult,
): Promise<RestartOutcome | null> {
  const { bot } = copy;
  const byHand = restartCommand(bot.host, context.platform);
  const changed = hasChanged(plan);
  if (plan.undoneAfter !== undefined) {
    const advice = advise('rolled-back', { recovered: isHealthy(ended), ...byHand });
    throw new Failure(advice, { report: plan.undoneAfter, changed });
  }
  if (ended.outcome === 'not-needed') return null;
  if (ended.outcome === 'no-restarter') {
    return plan.wasRunning || !bot.host
      ? { result: 'manual', advice: advise('restart-by-hand', byHand) }
      : { result: 'not-running', advice: advise('not-running', byHand) };
  }
  if (ended.outcome === 'done' && isHealthy(ended)) {
    if (hasStoredData(bot.dataDir))
      await logActivity(bot.dataDir, context.actor, {
        action: 'restart',
        intent: plan.wasRunning ? undefined : 'start',
        outcome: 'done',
      });
    const { by, verdict } = ended;
    const connection = verdict.state === 'connected' ? 'connected' : 'unknown';
    return { result: 'healthy', by, connection };
  }
  if (plan.canUndo && mayBeCausedByPatch(context, copy, plan.wasRunning, ended))
    return undoAndRestart(context, copy, plan);
  throw await failureOf(context, copy, ended, changed);
}

type Request = Pick<WriteRequest, 'restart' | 'dryRun'>;

export function planRestart(context: OperationContext, { restart, dryRun }: Request): void {
  if (restart && !dryRun) context.planSteps('wait', 'restart', 'health');
}

/** `startSha256` is the bundle's hash when the operation began, if it may have changed since. */
async function startRestart(
  context: OperationContext,
  copy: FoundCopy,
  { startSha256, onlyIfPending }: { startSha256?: string; onlyIfPending: boolean },
): Promise<RestartOutcome | null> {
  const { bot } = copy;
  if (isPractice(bot)) return { result: 'not-running', advice: advise('practice-restart') };
  planRestart(context, { restart: true });
  const before = await probeGateway(bot, ANSWER_WITHIN_MS);
  const { gateway, canRollBack, sha256 } = (await statusOf(context, copy, before)).install;
  const changed = (startSha256 ?? sha256) !== sha256;
  const configError = before.doubt === 'broken-config' && bot.host?.config?.error;
  if (configError) throw new Failure(advise('broken-config', configError), { changed, transient: true });
  if (before.doubt === 'another-gateway')
    throw new Failure(advise('another-gateway'), { changed, transient: true });
  const isNew = changed || gateway === 'restart-needed';
  const plan = {
    sha256,
    startSha256: startSha256 ?? sha256,
    wasRunning: before.health !== null,
    canUndo: canRollBack && isNew && !before.health?.failing?.includes('feishu'),
    writeToUndo: findWriteToUndo(readStore(bot.dataDir, STATE), before),
  };
  if (!plan.wasRunning) context.setIntent('start');
  return carryOut(context, copy, plan, onlyIfPending);
}

/** For someone who has asked for a restart as such. */
export async function restart(context: OperationContext, copy: FoundCopy): Promise<RestartOutcome> {
  const outcome = await startRestart(context, copy, { onlyIfPending: false });
  if (!outcome) throw new Error('only a pending restart can be called off');
  return outcome;
}

/** After a write, or in place of one. A bot that already behaves as the file says is not interrupted. */
export async function restartIfPending(
  context: OperationContext,
  copy: FoundCopy,
  request: Request,
  startSha256?: string,
): Promise<RestartOutcome | null> {
  if (!request.restart || request.dryRun || copy.active === false) return null;
  const { install } = await statusOf(context, copy, await probeGateway(copy.bot, ANSWER_WITHIN_MS));
  const changed = (startSha256 ?? install.sha256) !== install.sha256;
  const isPending = install.gateway === 'restart-needed' || (changed && !isInEffect(install));
  return isPending ? startRestart(context, copy, { startSha256, onlyIfPending: true }) : null;
}
