// "Keep it on" for a bot in a container: the job is its host's, and whom to tell is kept with the bot.
import { advise } from '../manager/advice';
import type { KeepOn, KeepOnRequest, ManagerApi, Result } from '../manager/api';

export async function keepContainerOn(
  container: string,
  outside: ManagerApi,
  inside: ManagerApi,
  request: KeepOnRequest,
): Promise<Result<KeepOn>> {
  const { on } = request;
  // First, so that a person whom the bot does not know leaves no job behind.
  const own = await inside.keepOn(request);
  if (!own.ok) return own;
  const job = await outside.keepContainerOn({ container, on });
  if (job.ok) {
    const { on, scheduler, lastRunAt, changed } = job.value;
    return {
      ok: true,
      value: { ...own.value, on, scheduler, lastRunAt, changed: changed || own.value.changed },
    };
  }
  if (job.problem.code !== 'no-node-there') return job;
  // A host with no Node has no job, and cannot run one.
  return on ? { ok: false, problem: { ...advise('no-node-outside'), changed: false } } : own;
}
