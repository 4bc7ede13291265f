// "Keep it on". A bot in a container has its job outside, where it outlasts the container and can restart it. The
// manager inside then keeps only whom to tell.
import { isFolder } from '../../common/read';
import { COMMAND_ENGINES } from '../../engine/command-copy';
import { sha256 } from '../../engine/hash';
import { findLauncher, findNode } from '../../openclaw/launcher';
import type { Host } from '../../openclaw/host';
import { advise, Failure } from '../advice';
import type { KeepOn, KeepOnJob, KeepOnRequest, Person, RequestOf } from '../api';
import type { Context } from '../context';
import { copyInUse, isPractice, type FoundBot } from '../discovery/bots';
import { lastScheduledResult } from '../status/scheduled-result';
import { readActivity } from '../stores/activity';
import { keepOnFolder } from '../stores/app-data';
import { KEEP_ON } from '../stores/formats';
import { updateStore } from '../stores/store';
import { withoutRepair } from './bot-lock';
import { knownPeople } from './feishu-test';
import { changeJob, deleteJob, describeJob, requireOwnFolder, saveJob, type JobSpec } from './scheduled-jobs';

async function anyNode({ platform }: Context): Promise<string> {
  const node = await findNode(platform, COMMAND_ENGINES.node);
  if (!node) throw new Failure(advise('no-node-to-schedule'));
  return node;
}

async function jobFor(context: Context, { copies }: FoundBot, host: Host, folder: string): Promise<JobSpec> {
  requireOwnFolder(folder);
  const roots = copies.map(({ pluginRoot }) => pluginRoot);
  const launcher = await findLauncher(context.platform, host, roots);
  return {
    // The bot's own Node, unless it is another account's.
    node: launcher && !launcher.user ? launcher.node : await anyNode(context),
    scope: ['--state-dir', host.path],
    isUserService: host.service !== undefined && !host.service.systemUnit,
  };
}

async function findPerson(context: Context, bot: FoundBot, openId: string): Promise<Person> {
  const copy = copyInUse(context, bot);
  const person = copy && (await knownPeople(context, copy, {})).find((known) => known.openId === openId);
  if (!person) throw new Failure(advise('unknown-person'));
  return person;
}

async function switchOn(context: Context, bot: FoundBot, openId: KeepOnRequest['tell']): Promise<KeepOnJob> {
  const { host } = bot;
  if (!host || isPractice(bot)) throw new Failure(advise('no-state-dir'));
  const folder = keepOnFolder(context.appData, bot.id);
  // These may start OpenClaw, which is too slow to do under the lock.
  const job = host.service?.container ? null : await jobFor(context, bot, host, folder);
  const tell = typeof openId === 'string' ? await findPerson(context, bot, openId) : null;

  return changeJob(context, folder, async (was) => {
    if (job) await saveJob(context, folder, was, job);
    if (openId !== undefined)
      await updateStore(folder, KEEP_ON, () => ({ tell, toldOfFailure: null, lastMessage: null }));
  });
}

async function changeOrRead(
  context: Context,
  bot: FoundBot,
  { on, tell }: KeepOnRequest,
): Promise<KeepOnJob> {
  const folder = keepOnFolder(context.appData, bot.id);
  if (on) return switchOn(context, bot, tell);
  if (on === false && isFolder(folder)) {
    // launchd ends a running job with its entry, which must not happen between a restart and its health check.
    return withoutRepair(bot.dataDir, () => changeJob(context, folder, () => deleteJob(context, folder)));
  }
  return { changed: false, ...(await describeJob(context, folder)) };
}

export async function keepOn(context: Context, bot: FoundBot, request: KeepOnRequest): Promise<KeepOn> {
  const job = await changeOrRead(context, bot, request);
  return { ...job, lastResult: lastScheduledResult(await readActivity(bot.dataDir).catch(() => [])) };
}

/** The job for a container of this machine. */
export async function keepContainerOn(
  context: Context,
  { container, on }: RequestOf<'keepContainerOn'>,
): Promise<KeepOnJob> {
  const folder = keepOnFolder(context.appData, sha256(`container\0${container}`).slice(0, 12));
  if (on) {
    requireOwnFolder(folder);
    const job = { node: await anyNode(context), scope: ['--in', container], isUserService: false };
    return changeJob(context, folder, (was) => saveJob(context, folder, was, job));
  }
  if (on === false && isFolder(folder)) return changeJob(context, folder, () => deleteJob(context, folder));
  return { changed: false, ...(await describeJob(context, folder)) };
}
