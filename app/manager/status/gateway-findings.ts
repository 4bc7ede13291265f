// What is wrong with the running gateway itself.
import { isFeishuReady } from '../../openclaw/health';
import { startsFeishu, type Host } from '../../openclaw/host';
import { restartCommand } from '../../openclaw/restart';
import { advise, error, warning } from '../advice';
import { commandFor, START } from '../advice/remedies';
import type { Finding } from '../api';
import type { Context } from '../context';
import type { FoundBot } from '../discovery/bots';
import { knownConnection } from './connection';
import type { CopyFacts } from './facts';
import type { GatewayProbe } from './gateway';

function aboutTheChannel(context: Context, bot: FoundBot, host: Host, probe: GatewayProbe): Finding | null {
  const connection = knownConnection(context, bot, probe);
  if (connection.state === 'unknown') return connection.unanswered ? warning(advise('no-answer')) : null;
  if (connection.state === 'connected') return null;
  if (connection.crashed || !isFeishuReady(probe.health, host.config?.value))
    return error(advise('unhealthy', commandFor(context, bot, 'channels', 'status', '--probe')));
  // With no account to name, the config starts none, which is a finding of its own.
  return connection.accounts.length > 0 ? error(advise('not-connected', connection)) : null;
}

export function* aboutTheGateway(
  context: Context,
  bot: FoundBot,
  host: Host,
  { install: { gateway, lost, patch }, bot: { restartBy } }: CopyFacts,
  probe: GatewayProbe,
): Generator<Finding, void, void> {
  const { health, doubt } = probe;
  if (!health) {
    const advice = advise('not-running', restartCommand(host, context.platform));
    return yield error({ ...advice, ...(restartBy === 'service' && { action: 'restart', fix: START }) });
  }
  // A broken config is a finding of its own.
  if (doubt) return doubt === 'broken-config' ? undefined : yield warning(advise(doubt));
  if (gateway === 'restart-needed' && !lost) yield (patch ? error : warning)(advise('restart-needed'));
  const channel = aboutTheChannel(context, bot, host, probe);
  if (channel) yield channel;
  else if (gateway === 'running' && patch?.by === 'us' && startsFeishu(host))
    yield warning(advise('not-loaded', commandFor(context, bot, 'plugins', 'list')));
}
