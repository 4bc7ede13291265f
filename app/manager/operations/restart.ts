// Has the gateway load what is on disk, and finds out whether its Feishu channel came back.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { PROOF_FILE } from '../../../patches/card/contract/proof';
import { sleep } from '../../common/process';
import { isFolder } from '../../common/read';
import { ignore } from '../../engine/durable';
import { isFeishuReady, probe } from '../../openclaw/health';
import { startsFeishu, type Host } from '../../openclaw/host';
import { findLauncher, type Launcher } from '../../openclaw/launcher';
import { isChannelRunning, reloadGateway, restartCommand } from '../../openclaw/restart';
import type { Rewritten } from '../../engine/rewrite';
import { advise, Failure, toProblem } from '../advice';
import { commandFor } from '../advice/remedies';
import type { RestartOutcome, WriteRequest } from '../api';
import { isPractice, openCopy, type FoundCopy } from '../discovery/bots';
import { diagnose } from '../status/doctor';
import { firstUnloadedWrite, takePulse } from '../status/gateway';
import { installOf } from '../status/install';
import { logActivity } from '../stores/activity';
import { readProof, STATE } from '../stores/formats';
import { readStore, updateStore } from '../stores/store';
import type { Job } from './runner';
import { rescue } from './unpatch';

const READY_WITHIN_MS = 60_000;
/** The bundle is loaded just after the gateway calls itself ready. */
const PROOF_WITHIN_MS = 15_000;
/** Only a channel that was seen healthy is rolled back for, so a busy gateway is given time to answer. */
const ANSWER_WITHIN_MS = 20_000;
const POLL_MS = 200;

type Restarted = RestartOutcome | { result: 'unhealthy'; wasHealthy: boolean };

async function becomes(condition: () => boolean | Promise<boolean>, withinMs: number): Promise<boolean> {
  const deadline = Date.now() + withinMs;
  while (!(await condition())) {
    if (Date.now() > deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}

/** `stale`: the channel is up, but not on the code that is on disk. */
async function judge(
  job: Job,
  copy: FoundCopy,
  { host, launcher, since }: { host: Host; launcher: Launcher; since: number },
): Promise<'healthy' | 'stale' | 'unhealthy'> {
  const isReady = async () => isFeishuReady(await probe(host.endpoint), host.config?.value);
  if (!(await becomes(isReady, READY_WITHIN_MS))) return 'unhealthy';
  const { bundle } = openCopy(job, copy);
  if (!startsFeishu(host) || copy.active === false || bundle.status === 'pristine') return 'healthy';

  const isOurs = bundle.patch?.by === 'us';
  const hasProof = () => (readProof(copy.bot.dataDir)?.loadedAt ?? 0) >= since;
  if (isOurs && (await becomes(hasProof, PROOF_WITHIN_MS)))
    return (await isReady()) ? 'healthy' : 'unhealthy';
  // The gateway calls itself ready even while a channel that crashed waits for its next try.
  if ((await isChannelRunning(launcher)) === false || !(await isReady())) return 'unhealthy';
  return isOurs && !hasProof() ? 'stale' : 'healthy';
}

async function attempt(job: Job, copy: FoundCopy): Promise<Restarted> {
  const { host } = copy.bot;
  const { platform } = job;
  const byHand = restartCommand(host, platform);
  const manual = { result: 'manual', advice: advise('restart-by-hand', byHand) } as const;
  if (!host) return manual;
  const before = await probe(host.endpoint, ANSWER_WITHIN_MS);
  const declined = before
    ? manual
    : ({ result: 'not-running', advice: advise('not-running', byHand) } as const);
  const launcher =
    host.guest || !(before || host.service) ? null : await findLauncher(platform, host, [copy.pluginRoot]);
  if (!launcher) return declined;

  const since = Date.now();
  const reloaded = await reloadGateway(launcher, before !== null);
  if (reloaded === 'refused') return declined;
  job.begin('health');
  const verdict = await judge(job, copy, { host, launcher, since });
  if (verdict === 'unhealthy')
    return { result: verdict, wasHealthy: isFeishuReady(before, host.config?.value) };
  if (verdict === 'stale' || reloaded === 'reload-failed') return manual;
  // A reload keeps the process, so the proof of a patch that has since been taken off would still look current.
  if ((readProof(copy.bot.dataDir)?.loadedAt ?? since) < since) {
    await fs.rm(join(copy.bot.dataDir, PROOF_FILE), { force: true }).catch(ignore);
  }
  return { result: 'healthy' };
}

async function tryRestart(job: Job, copy: FoundCopy): Promise<Restarted> {
  if (isPractice(copy.bot)) return { result: 'not-running', advice: advise('practice-restart') };
  job.begin('restart');
  const outcome = await attempt(job, copy);
  const { result } = outcome;
  // With no folder there was a `remove`, which is to leave no trace.
  if ((result === 'healthy' || result === 'unhealthy') && isFolder(copy.bot.dataDir)) {
    await updateStore(copy.bot.dataDir, STATE, () => ({ restartedAt: Date.now() })).catch(ignore);
    if (result === 'healthy') await logActivity(copy.bot.dataDir, { action: 'restart', outcome: 'done' });
  }
  return outcome;
}

type Request = Pick<WriteRequest, 'restart' | 'dryRun'>;

export function expectRestart(job: Job, { restart, dryRun }: Request): void {
  if (restart && !dryRun) job.expect('restart', 'health');
}

/**
 * If the channel does not survive a patch that it loads for the first time, the bundle goes back to what the
 * gateway ran before. `changed` says whether this operation has written the bundle.
 */
export async function restart(job: Job, copy: FoundCopy, changed = false): Promise<RestartOutcome> {
  const { bot } = copy;
  expectRestart(job, { restart: true });
  const { gateway, canRollBack, sha256 } = await installOf(job, copy);
  const lastRan = firstUnloadedWrite(readStore(bot.dataDir, STATE), await takePulse(bot));
  const restarted = await tryRestart(job, copy);
  if (restarted.result !== 'unhealthy') return restarted;
  if (!restarted.wasHealthy || !canRollBack || !(changed || gateway === 'restart-needed'))
    throw new Failure(advise('unhealthy', commandFor(job, bot, 'channels', 'status', '--probe')), {
      changed,
    });

  const { report } = await diagnose(job, bot, copy);
  job.begin('undo');
  await rescue(job, copy, sha256, lastRan).catch((error: unknown) => {
    throw new Failure(toProblem(error), { changed });
  });
  const recovered = (await tryRestart({ ...job, begin() {} }, copy)).result === 'healthy';
  const advice = advise('rolled-back', { recovered, ...restartCommand(bot.host, job.platform) });
  throw new Failure(advice, { report, changed: !changed });
}

/** After a write. A bot that already behaves as the file says is not interrupted. */
export async function restartIfOwed(
  job: Job,
  copy: FoundCopy,
  request: Request,
  { changed }: Rewritten,
): Promise<RestartOutcome | null> {
  if (!request.restart || request.dryRun || copy.active === false) return null;
  const { gateway, patch } = await installOf(job, copy);
  const isInEffect = gateway === 'live' || (gateway === 'running' && !patch);
  return gateway === 'restart-needed' || (changed && !isInEffect) ? restart(job, copy, changed) : null;
}
