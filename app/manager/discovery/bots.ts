// A bot with its copies of the plugin, as found on disk: what the use cases act on.
import { basename, dirname, join } from 'node:path';
import { DATA_FOLDER } from '../../../patches/card/contract/patch-report';
import { isFile, orElse, statOf } from '../../common/read';
import type { Catalog } from '../../engine/catalog';
import { readBundle, type Bundle } from '../../engine/classify';
import { sha256 } from '../../engine/hash';
import { findActive } from '../../openclaw/active-copy';
import { findCopies, type Copy } from '../../openclaw/copies';
import { readHost, type Host } from '../../openclaw/host';
import { enclosingFeishuPackage, findBundles, PLUGIN_PACKAGE } from '../../openclaw/plugin-root';
import { hostVersionOf } from '../../openclaw/presence';
import { nominalPath, profileOf, type StateDir } from '../../openclaw/state-dirs';
import type { Install } from '../api';
import type { Context } from '../context';
import { APP_FOLDERS } from '../stores/app-data';

export interface FoundBot {
  id: string;
  name: string;
  /** Null for a copy of the plugin that no OpenClaw that we know loads. */
  host: Host | null;
  /** OpenClaw's version, where its files tell. */
  hostVersion: string | null;
  /** Where its settings, pins and records are kept. */
  dataDir: string;
  /** Every Feishu plugin of that host, from any vendor. */
  plugins: Copy[];
  /** The bundles that we could patch. */
  copies: FoundCopy[];
}

export interface FoundCopy extends Pick<
  Install,
  'id' | 'pluginRoot' | 'bundle' | 'active' | 'inactiveReason'
> {
  bot: FoundBot;
  /** From package.json. */
  version: string | null;
}

const ASK_AGAIN_MS = 60_000;

const shortHash = (...parts: string[]) => sha256(parts.join('\0')).slice(0, 12);
export const isPractice = ({ host }: FoundBot): boolean => host?.source === 'practice';

function nameOf(host: Host): string {
  const folder = basename(nominalPath(host));
  return folder === '.openclaw' ? 'default' : (profileOf(folder) ?? folder);
}

function activeRoots(context: Context, host: Host, plugins: Copy[]): Promise<string[]> {
  const stamps = plugins.map(({ root, kind, retired }) => [root, kind, retired, statOf(root)?.mtimeMs]);
  const key = JSON.stringify([host.path, host.superseded, host.config?.savedAt, stamps]);
  const roots =
    context.activeRoots.get(key) ??
    findActive(host, plugins, context.platform).then((active) => {
      // OpenClaw may only have been too busy to say.
      if (active.length > 1) setTimeout(() => context.activeRoots.delete(key), ASK_AGAIN_MS).unref();
      return active.map((plugin) => plugin.root);
    });
  context.activeRoots.set(key, roots);
  return roots;
}

export async function readBot(context: Context, dir: StateDir): Promise<FoundBot> {
  const host = await readHost(dir, context.platform);
  const plugins = findCopies(host);
  const roots = await activeRoots(context, host, plugins);
  const ours = plugins.filter(({ packageName }) => packageName === PLUGIN_PACKAGE);
  const dataDir = join(host.path, DATA_FOLDER);
  const bot: FoundBot = {
    id: shortHash('bot', host.path),
    name: nameOf(host),
    host,
    hostVersion: hostVersionOf(
      host,
      ours.map(({ root }) => root),
    ),
    dataDir,
    plugins,
    copies: [],
  };
  for (const { root, version, retired } of ours) {
    const bundles = findBundles(root);
    const isCertain = roots.length === 1 && bundles.length === 1;
    const active = roots.includes(root) && (isCertain || null);
    const inactiveReason = active === false ? (retired ? 'retired' : 'shadowed') : null;
    for (const bundle of bundles) {
      const id = shortHash(host.path, bundle);
      bot.copies.push({ id, bot, pluginRoot: root, bundle, version, active, inactiveReason });
    }
  }
  return bot;
}

/** For a bundle that no OpenClaw that we know loads. */
export function standaloneBot({ appData }: Context, bundle: string): FoundBot {
  const plugin = enclosingFeishuPackage(bundle);
  const pluginRoot = plugin?.root ?? dirname(bundle);
  const dataDir = join(appData, APP_FOLDERS.standalone, shortHash(plugin ? pluginRoot : bundle));
  const bot: FoundBot = {
    id: shortHash('bot', bundle),
    name: basename(pluginRoot),
    host: null,
    hostVersion: hostVersionOf(null, [pluginRoot]),
    dataDir,
    plugins: [],
    copies: [],
  };
  const version = plugin?.version ?? null;
  bot.copies.push({
    id: shortHash(bundle),
    bot,
    pluginRoot,
    bundle,
    version,
    active: null,
    inactiveReason: null,
  });
  return bot;
}

/** The bot as it is now: an update may have retired or removed its copies since the search. */
export async function refresh(
  context: Context,
  { host, copies: [copy] }: FoundBot,
): Promise<FoundBot | undefined> {
  if (host) return readBot(context, host);
  return copy && isFile(copy.bundle) ? standaloneBot(context, copy.bundle) : undefined;
}

export function openCopy(context: Context, copy: FoundCopy): { catalog: Catalog; bundle: Bundle } {
  const catalog = context.catalog(copy.bot.dataDir);
  return { catalog, bundle: readBundle(copy.bundle, catalog) };
}

export const isPatched = ({ bundle }: FoundCopy, catalog: Catalog): boolean =>
  orElse(() => readBundle(bundle, catalog).patch !== null, false);

/** The copy that the bot loads. If several may be active: one that the user has patched, else OpenClaw's first choice. */
export function copyInUse(context: Context, { copies, dataDir }: FoundBot): FoundCopy | undefined {
  const candidates = copies.filter(({ active }) => active !== false);
  if (candidates.length < 2) return candidates[0];
  return candidates.find((copy) => isPatched(copy, context.catalog(dataDir))) ?? candidates[0];
}
