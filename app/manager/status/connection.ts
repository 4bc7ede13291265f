// Whether a bot is connected to Feishu. Asking OpenClaw takes seconds, so a scan only uses the last reading.
import { askConnection, type Connection } from '../../openclaw/connection';
import { isFeishuReady } from '../../openclaw/health';
import { startsFeishu } from '../../openclaw/host';
import { findLauncher } from '../../openclaw/launcher';
import type { Context } from '../context';
import type { FoundBot, FoundCopy } from '../discovery/bots';
import { currentConnection, type Evidence } from './evidence';
import type { GatewayProbe } from './gateway';

function cacheOf({ connections }: Context, { id }: FoundBot) {
  const cache = connections.get(id) ?? {};
  connections.set(id, cache);
  return cache;
}

export function recordConnection(
  context: Context,
  bot: FoundBot,
  connection: Connection,
  at = Date.now(),
): void {
  cacheOf(context, bot).last = { at, connection };
}

/** The probe is newer than any reading, but shows only bad news. Undefined if it has none. */
function connectionFromProbe({ host }: FoundBot, { health, doubt }: GatewayProbe): Connection | undefined {
  if (doubt) return { state: 'unknown' };
  const mayBeUp = host && startsFeishu(host) && isFeishuReady(health, host.config?.value);
  return mayBeUp ? undefined : { state: 'disconnected', accounts: [], crashed: false };
}

/** Undefined if OpenClaw has to be asked. */
export const knownConnection = (
  context: Context,
  bot: FoundBot,
  probe: GatewayProbe,
  evidence: Evidence,
): Connection | undefined =>
  connectionFromProbe(bot, probe) ?? currentConnection(evidence, cacheOf(context, bot).last);

/** Asks OpenClaw, or joins the request that is under way. Does nothing if the probe has the answer. */
export async function checkConnection(context: Context, copy: FoundCopy, probe: GatewayProbe): Promise<void> {
  const { bot } = copy;
  if (connectionFromProbe(bot, probe)) return;
  const cache = cacheOf(context, bot);
  async function ask() {
    const askedAt = Date.now();
    const launcher = await findLauncher(context.platform, bot.host, [copy.pluginRoot]);
    const connection: Connection = launcher
      ? await askConnection(launcher, copy.version)
      : { state: 'unknown' };
    // A restart may have recorded a newer reading meanwhile.
    if (cache.last === before) recordConnection(context, bot, connection, askedAt);
    if (launcher) context.emit({ type: 'changed', bots: [bot.id] });
  }
  const before = cache.last;
  cache.asking ??= ask().finally(() => {
    cache.asking = undefined;
  });
  await cache.asking;
}
