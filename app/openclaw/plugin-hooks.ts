// Which plugins check or rewrite outgoing messages. Only OpenClaw can tell, by loading them all, which takes many seconds.
import { REWRITING_HOOKS } from '../../patches/card/contract/gate-reasons';
import { dig, digList, digText, isRecord } from '../common/read';
import { unmanagedPluginFolders } from './copies';
import type { Host } from './host';
import { runOpenClaw, type Launcher } from './launcher';

const TIMEOUT_MS = 90_000;

/**
 * Whether someone has added a plugin to this bot, or switched one on. Those that OpenClaw loads by itself have no such
 * hook, and its installer gives every plugin an entry in the config.
 */
export function hasAddedPlugins(host: Host): boolean {
  const entries = dig(host.config?.value, 'plugins', 'entries');
  const isSwitchedOn = (entry: unknown) => dig(entry, 'enabled') ?? dig(entry, 'hooks');
  return (
    Object.entries(isRecord(entries) ? entries : {}).some(
      ([id, entry]) => id !== 'feishu' && isSwitchedOn(entry),
    ) || unmanagedPluginFolders(host).length > 0
  );
}

/** The ids of the plugins with such a hook, or null if OpenClaw did not say. A plugin that is switched off is listed with no hooks. */
export async function askRewritingPlugins(launcher: Launcher): Promise<string[] | null> {
  const { json } = await runOpenClaw(
    launcher,
    ['plugins', 'inspect', '--all', '--runtime', '--json'],
    TIMEOUT_MS,
  );
  if (!Array.isArray(json)) return null;
  return (json as unknown[])
    .filter((report) =>
      digList(report, 'typedHooks').some((hook) =>
        REWRITING_HOOKS.some((name) => name === dig(hook, 'name')),
      ),
    )
    .flatMap((report) => digText(report, 'plugin', 'id') ?? []);
}
