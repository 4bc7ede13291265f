// Rolls back, then deletes all that we added. Each bot is done whole, or keeps all that it needs for a way back.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { STEPS_ASIDE_SINCE_REVISION } from '../../../patches/card/contract/dismissal';
import { PROOF_FILE } from '../../../patches/card/contract/proof';
import { isAlive } from '../../common/process';
import { isFile, listFolder, statOf } from '../../common/read';
import { deleteBackups, listBackups } from '../../engine/backups';
import { ignore } from '../../engine/durable';
import { withBundleLock } from '../../engine/rewrite';
import { deleteOldLoginItem } from '../../schedule/old-login-item';
import { advise, Failure, toProblem } from '../advice';
import { reinstall } from '../advice/remedies';
import type { BotRemoval, Removal } from '../api';
import {
  copyInUse,
  isPractice,
  openCopy,
  standaloneBot,
  type FoundBot,
  type FoundCopy,
} from '../discovery/bots';
import { search } from '../discovery/search';
import { isListed } from '../status/bot';
import { adviseOnDamage } from '../status/findings';
import { probeGateway } from '../status/gateway';
import { installOf, statusOf } from '../status/install';
import { logActivity, readActivity } from '../stores/activity';
import { APP_FOLDERS } from '../stores/app-data';
import { FORGOTTEN, PREFERENCES, readProof, SETTINGS } from '../stores/formats';
import { readStore } from '../stores/store';
import { keptOn, switchOff } from './keep-on';
import { deliverOrDiscard } from './undelivered';
import { restart } from './restart';
import { unpatch } from './unpatch';
import { stopIfCancelled, type OperationContext } from './runner';
import { removeSkill } from './skill';

/** Returns whether there was anything to delete. */
async function erase(...paths: string[]): Promise<boolean> {
  const present = paths.filter((path) => statOf(path));
  for (const path of present) await fs.rm(path, { recursive: true, force: true });
  return present.length > 0;
}

