// Fixes a cause that a finding names, and takes that back. Each kind of fix has a file of its own.
import { advise, Failure } from '../advice';
import type { Fix, FixChange, FixOutcome, MadeFix } from '../api';
import { copyInUse, refresh, type FoundBot, type FoundCopy } from '../discovery/bots';
import { statusOfBot } from '../status/bot';
import { failureReport } from '../status/doctor';
import { probeGateway } from '../status/gateway';
import { logActivity } from '../stores/activity';
import { readFixes, saveFix, type FixRecord } from '../stores/fixes';
import { correctAccess, undoAccess } from './fix-access';
import { fixConfig, undoConfig, type Applied } from './fix-config';
import { reinstallPlugin } from './fix-reinstall';
import { restart } from './restart';
import { stopIfCancelled, type OperationContext } from './context';

const summaryOf = ({ name, at, label, undo }: FixRecord): MadeFix => ({
  name,
  at,
  label,
  canUndo: undo !== null,
});

export const madeFixes = ({ dataDir }: FoundBot): MadeFix[] => readFixes(dataDir).map(summaryOf);

async function apply(
  context: OperationContext,
  bot: FoundBot,
  label: Fix['label'],
  change: Exclude<FixChange, { kind: 'start' }>,
): Promise<Applied> {
  if (change.kind === 'configure') return fixConfig(context, bot, label, change.edit);
  const record = await (change.kind === 'access'
    ? correctAccess(context, bot, label, change)
    : reinstallPlugin(context, bot, label, change.version));
  return { record, needsRestart: true };
}

async function conclude(
  context: OperationContext,
  bot: FoundBot,
  action: 'fix' | 'undo-fix',
  { record, needsRestart }: Applied,
): Promise<FixOutcome> {
  await logActivity(bot.dataDir, context.actor, { action, outcome: 'done', fix: record.name });
  const isRunning = needsRestart && (await probeGateway(bot)).health !== null;
  return { ...summaryOf(record), advice: isRunning ? advise('restart-for-fix') : undefined };
}

async function offeredFix(
  context: OperationContext,
  bot: FoundBot | undefined,
  fixId: string,
): Promise<Fix | undefined> {
  return bot && (await statusOfBot(context, bot)).findings.find(({ fix }) => fix?.id === fixId)?.fix;
}

async function start(
  context: OperationContext,
  copy: FoundCopy | undefined,
  { label }: Fix,
): Promise<FixOutcome> {
  if (!copy) throw new Failure(advise('no-such-fix'));
  const { result, advice } = await restart(context, copy);
  if (result !== 'healthy' && advice) throw new Failure(advice);
  return { name: '', at: Date.now(), label, canUndo: false, advice };
}

export async function fix(
  context: OperationContext,
  bot: FoundBot,
  request: { fixId: string; consent?: boolean },
): Promise<FixOutcome> {
  const offered = await offeredFix(context, bot, request.fixId);
  if (!offered) throw new Failure(advise('no-such-fix'));
  const { change, label, effect, caution } = offered;
  if (caution && !request.consent) throw new Failure(advise('fix-needs-consent', { effect, caution }));
  if (change.kind === 'start') return start(context, copyInUse(context, bot), offered);

  context.planSteps('backup', 'apply-fix');
  context.beginStep('backup');
  stopIfCancelled(context);
  const outcome = await conclude(context, bot, 'fix', await apply(context, bot, label, change));
  const now = await refresh(context, bot);
  if (now && (await offeredFix(context, now, request.fixId)))
    throw new Failure(advise('fix-did-not-hold'), {
      report: await failureReport(context, now, copyInUse(context, now)),
    });
  return outcome;
}

export async function undoFix(context: OperationContext, bot: FoundBot, name: string): Promise<FixOutcome> {
  const made = readFixes(bot.dataDir).find((record) => record.name === name);
  if (!made?.undo) throw new Failure(advise('no-such-fix'));
  let applied: Applied = { record: made, needsRestart: true };
  if (made.undo.kind === 'access') {
    context.planSteps('apply-fix');
    await undoAccess(context, bot, made.undo.to);
  } else {
    context.planSteps('backup', 'apply-fix');
    context.beginStep('backup');
    applied = await undoConfig(context, bot, made, made.undo);
  }
  const record = { ...applied.record, undo: null };
  await saveFix(bot.dataDir, record);
  return conclude(context, bot, 'undo-fix', { ...applied, record });
}
