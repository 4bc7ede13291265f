// Rolls one bot back, then deletes all that we added. It is done whole, or keeps all that it needs for a way back.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { PATCH_REPORT_FILE } from '../../../patches/card/contract/patch-report';
import { isAlive } from '../../common/process';
import { isFile, listFolder, statOf } from '../../common/read';
import { deleteBackups, listBackups } from '../../engine/backups';
import { withBundleLock } from '../../engine/rewrite';
import { isOutOfReach } from '../../openclaw/place';
import { advise, Failure, toProblem } from '../advice';
import { reinstall } from '../advice/remedies';
import type { BotRemoval, Removal } from '../api';
import { copyInUse, openCopy, type FoundBot, type FoundCopy } from '../discovery/bots';
import { adviseOnDamage } from '../status/findings';
import { ANSWER_WITHIN_MS, probeGateway, stopsAtRollback } from '../status/gateway';
import { installOf, statusOf } from '../status/install';
import { readActivity } from '../stores/activity';
import { readPatchReport, SETTINGS, STATE } from '../stores/formats';
import { OPERATION_FOLDER } from '../stores/operation';
import { stopIfCancelled, type OperationContext } from './context';
import { switchOff } from './scheduled-jobs';
import { restartIfPending } from './restart';
import { removeSkill } from './skill';
import { deliverOrDiscard } from './undelivered';
import { unpatch } from './unpatch';

/** Returns whether there was anything to delete. */
export async function deleteAll(paths: string[]): Promise<boolean> {
  const present = paths.filter((path) => statOf(path));
  for (const path of present) await fs.rm(path, { recursive: true, force: true });
  return present.length > 0;
}

/** The result for a bot to which nothing has been done yet. */
export const untouched = (bot: Pick<BotRemoval, 'botId' | 'name' | 'stateDir'>): BotRemoval => ({
  ...bot,
  changed: false,
  restartNeeded: false,
  restart: null,
  kept: [],
  keptSettings: null,
  discarded: 0,
});

export const removalOf = (bots: BotRemoval[], changed = false): Removal => ({
  changed: changed || bots.some((bot) => bot.changed),
  complete: bots.every(({ problem }) => !problem),
  bots,
});

/** As with a pack that an earlier release has deleted: no catalog knows the bytes, but our log does. */
async function wasInstalledByUs({ bot }: FoundCopy, sha256: string): Promise<boolean> {
  const log = await readActivity(bot.dataDir).catch(() => []);
  return log.some(
    ({ action, after }) => after === sha256 && ['install', 'update', 'repair'].includes(action),
  );
}

async function requireWayBack(context: OperationContext, copy: FoundCopy): Promise<void> {
  const { facts, install } = await statusOf(context, copy);
  if (facts.desiredPatch !== null && isOutOfReach(context.platform.env, copy.bundle))
    throw new Failure(advise('plugin-in-stopped-container'));
  const damage = adviseOnDamage(context, copy, facts);
  if (damage && (copy.active !== false || facts.damage === 'edited-patch')) throw new Failure(damage);
  if (!install.patch && (await wasInstalledByUs(copy, install.sha256)))
    throw new Failure(advise('name-a-backup', {}));
  // Reinstalling would not repair a copy that is out of use, and OpenClaw does not load it.
  if (install.patch && !install.canRollBack && copy.active !== false)
    throw new Failure(advise('no-original', {}), reinstall(context, copy.bot, copy.version));
}

async function clearBackups(context: OperationContext, copy: FoundCopy, result: BotRemoval): Promise<void> {
  if (listBackups(copy.bundle, context.catalog(copy.bot.dataDir)).length === 0) return;
  const { deleted, kept } = await withBundleLock(copy.bundle, () => {
    const { catalog, bundle } = openCopy(context, copy);
    return deleteBackups(bundle, catalog);
  });
  result.changed ||= deleted.length > 0;
  result.kept.push(...kept);
}