async function requireWayBack(context: OperationContext, copy: FoundCopy): Promise<void> {
  const { facts, install } = await statusOf(context, copy);
  const damage = adviseOnDamage(context, copy, facts);
  if (damage && (copy.active !== false || facts.damage === 'edited-patch')) throw new Failure(damage);
  // Reinstalling would not mend a copy that is out of use, and OpenClaw does not load it.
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

/** Revision 1 cannot step aside, and without its settings it would show what they hide. In doubt, it runs. */
async function mayStillObeySettings(bot: FoundBot): Promise<boolean> {
  const proof = readProof(bot.dataDir);
  if (!proof || proof.revision >= STEPS_ASIDE_SINCE_REVISION) return false;
  const probe = await probeGateway(bot);
  return probe.health?.startedAt ? probe.proof !== null : bot.host?.guest !== undefined || isAlive(proof.pid);
}

async function clearData(bot: FoundBot, result: BotRemoval): Promise<void> {
  const inData = (name: string) => join(bot.dataDir, name);
  const keepsSettings = isFile(inData(SETTINGS.file)) && (await mayStillObeySettings(bot));
  const others = listFolder(bot.dataDir).filter((name) => name !== SETTINGS.file && name !== PROOF_FILE);
  // The proof goes first: from then on a running patch stays aside, whatever else is missing.
  const doomed = keepsSettings ? others.map(inData) : [inData(PROOF_FILE), bot.dataDir];
  if (keepsSettings) result.keptSettings = inData(SETTINGS.file);
  if (await erase(...doomed)) result.changed = true;
  if (bot.host && (await removeSkill(bot.host.path))) result.changed = true;
}

/** With `only`, just that copy is cleared, and the bot is left as it is. */
export async function removeFrom(
  context: OperationContext,
  bot: FoundBot,
  how: { only?: FoundCopy; restart?: boolean },
): Promise<BotRemoval> {
  const copies = how.only ? [how.only] : bot.copies;
  const result: BotRemoval = {
    ...{ botId: bot.id, name: bot.name, stateDir: bot.host?.path ?? null },
    ...{ changed: false, restartNeeded: false, restart: null, kept: [], keptSettings: null, discarded: 0 },
  };
  let isUnpatched = false;
  try {
    stopIfCancelled(context);
    // Once begun, a bot is not left half done.
    const steady = { ...context, cancelled: new AbortController().signal };
    for (const copy of copies) await requireWayBack(context, copy);
    for (const copy of copies) {
      const { sha256: seen, canRollBack, lost } = await installOf(context, copy);
      if ((canRollBack || lost) && (await unpatch(steady, copy, { seen })).changed)
        result.changed = isUnpatched = true;
    }
    // Only now: a bot that keeps its card stays kept on.
    if (!how.only && (await switchOff(context, bot.id))) result.changed = true;
    if (!how.only) result.discarded = await deliverOrDiscard(context, bot);
    const inUse = how.only ? undefined : copyInUse(context, bot);
    const isOwed = async () =>
      inUse !== undefined && (await installOf(context, inUse)).gateway === 'restart-needed';
    if (inUse && how.restart && (await isOwed())) result.restart = await restart(context, inUse);
    result.restartNeeded = await isOwed();
    for (const copy of copies) await clearBackups(context, copy, result);
    if (!how.only) await clearData(bot, result);
  } catch (error) {
    const problem = toProblem(error);
    result.problem = { ...problem, subject: { ...problem.subject, bot: bot.id }, changed: isUnpatched };
    if (statOf(bot.dataDir)) await logActivity(bot.dataDir, { action: 'remove', outcome: problem.code });
  }
  return result;
}

export function sumUp(context: OperationContext, removed: [FoundBot, BotRemoval][]): Removal {
  const results = removed.map(([, result]) => result);
  return {
    changed: results.some(({ changed }) => changed),
    complete: results.every(({ problem }) => !problem),
    bots: removed
      .filter(([bot, { changed, problem }]) => problem || (!isPractice(bot) && (isListed(bot) || changed)))
      .map(([, result]) => result),
    restartNeeded: removed.flatMap(
      ([bot, { restartNeeded }]) => (restartNeeded && copyInUse(context, bot)?.id) || [],
    ),
    kept: [...new Set(results.flatMap(({ kept }) => kept))],
  };
}

/** Copies that were patched by naming their path, which no search finds again. */
async function rememberedBots(context: OperationContext): Promise<FoundBot[]> {
  const folder = join(context.appData, APP_FOLDERS.standalone);
  const logs = await Promise.all(
    listFolder(folder).map((name) => readActivity(join(folder, name)).catch(() => [])),
  );
  const written = logs.flat().filter(({ outcome }) => outcome === 'done');
  return [...new Set(written.flatMap(({ bundle }) => bundle ?? []))]
    .filter(isFile)
    .map((bundle) => standaloneBot(context, bundle));
}

async function removeHere(context: OperationContext, restart?: boolean): Promise<Removal> {
  const isWholeMachine = Object.values(context.scope).every((path) => path === undefined);
  const { bots } = await search(context, readStore(context.appData, FORGOTTEN).folders);
  const remembered = isWholeMachine ? await rememberedBots(context) : [];
  const removed: [FoundBot, BotRemoval][] = [];
  for (const bot of new Map([...bots, ...remembered].map((found) => [found.id, found])).values())
    removed.push([bot, await removeFrom(context, bot, { restart })]);
  const removal = sumUp(context, removed);
  // The packs may be the only way back for a bot that is not done.
  if (!isWholeMachine || !removal.complete) return removal;
  await deleteOldLoginItem(context.platform);
  // These are of bots that are gone.
  for (const id of keptOn(context)) if (await switchOff(context, id)) removal.changed = true;
  // The running window's own folder is beside these, and is its to clear.
  const isOurs = (name: string) =>
    name in APP_FOLDERS || [PREFERENCES, FORGOTTEN].some(({ file }) => name.startsWith(file));
  const erased = await erase(
    ...listFolder(context.appData)
      .filter(isOurs)
      .map((name) => join(context.appData, name)),
  );
  await fs.rmdir(context.appData).catch(ignore);
  context.emit({ type: 'erased' });
  return { ...removal, changed: removal.changed || erased };
}

export async function removeAll(context: OperationContext, restart?: boolean): Promise<Removal> {
  const elsewhere = (await context.removeElsewhere?.({ restart, cancelled: context.cancelled })) ?? [];
  const removals = [await removeHere(context, restart), ...elsewhere];
  return {
    changed: removals.some(({ changed }) => changed),
    complete: removals.every(({ complete }) => complete),
    bots: removals.flatMap(({ bots }) => bots),
    restartNeeded: removals.flatMap(({ restartNeeded }) => restartNeeded),
    kept: removals.flatMap(({ kept }) => kept),
  };
}
