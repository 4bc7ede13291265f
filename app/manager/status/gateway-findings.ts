// What is wrong with the running gateway itself.
import { isFeishuReady } from '../../openclaw/health';
import { startsFeishu, type Host } from '../../openclaw/host';
import { restartCommand } from '../../openclaw/restart';
import { advise } from '../advice';
import { commandFor, START } from '../advice/remedies';
import type { Finding } from '../api';
import type { Context } from '../context';
import type { FoundBot } from '../discovery/bots';
import { knownConnection } from './connection';
import type { CopyFacts } from './facts';
import type { Pulse } from './gateway';

function aboutTheChannel(context: Context, bot: FoundBot, host: Host, pulse: Pulse): Finding | null {
  const connection = knownConnection(context, bot, pulse);
  if (connection.state === 'unknown')
    return connection.unanswered ? { ...advise('no-answer'), severity: 'warning' } : null;
  if (connection.state === 'connected') return null;
  if (connection.crashed || !isFeishuReady(pulse.health, host.config?.value))
    return {
      ...advise('unhealthy', commandFor(context, bot, 'channels', 'status', '--probe')),
      severity: 'error',
    };
  // With no account to name, the config starts none, which is a finding of its own.
  return connection.accounts.length > 0
    ? { ...advise('not-connected', connection), severity: 'error' }
    : null;
}

export function* aboutTheGateway(
  context: Context,
  bot: FoundBot,
  host: Host,
  { install: { gateway, lost, patch, restartBy } }: CopyFacts,
  pulse: Pulse,
): Generator<Finding, void, void> {
  const { health, doubt } = pulse;
  if (!health) {
    const advice = advise('not-running', restartCommand(host, context.platform));
    return yield {
      ...advice,
      ...(restartBy === 'service' && { action: 'restart', fix: START }),
      severity: 'error',
    };
  }
  // A broken config is a finding of its own.
  if (doubt) return doubt === 'broken-config' ? undefined : yield { ...advise(doubt), severity: 'warning' };
  if (gateway === 'restart-needed' && !lost)
    yield { ...advise('restart-needed'), severity: patch ? 'error' : 'warning' };
  const channel = aboutTheChannel(context, bot, host, pulse);
  if (channel) yield channel;
  else if (gateway === 'running' && patch?.by === 'us' && startsFeishu(host))
    yield { ...advise('not-loaded', commandFor(context, bot, 'plugins', 'list')), severity: 'warning' };
}