/** Without its settings, a patch that still runs would show what they hide. In doubt, it runs. */
async function mayStillObeySettings(bot: FoundBot): Promise<boolean> {
  const patchReport = readPatchReport(bot.dataDir);
  if (!patchReport || stopsAtRollback(patchReport)) return false;
  const probe = await probeGateway(bot);
  return probe.health?.startedAt ? probe.patchReport !== null : isAlive(patchReport.pid);
}

async function clearData(bot: FoundBot, result: BotRemoval): Promise<void> {
  const inData = (name: string) => join(bot.dataDir, name);
  const keepsSettings = await mayStillObeySettings(bot);
  const kept = [
    // It holds the lock under which this runs, and goes with that.
    OPERATION_FOLDER,
    ...(keepsSettings ? [SETTINGS.file] : []),
    // These are how any manager knows that the restart is still pending.
    ...(keepsSettings || result.restartNeeded ? [STATE.file, PATCH_REPORT_FILE] : []),
  ];
  if (keepsSettings && isFile(inData(SETTINGS.file))) result.keptSettings = inData(SETTINGS.file);
  // The patch report goes first: from then on a running patch stays aside, whatever else is missing.
  const names = [PATCH_REPORT_FILE, ...listFolder(bot.dataDir)].filter((name) => !kept.includes(name));
  if (await deleteAll(names.map(inData))) result.changed = true;
  if (bot.host && (await removeSkill(bot.host.path))) result.changed = true;
}

/** A failure is the result's `problem`. With `only`, just that copy is cleared, and the bot is left as it is. */
export async function removeFrom(
  context: OperationContext,
  bot: FoundBot,
  { only, restart }: { only?: FoundCopy; restart?: boolean },
): Promise<BotRemoval> {
  const copies = only ? [only] : bot.copies;
  const result = untouched({ botId: bot.id, name: bot.name, stateDir: bot.host?.path ?? null });
  let isUnpatched = false;
  /** The hash of a patch that has been taken off, and that a gateway keeps running until it restarts. */
  let lingering: string | undefined;
  try {
    stopIfCancelled(context);
    // Once begun, a bot is not left with some of its copies patched.
    const uncancellable = { ...context, cancelled: new AbortController().signal };
    for (const copy of copies) await requireWayBack(context, copy);
    for (const copy of copies) {
      const { sha256: seen, canRollBack, lost } = await installOf(context, copy);
      if (!canRollBack && !lost) continue;
      const { changed, before } = await unpatch(uncancellable, copy, { seen });
      if (!changed) continue;
      result.changed = isUnpatched = true;
      if (copy.active !== false && !(before.patch?.by === 'us' && stopsAtRollback(before.patch)))
        lingering = before.sha256;
    }
    // Only now: a bot that keeps its card stays kept on.
    if (!only && (await switchOff(context, bot.id))) result.changed = true;
    if (!only) result.discarded = await deliverOrDiscard(context, bot);
    const inUse = only ? undefined : copyInUse(context, bot);
    if (inUse) {
      const gatewayState = async () =>
        (await statusOf(context, inUse, await probeGateway(bot, ANSWER_WITHIN_MS))).install.gateway;
      // A gateway that does not say what it runs is taken to run what it ran.
      const isInDoubt = lingering !== undefined && (await gatewayState()) === 'unknown';
      result.restart = await restartIfPending(context, inUse, { restart }, isInDoubt ? lingering : undefined);
      result.restartNeeded =
        (isInDoubt && result.restart?.result !== 'healthy') || (await gatewayState()) === 'restart-needed';
    }
    for (const copy of copies) await clearBackups(context, copy, result);
    if (!only) await clearData(bot, result);
  } catch (error) {
    const problem = toProblem(error);
    result.problem = { ...problem, subject: { ...problem.subject, bot: bot.id }, changed: isUnpatched };
  }
  return result;
}
