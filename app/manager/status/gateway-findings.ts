// What is wrong with the running gateway itself.
import type { Connection } from '../../openclaw/connection';
import { isFeishuReady } from '../../openclaw/health';
import { startsFeishu, type Host } from '../../openclaw/host';
import { restartCommand } from '../../openclaw/restart';
import { advise, error, warning } from '../advice';
import { commandFor, START } from '../advice/remedies';
import type { Finding } from '../api';
import type { Context } from '../context';
import type { FoundBot } from '../discovery/bots';
import type { CopyFacts } from './facts';
import type { GatewayProbe } from './gateway';

function channelFinding(
  context: Context,
  bot: FoundBot,
  host: Host,
  probe: GatewayProbe,
  connection: Connection,
): Finding | null {
  if (connection.state === 'unknown') return connection.unanswered ? warning(advise('no-answer')) : null;
  if (connection.state === 'connected') return null;
  if (connection.crashed || !isFeishuReady(probe.health, host.config?.value))
    return error(advise('unhealthy', commandFor(context, bot, 'channels', 'status', '--probe')));
  // With no account to name, the config starts none, which is a finding of its own.
  return connection.accounts.length > 0 ? error(advise('not-connected', connection)) : null;
}

export function* gatewayFindings(
  context: Context,
  bot: FoundBot,
  host: Host,
  { install: { gateway, lost, patch }, bot: { restartBy }, connection }: CopyFacts,
  probe: GatewayProbe,
): Generator<Finding, void, void> {
  const { health, doubt } = probe;
  if (!health) {
    const advice = advise('not-running', restartCommand(host, context.platform));
    yield error(restartBy === 'service' ? { ...advice, action: 'restart', fix: START } : advice);
    return;
  }
  if (doubt) {
    // A broken config is a finding of its own.
    if (doubt !== 'broken-config') yield warning(advise(doubt));
    return;
  }
  if (gateway === 'restart-needed' && !lost) yield (patch ? error : warning)(advise('restart-needed'));
  const channel = channelFinding(context, bot, host, probe, connection);
  if (channel) yield channel;
  else if (gateway === 'running' && patch?.by === 'us' && startsFeishu(host))
    yield warning(advise('not-loaded', commandFor(context, bot, 'plugins', 'list')));
}
