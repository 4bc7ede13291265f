// Waits until the gateway is idle, then restarts it in the first way that works.
import { isServing } from '../../openclaw/health';
import type { Host } from '../../openclaw/host';
import { findLauncher, type Launcher } from '../../openclaw/launcher';
import { findRestarters, type Attempt, type Restarter } from '../../openclaw/restarter';
import type { Install } from '../api';
import { refresh, type FoundCopy } from '../discovery/bots';
import { ANSWER_WITHIN_MS, probeGateway } from '../status/gateway';
import { statusOf } from '../status/install';
import type { Restarted } from './restart-health';
import { waitUntilIdle, type Waited } from './restart-wait';
import type { OperationContext } from './context';

export type Attempted =
  | ({ outcome: 'done' } & Restarted)
  | Extract<Attempt, { outcome: 'failed' }>
  | { outcome: Exclude<Waited, 'go'> | 'no-restarter' | 'from-outside' | 'plugin-changed' | 'not-needed' };

/** What a restart was decided on. */
interface RestartPrecondition {
  /** The hash of the bundle that the gateway is to load. */
  sha256: string;
  /** It follows a write, and nobody has asked for a restart as such. */
  onlyIfPending: boolean;
}

interface RestartTarget {
  copy: FoundCopy;
  host: Host;
  launcher: Launcher | null;
  precondition: RestartPrecondition;
}

/** The gateway behaves as the bundle on disk would. */
export const isInEffect = ({ gateway, patch }: Pick<Install, 'gateway' | 'patch'>): boolean =>
  gateway === 'live' || (gateway === 'running' && !patch);

/** In a wait of minutes, an update may replace the plugin, or someone may restart or stop the bot by hand. */
async function recheckAfterWait(context: OperationContext, { copy, precondition }: RestartTarget) {
  const now = (await refresh(context, copy.bot))?.copies.find(({ id }) => id === copy.id);
  if (!now || (now.active === false && copy.active !== false)) return 'plugin-changed';
  const { install } = await statusOf(context, now, await probeGateway(now.bot, ANSWER_WITHIN_MS));
  if (install.sha256 !== precondition.sha256) return 'plugin-changed';
  if (precondition.onlyIfPending && (isInEffect(install) || install.gateway === 'not-running'))
    return 'not-needed';
  return 'go';
}

async function waitForTurns(context: OperationContext, gateway: RestartTarget) {
  const { copy, host, launcher } = gateway;
  const { health } = await probeGateway(copy.bot, ANSWER_WITHIN_MS);
  // A gateway that is down, frozen or still starting has no work to finish.
  if (!launcher || !isServing(health, host.config?.value)) return 'go';
  const waited = await waitUntilIdle(context, copy.bot, launcher);
  return waited === 'go' ? recheckAfterWait(context, gateway) : waited;
}

async function tryRestarter(
  context: OperationContext,
  gateway: RestartTarget,
  restarter: Restarter,
): Promise<Attempted> {
  const { host, launcher } = gateway;
  const decision = await waitForTurns(context, gateway);
  if (decision !== 'go') return { outcome: decision };
  if (context.cancelled.aborted) return { outcome: 'cancelled' };
  context.beginStep('restart');
  const since = Date.now();
  const attempt = await restarter.run();
  if (attempt.outcome === 'failed') return attempt;
  if (attempt.outcome === 'done') return { outcome: 'done', by: restarter.by, host, launcher, since };
  return { outcome: attempt.outcome };
}

export async function attemptRestart(
  context: OperationContext,
  copy: FoundCopy,
  precondition: RestartPrecondition,
): Promise<Attempted> {
  const { health } = await probeGateway(copy.bot, ANSWER_WITHIN_MS);
  const { platform } = context;
  const { host } = copy.bot;
  let attempted: Attempted = { outcome: 'no-restarter' };
  if (!host || !(health || host.service)) return attempted;
  const launcher = await findLauncher(platform, host, [copy.pluginRoot]);
  const isBundled = copy.bot.plugins.some(({ root, kind }) => root === copy.pluginRoot && kind === 'bundled');
  const restarters = await findRestarters({
    platform,
    host,
    launcher,
    isRunning: health !== null,
    isBundled,
  });
  for (const restarter of restarters) {
    attempted = await tryRestarter(context, { copy, host, launcher, precondition }, restarter);
    if (attempted.outcome !== 'failed') return attempted;
    // A gateway that is down cannot be asked to restart itself, so the service's error is reported.
    if (!(await probeGateway(copy.bot, ANSWER_WITHIN_MS)).health) break;
  }
  return attempted;
}
