// Has the system's scheduler run `repair --restart` for a bot, from a copy of the command that is the job's own.
import fs from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { errorMessage, isFolder, listFolder, statOf } from '../../common/read';
import { COMMAND_ENGINES } from '../../engine/command-copy';
import { ignore, makeFolder } from '../../engine/durable';
import { selfAndAncestors } from '../../openclaw/plugin-root';
import { findLauncher, findNode } from '../../openclaw/launcher';
import type { Host } from '../../openclaw/host';
import { chooseScheduler, SCHEDULERS } from '../../schedule';
import {
  lastRunIn,
  launcherIn,
  renewCommand,
  runsLaterCommand,
  writeLauncher,
} from '../../schedule/launcher';
import { withScheduleLock } from '../../schedule/lock';
import { EVERY_MINUTES, type ScheduledJob } from '../../schedule/scheduler';
import { advise, Failure } from '../advice';
import type { KeepOn, KeepOnRequest, Person } from '../api';
import type { Context } from '../context';
import { copyInUse, isPractice, type FoundBot } from '../discovery/bots';
import { KEEP_ON_FOLDER, keepOnFolder } from '../stores/app-data';
import { KEEP_ON } from '../stores/formats';
import { readStore, updateStore } from '../stores/store';
import { withoutRepair } from './bot-lock';
import { knownPeople } from './feishu-test';

const jobIn = (folder: string, { platform }: Context): ScheduledJob => ({
  name: `feishu-patch-${basename(folder)}`,
  launcher: launcherIn(folder, platform),
});

function throwSchedulerRefused(error: unknown): never {
  throw new Failure(advise('scheduler-refused', { detail: errorMessage(error) }));
}

type JobStatus = Omit<KeepOn, 'changed'>;

async function describe(context: Context, folder: string): Promise<JobStatus> {
  const { scheduler, tell, lastMessage } = readStore(folder, KEEP_ON);
  const on =
    scheduler !== null && (await SCHEDULERS[scheduler].has(context.platform, jobIn(folder, context)));
  const lastRunAt = lastRunIn(folder);
  return { on, scheduler: on ? scheduler : null, everyMinutes: EVERY_MINUTES, lastRunAt, tell, lastMessage };
}

/** The bot's own Node, unless it is another account's. */
async function nodeFor({ platform }: Context, { copies }: FoundBot, host: Host): Promise<string> {
  const launcher = await findLauncher(
    platform,
    host,
    copies.map(({ pluginRoot }) => pluginRoot),
  );
  const node = launcher && !launcher.user ? launcher.node : await findNode(platform, COMMAND_ENGINES.node);
  if (!node) throw new Failure(advise('no-node-to-schedule'));
  return node;
}

async function findPerson(context: Context, bot: FoundBot, openId: string): Promise<Person> {
  const copy = copyInUse(context, bot);
  const person = copy && (await knownPeople(context, copy, {})).find((known) => known.openId === openId);
  if (!person) throw new Failure(advise('unknown-person'));
  return person;
}

/** Under a sudo that keeps HOME, root's job would run files that another account can change. */
function requireOwnFolder(folder: string): void {
  const path = [...selfAndAncestors(folder)].find(isFolder);
  if (path && process.getuid?.() === 0 && statOf(path)?.uid !== 0)
    throw new Failure(advise('not-own-account', { path }));
}

/** Returns whether there was a job to delete. The caller holds the schedule's lock. */
async function deleteJob(context: Context, folder: string): Promise<boolean> {
  if (!isFolder(folder)) return false;
  const { scheduler } = readStore(folder, KEEP_ON);
  if (scheduler)
    await SCHEDULERS[scheduler].remove(context.platform, jobIn(folder, context)).catch(throwSchedulerRefused);
  await fs.rm(folder, { recursive: true, force: true });
  for (const emptied of [dirname(folder), context.appData]) await fs.rmdir(emptied).catch(ignore);
  return true;
}

/** Makes a change under the schedule's lock, and compares the job before and after it. */
function changeJob(
  context: Context,
  folder: string,
  change: (was: JobStatus) => Promise<unknown>,
): Promise<KeepOn> {
  return withScheduleLock(context.platform, async () => {
    const was = await describe(context, folder);
    await change(was);
    const now = await describe(context, folder);
    return { changed: now.on !== was.on || now.tell?.openId !== was.tell?.openId, ...now };
  });
}

async function switchOn(context: Context, bot: FoundBot, openId: KeepOnRequest['tell']): Promise<KeepOn> {
  const { platform } = context;
  const { host } = bot;
  if (!host || isPractice(bot)) throw new Failure(advise('no-state-dir'));
  const folder = keepOnFolder(context.appData, bot.id);
  requireOwnFolder(folder);
  // These may start OpenClaw, which is too slow to do under the lock.
  const node = await nodeFor(context, bot, host);
  const person = typeof openId === 'string' ? await findPerson(context, bot, openId) : null;

  return changeJob(context, folder, async (was) => {
    const isUserService = host.service !== undefined && !host.service.systemUnit;
    const scheduler = was.scheduler ?? (await chooseScheduler(platform, isUserService));
    if (!scheduler) throw new Failure(advise('no-scheduler'));
    // A job that was disabled or lost may be another scheduler's.
    if (!was.on) await deleteJob(context, folder);
    try {
      await makeFolder(folder);
      await renewCommand(folder, context.root);
      await writeLauncher(
        folder,
        { node, args: ['repair', '--restart', '--state-dir', host.path] },
        platform,
      );
      // Recorded first, so that there is never a job that `remove` does not know of.
      await updateStore(folder, KEEP_ON, () =>
        openId === undefined
          ? { scheduler, tell: was.tell }
          : { scheduler, tell: person, toldOfFailure: null, lastMessage: null },
      );
      if (!was.on)
        await SCHEDULERS[scheduler].add(platform, jobIn(folder, context)).catch(throwSchedulerRefused);
    } catch (error) {
      if (!was.on) await deleteJob(context, folder).catch(ignore);
      throw error;
    }
  });
}

/** Returns whether there was a job to delete. */
export async function switchOff(context: Context, botId: string): Promise<boolean> {
  const folder = keepOnFolder(context.appData, botId);
  return isFolder(folder) && withScheduleLock(context.platform, () => deleteJob(context, folder));
}

/** The ids of the bots that have a job, whether or not they are still there. */
export const keptOn = ({ appData }: Context): string[] => listFolder(join(appData, KEEP_ON_FOLDER));

/** After our own upgrade, so that the jobs put back this version's card. One that fails keeps its working copy. */
export async function updateScheduledJobs(context: Context): Promise<void> {
  if (keptOn(context).length === 0) return;
  await withScheduleLock(context.platform, async () => {
    for (const folder of keptOn(context).map((id) => keepOnFolder(context.appData, id)))
      if (!runsLaterCommand(folder)) await renewCommand(folder, context.root).catch(ignore);
  }).catch(ignore);
}

export async function keepOn(context: Context, bot: FoundBot, { on, tell }: KeepOnRequest): Promise<KeepOn> {
  const folder = keepOnFolder(context.appData, bot.id);
  if (on) return switchOn(context, bot, tell);
  if (on === false && isFolder(folder)) {
    // launchd ends a running job with its entry, which must not happen between a restart and its health check.
    return withoutRepair(bot.dataDir, () => changeJob(context, folder, () => deleteJob(context, folder)));
  }
  return { changed: false, ...(await describe(context, folder)) };
}
