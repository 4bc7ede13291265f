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
import { advise, Failure } from '../advice';
import type { RestartOutcome } from '../api';
import type { Context } from '../context';
import { commandFor, isPractice, openSite, type Site } from '../discovery/bots';
import { logActivity } from '../stores/activity';
import { readProof, STATE } from '../stores/formats';
import { updateStore } from '../stores/store';

const READY_WITHIN_MS = 60_000;
/** The bundle is loaded just after the gateway calls itself ready. */
const PROOF_WITHIN_MS = 15_000;
/** Only a channel that was seen healthy is rolled back for, so a busy gateway is given time to answer. */
const ANSWER_WITHIN_MS = 20_000;
const POLL_MS = 200;

export type Restarted = RestartOutcome | { result: 'unhealthy'; wasHealthy: boolean };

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
  context: Context,
  site: Site,
  { host, launcher, since }: { host: Host; launcher: Launcher; since: number },
): Promise<'healthy' | 'stale' | 'unhealthy'> {
  const isReady = async () => isFeishuReady(await probe(host.endpoint), host.config?.value);
  if (!(await becomes(isReady, READY_WITHIN_MS))) return 'unhealthy';
  const { bundle } = openSite(context, site);
  if (!startsFeishu(host) || site.active === false || bundle.status === 'pristine') return 'healthy';

  const isOurs = bundle.patch?.by === 'us';
  const hasProof = () => (readProof(site.dataDir)?.loadedAt ?? 0) >= since;
  if (isOurs && (await becomes(hasProof, PROOF_WITHIN_MS)))
    return (await isReady()) ? 'healthy' : 'unhealthy';
  // The gateway calls itself ready even while a channel that crashed waits for its next try.
  if ((await isChannelRunning(launcher)) === false || !(await isReady())) return 'unhealthy';
  return isOurs && !hasProof() ? 'stale' : 'healthy';
}

async function attempt(context: Context, site: Site): Promise<Restarted> {
  const { host } = site;
  const { platform } = context;
  const byHand = restartCommand(host, platform);
  const manual = { result: 'manual', advice: advise('restart-by-hand', byHand) } as const;
  if (!host) return manual;
  const before = await probe(host.endpoint, ANSWER_WITHIN_MS);
  const declined = before
    ? manual
    : ({ result: 'not-running', advice: advise('not-running', byHand) } as const);
  const launcher =
    host.guest || !(before || host.service) ? null : await findLauncher(platform, host, [site.pluginRoot]);
  if (!launcher) return declined;

  const since = Date.now();
  const reloaded = await reloadGateway(launcher, before !== null);
  if (reloaded === 'refused') return declined;
  context.emit({ type: 'step', id: site.id, step: 'health' });
  const verdict = await judge(context, site, { host, launcher, since });
  if (verdict === 'unhealthy')
    return { result: verdict, wasHealthy: isFeishuReady(before, host.config?.value) };
  if (verdict === 'stale' || reloaded === 'reload-failed') return manual;
  // A reload keeps the process, so the proof of a patch that has since been taken off would still look current.
  if ((readProof(site.dataDir)?.loadedAt ?? since) < since) {
    await fs.rm(join(site.dataDir, PROOF_FILE), { force: true }).catch(ignore);
  }
  return { result: 'healthy' };
}

export async function tryRestart(context: Context, site: Site): Promise<Restarted> {
  if (isPractice(site)) return { result: 'not-running', advice: advise('practice-restart') };
  context.emit({ type: 'step', id: site.id, step: 'restart' });
  const outcome = await attempt(context, site);
  const { result } = outcome;
  // With no folder there was a `remove`, which is to leave no trace.
  if ((result === 'healthy' || result === 'unhealthy') && isFolder(site.dataDir)) {
    await updateStore(site.dataDir, STATE, () => ({ restartedAt: Date.now() })).catch(ignore);
    await logActivity(site.dataDir, { action: 'restart', outcome: result === 'healthy' ? 'done' : result });
  }
  return outcome;
}

export const unhealthy = (context: Context, site: Site, changed = false): Failure =>
  new Failure(advise('unhealthy', commandFor(context, site, 'channels', 'status', '--probe')), { changed });

export async function restart(context: Context, site: Site, changed = false): Promise<RestartOutcome> {
  const outcome = await tryRestart(context, site);
  if (outcome.result === 'unhealthy') throw unhealthy(context, site, changed);
  return outcome;
}
