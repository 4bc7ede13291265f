// Mends a cause that a finding names, and takes that back. OpenClaw's own commands change its config.
import fs from 'node:fs/promises';
import { dig, orElse, readBounded, realPath, statOf } from '../../common/read';
import { MAX_BUNDLE_BYTES } from '../../common/limits';
import { OWN_TEMP_PREFIX, writeDurably } from '../../engine/durable';
import { sha256 } from '../../engine/hash';
import { keyOf } from '../../openclaw/config-faults';
import { findLauncher, ownerOf, runOpenClaw } from '../../openclaw/launcher';
import { checkedPaths, WORLD_WRITABLE, type Access } from '../../openclaw/plugin-access';
import { advise, Failure } from '../advice';
import { reinstallArguments } from '../advice/remedies';
import type { Fix, FixChange, FixOutcome, MadeFix } from '../api';
import { copyInUse, refresh, type FoundBot, type FoundCopy } from '../discovery/bots';
import { statusOfBot } from '../status/bot';
import { failureReport } from '../status/doctor';
import { probeGateway } from '../status/gateway';
import { logActivity } from '../stores/activity';
import { beginFix, copyOf, eraseFix, readFixes, saveFix, type FixRecord } from '../stores/fixes';
import { restart } from './restart';
import { stopIfCancelled, type OperationContext } from './context';

/** A download of the plugin, on a slow line. */
const COMMAND_TIMEOUT_MS = 600_000;
const REPORT_CHARS = 1_500;
const WORLD_READABLE = 0o004;

const hashOf = (path: string) => orElse(() => sha256(readBounded(path, MAX_BUNDLE_BYTES)), null);

/**
 * Whether a file with this owner is the bot's own to read and change. Its account can forge any record or link in
 * its folder, so under sudo those must lead us to nothing else.
 */
const isBotsOwn = ({ host }: FoundBot, uid: number | undefined) => (ownerOf(host?.path)?.uid ?? uid) === uid;

const summaryOf = ({ name, at, label, undo }: FixRecord): MadeFix => ({
  name,
  at,
  label,
  canUndo: undo !== null,
});

export const madeFixes = ({ dataDir }: FoundBot): MadeFix[] => readFixes(dataDir).map(summaryOf);

/** Returns whether the running gateway needs a restart for it. */
async function runCommand(context: OperationContext, bot: FoundBot, args: string[]): Promise<boolean> {
  const launcher = await findLauncher(
    context.platform,
    bot.host,
    bot.plugins.map(({ root }) => root),
  );
  if (!launcher) throw new Failure(advise('no-openclaw'));
  const { exitCode, timedOut, stdout, stderr } = await runOpenClaw(launcher, args, COMMAND_TIMEOUT_MS);
  if (exitCode === 0) return /restart the gateway/i.test(stdout + stderr);
  const said = timedOut ? 'It did not end in time.' : (stderr.trim() || stdout.trim()).slice(-REPORT_CHARS);
  throw new Failure(advise('fix-refused'), { report: `openclaw ${args.join(' ')}\n${said}` });
}

/** With no value, the key is taken out. */
const setKey = (
  context: OperationContext,
  bot: FoundBot,
  { path, value }: { path: string[]; value?: unknown },
) =>
  runCommand(context, bot, [
    'config',
    ...(value === undefined
      ? ['unset', keyOf(path)]
      : ['set', keyOf(path), JSON.stringify(value), '--strict-json']),
  ]);

async function setAccess(accesses: Access[]): Promise<boolean> {
  for (const { path, mode, uid } of accesses) {
    if ((await fs.stat(path)).uid !== uid) await fs.chown(path, uid, -1);
    // After the change of owner, which clears set-uid. No other bit is ever ours to set.
    const kept = (await fs.stat(path)).mode & 0o7777 & ~WORLD_WRITABLE;
    await fs.chmod(path, kept | (mode & WORLD_WRITABLE));
  }
  return true;
}

function wayBack(change: FixChange, bot: FoundBot): FixRecord['undo'] {
  if (change.kind === 'access')
    return change.right.every(({ uid }) => isBotsOwn(bot, uid)) ? { kind: 'access', to: change.wrong } : null;
  if (change.kind !== 'configure') return null;
  const { path } = change.edit;
  return { kind: 'configure', path, value: dig(bot.host?.config?.value, ...path) };
}

