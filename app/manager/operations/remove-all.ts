// "Remove everything" on this machine: each bot under its own lock, and then the app's own data.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { anySignal } from '../../common/abort';
import { isFile, listFolder } from '../../common/read';
import { ignore } from '../../engine/durable';
import { deleteOldLoginItem } from '../../schedule/old-login-item';
import { toProblem } from '../advice';
import type { BotRemoval, Removal } from '../api';
import { isPractice, refresh, standaloneBot, type FoundBot } from '../discovery/bots';
import { search } from '../discovery/search';
import { isListed } from '../status/bot';
import { readActivity } from '../stores/activity';
import { APP_FOLDERS } from '../stores/app-data';
import { FORGOTTEN, PREFERENCES } from '../stores/formats';
import { readStore } from '../stores/store';
import { stopIfCancelled, type OperationContext } from './context';
import { keptOn, switchOff } from './scheduled-jobs';
import { deleteAll, removalOf, removeFrom, untouched } from './remove';
import type { Runner } from './runner';

export interface RemoveAllOptions {
  restart?: boolean;
  /** Set if a bot on another machine is not done. */
  keepAppData?: boolean;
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

async function removeOne(all: OperationContext, runner: Runner, bot: FoundBot, restart?: boolean) {
  try {
    stopIfCancelled(all);
    return await runner.runOnBot<BotRemoval>(
      bot,
      {
        kind: 'remove',
        request: { id: bot.id, restart },
        async work(context) {
          const cancelled = anySignal([context.cancelled, all.cancelled]);
          return removeFrom({ ...context, cancelled }, (await refresh(context, bot)) ?? bot, { restart });
        },
        outcomeOf: ({ problem }) => ({ problem }),
      },
      all.cancelled,
    );
  } catch (error) {
    const about = { botId: bot.id, name: bot.name, stateDir: bot.host?.path ?? null };
    return { ...untouched(about), problem: toProblem(error) };
  }
}

/** Returns whether there was anything to delete. */
async function deleteAppData(context: OperationContext): Promise<boolean> {
  await deleteOldLoginItem(context.platform);
  let changed = false;
  // These are of bots that are gone.
  for (const id of keptOn(context)) if (await switchOff(context, id)) changed = true;
  // The running window's own folder is beside these, and is its to clear.
  const isOurs = (name: string) =>
    name in APP_FOLDERS || [PREFERENCES, FORGOTTEN].some(({ file }) => name.startsWith(file));
  const names = listFolder(context.appData).filter(isOurs);
  if (await deleteAll(names.map((name) => join(context.appData, name)))) changed = true;
  await fs.rmdir(context.appData).catch(ignore);
  context.emit({ type: 'erased' });
  return changed;
}

export async function removeAll(
  context: OperationContext,
  runner: Runner,
  { restart, keepAppData }: RemoveAllOptions,
): Promise<Removal> {
  const isWholeMachine = Object.values(context.scope).every((path) => path === undefined);
  const { bots } = await search(context, readStore(context.appData, FORGOTTEN).folders);
  const remembered = isWholeMachine ? await rememberedBots(context) : [];

  const results: BotRemoval[] = [];
  for (const bot of new Map([...bots, ...remembered].map((found) => [found.id, found])).values()) {
    const result = await removeOne(context, runner, bot, restart);
    if (result.problem || (!isPractice(bot) && (isListed(bot) || result.changed))) results.push(result);
  }
  // The packs may be the only way back for a bot that is not done.
  const keeps = keepAppData || !isWholeMachine || results.some(({ problem }) => problem);
  return removalOf(results, !keeps && (await deleteAppData(context)));
}
