// This account's scheduled jobs. Each runs `repair --restart` from a copy of the command that is the job's own.
import fs from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { errorMessage, isFolder, listFolder, statOf } from '../../common/read';
import { ignore, makeFolder } from '../../engine/durable';
import { selfAndAncestors } from '../../openclaw/plugin-root';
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
import type { KeepOnJob } from '../api';
import type { Context } from '../context';
import { KEEP_ON_FOLDER, keepOnFolder } from '../stores/app-data';
import { KEEP_ON } from '../stores/formats';
import { readStore, updateStore } from '../stores/store';

const jobIn = (folder: string, { platform }: Context): ScheduledJob => ({
  name: `feishu-patch-${basename(folder)}`,
  launcher: launcherIn(folder, platform),
});

function throwSchedulerRefused(error: unknown): never {
  throw new Failure(advise('scheduler-refused', { detail: errorMessage(error) }));
}

type JobStatus = Omit<KeepOnJob, 'changed'>;

export async function describeJob(context: Context, folder: string): Promise<JobStatus> {
  const { scheduler, tell, lastMessage } = readStore(folder, KEEP_ON);
  const on =
    scheduler !== null && (await SCHEDULERS[scheduler].has(context.platform, jobIn(folder, context)));
  const lastRunAt = lastRunIn(folder);
  return { on, scheduler: on ? scheduler : null, everyMinutes: EVERY_MINUTES, lastRunAt, tell, lastMessage };
}

/** Under a sudo that keeps HOME, root's job would run files that another account can change. */
export function requireOwnFolder(folder: string): void {
  const path = [...selfAndAncestors(folder)].find(isFolder);
  if (path && process.getuid?.() === 0 && statOf(path)?.uid !== 0)
    throw new Failure(advise('not-own-account', { path }));
}

/** Returns whether there was a job to delete. The caller holds the schedule's lock. */
export async function deleteJob(context: Context, folder: string): Promise<boolean> {
  if (!isFolder(folder)) return false;
  const { scheduler } = readStore(folder, KEEP_ON);
  if (scheduler)
    await SCHEDULERS[scheduler].remove(context.platform, jobIn(folder, context)).catch(throwSchedulerRefused);
  await fs.rm(folder, { recursive: true, force: true });
  for (const emptied of [dirname(folder), context.appData]) await fs.rmdir(emptied).catch(ignore);
  return true;
}

/** Makes a change under the schedule's lock, and compares the job before and after it. */
export function changeJob(
  context: Context,
  folder: string,
  change: (was: JobStatus) => Promise<unknown>,
): Promise<KeepOnJob> {
  return withScheduleLock(context.platform, async () => {
    const was = await describeJob(context, folder);
    await change(was);
    const now = await describeJob(context, folder);
    return { changed: now.on !== was.on || now.tell?.openId !== was.tell?.openId, ...now };
  });
}

export interface JobSpec {
  node: string;
  /** The options that name what it repairs. */
  scope: string[];
  /** The bot runs only while the account's own systemd does. */
  isUserService: boolean;
}

/** Adds the job, or renews it. The caller holds the schedule's lock. */
export async function saveJob(
  context: Context,
  folder: string,
  was: JobStatus,
  spec: JobSpec,
): Promise<void> {
  const { platform } = context;
  const scheduler = was.scheduler ?? (await chooseScheduler(platform, spec.isUserService));
  if (!scheduler) throw new Failure(advise('no-scheduler'));
  // A job that was disabled or lost may be another scheduler's.
  if (!was.on) await deleteJob(context, folder);
  try {
    await makeFolder(folder);
    await renewCommand(folder, context.root);
    await writeLauncher(folder, { node: spec.node, args: ['repair', '--restart', ...spec.scope] }, platform);
    // Recorded first, so that there is never a job that `remove` does not know of.
    await updateStore(folder, KEEP_ON, () => ({ scheduler, tell: was.tell }));
    if (was.on) await SCHEDULERS[scheduler].migrate?.(platform, jobIn(folder, context));
    else await SCHEDULERS[scheduler].add(platform, jobIn(folder, context)).catch(throwSchedulerRefused);
  } catch (error) {
    if (!was.on) await deleteJob(context, folder).catch(ignore);
    throw error;
  }
}

/** Returns whether there was a job to delete. */
export async function switchOff(context: Context, botId: string): Promise<boolean> {
  const folder = keepOnFolder(context.appData, botId);
  return isFolder(folder) && withScheduleLock(context.platform, () => deleteJob(context, folder));
}

/** The ids of the bots and containers that have a job, whether or not they are still there. */
export const keptOn = ({ appData }: Context): string[] => listFolder(join(appData, KEEP_ON_FOLDER));

/** After our own upgrade, so that the jobs put back this version's card. One that fails keeps its working copy. */
export async function updateScheduledJobs(context: Context): Promise<void> {
  if (keptOn(context).length === 0) return;
  await withScheduleLock(context.platform, async () => {
    for (const folder of keptOn(context).map((id) => keepOnFolder(context.appData, id))) {
      const { scheduler } = readStore(folder, KEEP_ON);
      if (!scheduler || runsLaterCommand(folder)) continue;
      await renewCommand(folder, context.root).catch(ignore);
      await SCHEDULERS[scheduler].migrate?.(context.platform, jobIn(folder, context)).catch(ignore);
    }
  }).catch(ignore);
}