/** The copy goes to the bot's account, which must not get to read a file that it could not. */
function mayCopy(bot: FoundBot, path: string): boolean {
  const { uid, mode = 0 } = statOf(path) ?? {};
  return isBotsOwn(bot, uid) || (mode & WORLD_READABLE) !== 0;
}

async function apply(
  context: OperationContext,
  bot: FoundBot,
  change: Exclude<FixChange, { kind: 'start' }>,
): Promise<boolean> {
  if (change.kind === 'configure') return setKey(context, bot, change.edit);
  if (change.kind === 'access') return setAccess(change.right);
  await runCommand(context, bot, reinstallArguments(change.version));
  return true;
}

async function conclude(
  context: OperationContext,
  bot: FoundBot,
  record: FixRecord,
  action: 'fix' | 'undo-fix',
  needsRestart: boolean,
): Promise<FixOutcome> {
  await saveFix(bot.dataDir, record);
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
  const copy = copyInUse(context, bot);
  if (change.kind === 'start') return start(context, copy, offered);

  context.planSteps('backup', 'mend');
  context.beginStep('backup');
  const touched =
    change.kind === 'access'
      ? []
      : [...(bot.host?.config?.files ?? []), ...(change.kind === 'reinstall' && copy ? [copy.bundle] : [])];
  const before = touched.map(hashOf).join();
  stopIfCancelled(context);
  const record = await beginFix(
    bot.dataDir,
    { label, undo: wayBack(change, bot) },
    touched.filter((path) => mayCopy(bot, path)),
  );
  context.beginStep('mend');
  const needsRestart = await apply(context, bot, change).catch(async (error: unknown) => {
    if (change.kind !== 'access' && touched.map(hashOf).join() === before)
      await eraseFix(bot.dataDir, record.name);
    throw error;
  });
  const files = record.files.map(({ path }) => ({ path, after: hashOf(path) }));
  const outcome = await conclude(context, bot, { ...record, files }, 'fix', needsRestart);
  const now = await refresh(context, bot);
  if (now && (await offeredFix(context, now, request.fixId)))
    throw new Failure(advise('fix-did-not-hold'), {
      report: await failureReport(context, now, copyInUse(context, now)),
    });
  return outcome;
}

/** A config that nobody has saved since gets its very bytes back, comments and all. Else only the one key goes back. */
async function undoEdit(
  context: OperationContext,
  bot: FoundBot,
  record: FixRecord,
  edit: { path: string[]; value?: unknown },
): Promise<boolean> {
  const isAsLeft = ({ path, after }: FixRecord['files'][number], index: number) =>
    hashOf(path) === after &&
    [path, copyOf(bot.dataDir, record, index)].every((file) => isBotsOwn(bot, statOf(file)?.uid));
  const isWhole = record.files.length === bot.host?.config?.files.length;
  if (!isWhole || !record.files.every(isAsLeft)) return setKey(context, bot, edit);
  for (const [index, { path, after }] of record.files.entries()) {
    const bytes = await fs.readFile(copyOf(bot.dataDir, record, index));
    if (sha256(bytes) !== after)
      await writeDurably(realPath(path), bytes, { like: await fs.stat(path), tempPrefix: OWN_TEMP_PREFIX });
  }
  // The gateway follows its config, unless it is told not to.
  return dig(bot.host?.config?.value, 'gateway', 'reload', 'mode') === 'off';
}

export async function undoFix(context: OperationContext, bot: FoundBot, name: string): Promise<FixOutcome> {
  const record = readFixes(bot.dataDir).find((made) => made.name === name);
  if (!record?.undo) throw new Failure(advise('no-such-fix'));
  const { undo } = record;
  // The record lies in the bot's own folder, so under sudo it must not be able to name just any file.
  const known = [
    ...(bot.host?.config?.files ?? []),
    ...bot.plugins
      .flatMap(({ root }) => checkedPaths(root))
      .filter((path) => isBotsOwn(bot, statOf(path)?.uid)),
  ];
  if ([...record.files, ...(undo.kind === 'access' ? undo.to : [])].some(({ path }) => !known.includes(path)))
    throw new Failure(advise('no-such-fix'));
  context.planSteps('mend');
  context.beginStep('mend');
  const needsRestart = await (undo.kind === 'access'
    ? setAccess(undo.to)
    : undoEdit(context, bot, record, undo));
  return conclude(context, bot, { ...record, undo: null }, 'undo-fix', needsRestart);
}
