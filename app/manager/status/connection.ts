// What we know of a bot's connection to Feishu. Asking takes seconds, so a scan only uses the last answer.
import { askConnection, type Connection } from '../../openclaw/connection';
import { isFeishuReady } from '../../openclaw/health';
import { startsFeishu } from '../../openclaw/host';
import { findLauncher } from '../../openclaw/launcher';
import type { Context } from '../context';
import type { FoundBot, FoundCopy } from '../discovery/bots';
import type { GatewayProbe } from './gateway';

/** A connection that is lost meanwhile shows in the gateway's quick answer. One that comes back does not. */
const HOLDS_FOR_MS = { connected: 300_000, unknown: 300_000, disconnected: 60_000 };

export interface Answers {
  last?: { at: number; connection: Connection };
  asking?: Promise<void>;
}

function answersOf({ connections }: Context, { id }: FoundBot): Answers {
  const answers = connections.get(id) ?? {};
  connections.set(id, answers);
  return answers;
}

export function remember(context: Context, bot: FoundBot, connection: Connection): void {
  answersOf(context, bot).last = { at: Date.now(), connection };
}

function recall(context: Context, bot: FoundBot, { health }: GatewayProbe): Connection | undefined {
  const { last } = answersOf(context, bot);
  if (!last || last.at < (health?.startedAt ?? 0)) return undefined;
  return Date.now() - last.at < HOLDS_FOR_MS[last.connection.state] ? last.connection : undefined;
}

/** Null if the gateway's quick answer leaves it open. */
function evident({ host }: FoundBot, { health, doubt }: GatewayProbe): Connection | null {
  if (doubt) return { state: 'unknown' };
  const mayBeUp = host && startsFeishu(host) && isFeishuReady(health, host.config?.value);
  return mayBeUp ? null : { state: 'disconnected', accounts: [], crashed: false };
}

export const knownConnection = (context: Context, bot: FoundBot, probe: GatewayProbe): Connection =>
  evident(bot, probe) ?? recall(context, bot, probe) ?? { state: 'unknown' };

/** Asks OpenClaw, unless the answer is known or on its way. */
export async function learnConnection(context: Context, copy: FoundCopy, probe: GatewayProbe): Promise<void> {
  const { bot } = copy;
  if (bot.host?.guest || (evident(bot, probe) ?? recall(context, bot, probe))) return;
  const answers = answersOf(context, bot);
  async function ask() {
    const launcher = await findLauncher(context.platform, bot.host, [copy.pluginRoot]);
    remember(context, bot, launcher ? await askConnection(launcher, copy.version) : { state: 'unknown' });
    if (launcher) context.emit({ type: 'changed', bots: [bot.id] });
  }
  await (answers.asking ??= ask().finally(() => (answers.asking = undefined)));
}
