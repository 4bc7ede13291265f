// Runs our command at intervals, through the system's own per-user scheduler.
import type { Platform } from '../openclaw/platform';
import { cron, hasCron } from './cron';
import { launchd } from './launchd';
import type { Scheduler, SchedulerName } from './scheduler';
import { hasSystemd, isLingerEnabled, systemd } from './systemd';
import { taskScheduler } from './task-scheduler';

export const SCHEDULERS: Record<SchedulerName, Scheduler> = {
  systemd,
  cron,
  launchd,
  'task-scheduler': taskScheduler,
};

/** A scheduler that runs whenever the bot does. Null if the machine has none. */
export async function chooseScheduler(
  platform: Platform,
  botIsUserService: boolean,
): Promise<SchedulerName | null> {
  if (platform.os === 'win32') return 'task-scheduler';
  if (platform.os === 'darwin') return 'launchd';
  const [withSystemd, withCron] = await Promise.all([hasSystemd(platform), hasCron(platform)]);
  // Without lingering, a user's timers stop at logout, while a bot in Docker or a system service keeps running.
  if (withSystemd && (botIsUserService || isLingerEnabled(platform) || !withCron)) return 'systemd';
  return withCron ? 'cron' : null;
}
