// What the doctor learns of a bot's set-up by starting programs. A scan starts none, and uses the last answers.
import { dig } from '../../common/read';
import type { Host } from '../../openclaw/host';
import { findLauncher } from '../../openclaw/launcher';
import { readPairedSenders, type PairedSender } from '../../openclaw/paired-senders';
import { askRewritingPlugins, hasAddedPlugins } from '../../openclaw/plugin-hooks';
import { dependsOnPairing } from '../../openclaw/shared-history';
import type { Context, Inspection } from '../context';
import { isPractice, type FoundBot, type FoundCopy } from '../discovery/bots';
import type { GatewayProbe } from './gateway';

export interface SetUp {
  /** The ids of the plugins whose hooks keep the card away. */
  rewritingPlugins: string[];
  pairedSenders: PairedSender[];
}

const pluginConfigOf = ({ config }: Host) => JSON.stringify(dig(config?.value, 'plugins') ?? null);

/** Undefined if OpenClaw has to be asked. */
function knownRewritingPlugins(
  host: Host,
  { hooks }: Inspection,
  { health, patchReport }: GatewayProbe,
): string[] | undefined {
  const savedAt = host.config?.savedAt ?? 0;
  // A turn has had a card since the config was saved, so no hook is in the way.
  if (patchReport?.lastSkip?.reason !== 'rewriting-hook' && (patchReport?.lastTurn?.at ?? 0) > savedAt)
    return [];
  // A plugin's own code may change with any start.
  const isCurrent = hooks?.pluginConfig === pluginConfigOf(host) && hooks.at >= (health?.startedAt ?? 0);
  return isCurrent ? hooks.rewritingPlugins : undefined;
}

export function knownSetUp({ inspections }: Context, { id, host }: FoundBot, probe: GatewayProbe): SetUp {
  const inspection = inspections.get(id) ?? {};
  return {
    rewritingPlugins: (host && knownRewritingPlugins(host, inspection, probe)) ?? [],
    pairedSenders: inspection.pairedSenders ?? [],
  };
}

/** Learns what is not known yet, or joins the inspection that is under way. */
export async function inspectSetUp(context: Context, copy: FoundCopy, probe: GatewayProbe): Promise<void> {
  const { bot } = copy;
  const { host } = bot;
  if (!host || host.config?.error || isPractice(bot) || copy.active === false) return;
  const inspection = context.inspections.get(bot.id) ?? {};
  context.inspections.set(bot.id, inspection);
  const launcherOf = () => findLauncher(context.platform, host, [copy.pluginRoot]);

  const readHooks = async () => {
    if (knownRewritingPlugins(host, inspection, probe) || !hasAddedPlugins(host)) return;
    const launcher = await launcherOf();
    const rewritingPlugins = launcher && (await askRewritingPlugins(launcher));
    if (rewritingPlugins)
      inspection.hooks = { at: Date.now(), pluginConfig: pluginConfigOf(host), rewritingPlugins };
  };
  const readPairings = async () => {
    if (dependsOnPairing(host.config?.value))
      inspection.pairedSenders = await readPairedSenders(host, launcherOf);
  };
  const inspect = async () => {
    const known = () => JSON.stringify(knownSetUp(context, bot, probe));
    const before = known();
    await Promise.all([readHooks(), readPairings()]);
    if (known() !== before) context.emit({ type: 'changed', bots: [bot.id] });
  };
  inspection.running ??= inspect().finally(() => {
    inspection.running = undefined;
  });
  await inspection.running;
}
