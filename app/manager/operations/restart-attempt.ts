// Has the gateway load what is on disk, in the best way that it allows.
import { isServing } from '../../openclaw/health';
import type { Host } from '../../openclaw/host';
import { findLauncher, type Launcher } from '../../openclaw/launcher';
import { findRestarters, type Attempt, type Restarter } from '../../openclaw/restarter';
import type { FoundCopy } from '../discovery/bots';
import { ANSWER_WITHIN_MS, probeGateway, type GatewayProbe } from '../status/gateway';
import type { Restarted } from './restart-health';
import { waitUntilIdle, type Waited } from './restart-wait';
import type { OperationContext } from './runner';

export type Attempted =
  | ({ outcome: 'done' } & Restarted)
  | Extract<Attempt, { outcome: 'failed' }>
  | { outcome: Exclude<Waited, 'go'> | 'no-way' };

interface Gateway {
  copy: FoundCopy;
  host: Host;
  launcher: Launcher | null;
}

const isAtWork = async ({ copy, host }: Gateway) =>
  isServing((await probeGateway(copy.bot, ANSWER_WITHIN_MS)).health, host.config?.value);

async function tryWay(context: OperationContext, gateway: Gateway, way: Restarter): Promise<Attempted> {
  const { copy, host, launcher } = gateway;
  // A gateway that is down, frozen or still starting has no work to finish.
  const waited =
    launcher && (await isAtWork(gateway)) ? await waitUntilIdle(context, copy.bot, launcher) : 'go';
  if (waited !== 'go') return { outcome: waited };
  context.beginStep('restart');
  const since = Date.now();
  const attempt = await way.run();
  if (attempt.outcome === 'failed') return attempt;
  if (attempt.outcome === 'done') return { outcome: 'done', by: way.by, host, launcher, since };
  return { outcome: attempt.outcome };
}

export async function attemptRestart(
  context: OperationContext,
  copy: FoundCopy,
  { health }: GatewayProbe,
): Promise<Attempted> {
  const { platform } = context;
  const { host } = copy.bot;
  let attempted: Attempted = { outcome: 'no-way' };
  if (!host || host.guest || !(health || host.service)) return attempted;
  const launcher = await findLauncher(platform, host, [copy.pluginRoot]);
  const isBundled = copy.bot.plugins.some(({ root, kind }) => root === copy.pluginRoot && kind === 'bundled');
  for (const way of await findRestarters({
    platform,
    host,
    launcher,
    isRunning: health !== null,
    isBundled,
  })) {
    attempted = await tryWay(context, { copy, host, launcher }, way);
    if (attempted.outcome !== 'failed') return attempted;
    // With the gateway gone there is nothing to ask, and the service's reason is the one to give.
    if (!(await probeGateway(copy.bot, ANSWER_WITHIN_MS)).health) break;
  }
  return attempted;
}
