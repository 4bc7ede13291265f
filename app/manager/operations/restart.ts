// Restarts the bot, says how that ended, and takes back a patch that it did not survive.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { PATCH_REPORT_FILE } from '../../../patches/card/contract/patch-report';
import { ignore } from '../../engine/durable';
import type { Rewritten } from '../../engine/rewrite';
import { restartCommand } from '../../openclaw/restart';
import { advise, Failure, toProblem } from '../advice';
import type { RestartOutcome, WriteRequest } from '../api';
import { isPractice, type FoundCopy } from '../discovery/bots';
import { failureReport } from '../status/doctor';
import { ANSWER_WITHIN_MS, findWriteToUndo, probeGateway, type GatewayProbe } from '../status/gateway';
import { statusOf } from '../status/install';
import { logActivity } from '../stores/activity';
import { readPatchReport, STATE } from '../stores/formats';
import { hasStoredData } from '../stores/operation';
import { readStore, updateStore } from '../stores/store';
import { handleUndeliveredAfterWrite } from './undelivered';
import { attemptRestart, isInEffect, type RestartPrecondition } from './restart-attempt';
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

async function restartAndCheck(
  context: OperationContext,
  copy: FoundCopy,
  before: GatewayProbe,
  precondition: RestartPrecondition,
): Promise<RestartResult> {
  const attempted = await attemptRestart(context, copy, before, precondition);
  if (attempted.outcome !== 'done') return attempted;
  context.beginStep('health');
  const verdict = await checkHealth(context, copy, attempted);
  if (verdict.state !== 'not-loaded' && verdict.state !== 'no-start')
    await recordLoaded(copy, attempted.since);
  return { ...attempted, verdict };
}

/** The channel is down, so nothing is waited for, and nobody can cancel. Resolves to whether it is up again. */
async function restartOnOldCode(
  context: OperationContext,
  copy: FoundCopy,
  rolledBack: Rewritten,
): Promise<boolean> {
  const urgent = {
    ...context,
    skipWait: AbortSignal.abort(),
    cancelled: new AbortController().signal,
    beginStep: ignore,
  };
  await handleUndeliveredAfterWrite(urgent, copy, rolledBack);
  const probe = await probeGateway(copy.bot, ANSWER_WITHIN_MS);
  return isHealthy(
    await restartAndCheck(urgent, copy, probe, { sha256: rolledBack.after.sha256, onlyIfPending: false }),
  );
}

type Request = Pick<WriteRequest, 'restart' | 'dryRun'>;

export function planRestart(context: OperationContext, { restart, dryRun }: Request): void {
  if (restart && !dryRun) context.planSteps('wait', 'restart', 'health');
}

/** What the operation has done to the bundle before it comes to the restart. */
interface EarlierWrite {
  changed: boolean;
  /** The bundle's hash when the operation began. By default, the one that it has now. */
  startSha256?: string;
}

/**
 * If the channel does not survive a patch that it loads for the first time, the bundle goes back to what the
 * gateway ran before. Null if the restart turns out not to be needed.
 */
async function restartOrRollBack(
  context: OperationContext,
  copy: FoundCopy,
  { changed, startSha256, onlyIfPending }: EarlierWrite & { onlyIfPending: boolean },
): Promise<RestartOutcome | null> {
  const { bot } = copy;
  if (isPractice(bot)) return { result: 'not-running', advice: advise('practice-restart') };
  planRestart(context, { restart: true });
  const before = await probeGateway(bot, ANSWER_WITHIN_MS);
  const configError = before.doubt === 'broken-config' && bot.host?.config?.error;
  if (configError) throw new Failure(advise('broken-config', configError), { changed, transient: true });
  if (before.doubt === 'another-gateway')
    throw new Failure(advise('another-gateway'), { changed, transient: true });
  const { gateway, canRollBack, sha256 } = (await statusOf(context, copy, before)).install;
  const writeToUndo = findWriteToUndo(readStore(bot.dataDir, STATE), before);
  const byHand = restartCommand(bot.host, context.platform);

  const ended = await restartAndCheck(context, copy, before, { sha256, onlyIfPending });
  if (ended.outcome === 'not-needed') return null;
  if (ended.outcome === 'no-restarter') {
    return before.health || !bot.host
      ? { result: 'manual', advice: advise('restart-by-hand', byHand) }
      : { result: 'not-running', advice: advise('not-running', byHand) };
  }
  if (ended.outcome === 'done' && isHealthy(ended)) {
    if (hasStoredData(bot.dataDir))
      await logActivity(bot.dataDir, context.actor, { action: 'restart', outcome: 'done' });
    const { by, verdict } = ended;
    const connection = verdict.state === 'connected' ? 'connected' : 'unknown';
    return { result: 'healthy', by, connection };
  }
  const isNew = changed || gateway === 'restart-needed';
  if (!canRollBack || !isNew || !mayBeCausedByPatch(context, copy, before, ended))
    throw await failureOf(context, copy, ended, changed);

  const report = await failureReport(context, bot, copy);
  context.beginStep('undo');
  const rolledBack = await autoRollback(context, copy, sha256, writeToUndo).catch((error: unknown) => {
    throw new Failure(advise('rollback-failed', toProblem(error)), { report, changed });
  });
  const recovered = await restartOnOldCode(context, copy, rolledBack);
  throw new Failure(advise('rolled-back', { recovered, ...byHand }), {
    report,
    changed: rolledBack.after.sha256 !== (startSha256 ?? sha256),
  });
}

/** For someone who has asked for a restart as such. */
export async function restart(context: OperationContext, copy: FoundCopy): Promise<RestartOutcome> {
  const outcome = await restartOrRollBack(context, copy, { changed: false, onlyIfPending: false });
  if (!outcome) throw new Error('only a pending restart can be called off');
  return outcome;
}

/** After a write, or in place of one. A bot that already behaves as the file says is not interrupted. */
export async function restartIfPending(
  context: OperationContext,
  copy: FoundCopy,
  request: Request,
  write: EarlierWrite,
): Promise<RestartOutcome | null> {
  if (!request.restart || request.dryRun || copy.active === false) return null;
  const { install } = await statusOf(context, copy, await probeGateway(copy.bot, ANSWER_WITHIN_MS));
  const isPending = install.gateway === 'restart-needed' || (write.changed && !isInEffect(install));
  return isPending ? restartOrRollBack(context, copy, { ...write, onlyIfPending: true }) : null;
}
