// A site is one bundle together with the OpenClaw around it: what the use cases act on.
import { dirname, join } from 'node:path';
import { DATA_FOLDER } from '../../../patches/card/contract/proof';
import { isFile, orElse, statOf } from '../../common/read';
import type { Catalog } from '../../engine/catalog';
import { readBundle, type Bundle } from '../../engine/classify';
import { sha256 } from '../../engine/hash';
import { findActive } from '../../openclaw/active-copy';
import { findCopies, type Copy } from '../../openclaw/copies';
import { readHost, type Host } from '../../openclaw/host';
import { enclosingFeishuPackage, findBundles, PLUGIN_PACKAGE } from '../../openclaw/plugin-root';
import { openClawCommand } from '../../openclaw/restart';
import type { Install } from '../api';
import type { Context } from '../context';
import { APP_FOLDERS } from '../stores/app-data';

export interface Site extends Pick<Install, 'id' | 'pluginRoot' | 'bundle' | 'active' | 'inactiveReason'> {
  host: Host | null;
  /** Every Feishu plugin of that host, of any make. */
  copies: Copy[];
  /** From package.json. */
  version: string | null;
  /** Where its settings, pins and records are kept. */
  dataDir: string;
}

const ASK_AGAIN_MS = 60_000;

const shortHash = (...parts: string[]) => sha256(parts.join('\0')).slice(0, 12);
export const dataDirOf = (host: Host): string => join(host.path, DATA_FOLDER);
export const isPractice = ({ host }: Pick<Site, 'host'>): boolean => host?.source === 'practice';

function activeRoots(context: Context, host: Host, copies: Copy[]): Promise<string[]> {
  const stamps = copies.map(({ root, kind, retired }) => [root, kind, retired, statOf(root)?.mtimeMs]);
  const key = JSON.stringify([host.path, host.superseded, statOf(host.configPath ?? '')?.mtimeMs, stamps]);
  const roots =
    context.activeRoots.get(key) ??
    findActive(host, copies, context.platform).then((active) => {
      // OpenClaw may only have been too busy to say.
      if (active.length > 1) setTimeout(() => context.activeRoots.delete(key), ASK_AGAIN_MS).unref();
      return active.map((copy) => copy.root);
    });
  context.activeRoots.set(key, roots);
  return roots;
}

export async function sitesOf(context: Context, host: Host, copies = findCopies(host)): Promise<Site[]> {
  const roots = await activeRoots(context, host, copies);
  return copies
    .filter((copy) => copy.packageName === PLUGIN_PACKAGE)
    .flatMap(({ root, version, retired }) =>
      findBundles(root).map((bundle, _, bundles): Site => {
        const isCertain = roots.length === 1 && bundles.length === 1;
        const active = roots.includes(root) && (isCertain || null);
        const inactiveReason = active === false ? (retired ? 'retired' : 'shadowed') : null;
        const place = {
          id: shortHash(host.path, bundle),
          pluginRoot: root,
          bundle,
          dataDir: dataDirOf(host),
        };
        return { ...place, host, copies, version, active, inactiveReason };
      }),
    );
}

/** A bundle that no OpenClaw that we know loads. */
export function standaloneSite({ appData }: Context, bundle: string): Site {
  const plugin = enclosingFeishuPackage(bundle);
  const pluginRoot = plugin?.root ?? dirname(bundle);
  return {
    id: shortHash(bundle),
    host: null,
    copies: [],
    pluginRoot,
    bundle,
    version: plugin?.version ?? null,
    dataDir: join(appData, APP_FOLDERS.standalone, shortHash(plugin ? pluginRoot : bundle)),
    active: null,
    inactiveReason: null,
  };
}

/** The site as it is now: an update may have retired or removed it since the scan. */
export async function refresh(context: Context, site: Site): Promise<Site | undefined> {
  if (!site.host) return isFile(site.bundle) ? standaloneSite(context, site.bundle) : undefined;
  const sites = await sitesOf(context, readHost(site.host, context.platform));
  return sites.find(({ id }) => id === site.id);
}

export function openSite(context: Context, site: Site): { catalog: Catalog; bundle: Bundle } {
  const catalog = context.catalog(site.dataDir);
  return { catalog, bundle: readBundle(site.bundle, catalog) };
}

/** The host's other copies of the plugin that carry a patch. */
export function patchedElsewhere(site: Site, catalog: Catalog): Copy[] {
  const isPatched = (path: string) => orElse(() => readBundle(path, catalog).patch !== null, false);
  return site.copies.filter(({ root }) => root !== site.pluginRoot && findBundles(root).some(isPatched));
}

/** One of OpenClaw's own commands for this site, for a person to paste. */
export const commandFor = ({ platform }: Context, { host }: Pick<Site, 'host'>, ...args: string[]) => ({
  command: openClawCommand(host, args, platform),
});

export const reinstallCommand = (context: Context, site: Pick<Site, 'host' | 'version'>) =>
  commandFor(
    context,
    site,
    'plugins',
    'install',
    PLUGIN_PACKAGE + (site.version ? `@${site.version}` : ''),
    '--force',
  );
