// Rolls back, then deletes all that we added.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { isFile, listFolder, statOf } from '../../common/read';
import { deleteBackups, listBackups } from '../../engine/backups';
import { hasMarker } from '../../engine/block';
import { ignore } from '../../engine/durable';
import { recoverBase } from '../../engine/plan';
import { withBundleLock } from '../../engine/rewrite';
import { advise, Failure, toProblem } from '../advice';
import type { Removal } from '../api';
import type { Context } from '../context';
import { describe } from '../status/install';
import { unpatch } from './write';
import { dataDirOf, openSite, reinstallCommand, standaloneSite, type Site } from '../discovery/bots';
import { removeSkill } from './skill';
import { readActivity } from '../stores/activity';
import { APP_FOLDERS } from '../stores/app-data';
import { PREFERENCES } from '../stores/formats';
import type { Survey } from '../discovery/search';

/** Copies that were patched by naming their path, which no search finds again. */
async function rememberedSites(context: Context): Promise<Site[]> {
  const folder = join(context.appData, APP_FOLDERS.standalone);
  const logs = await Promise.all(listFolder(folder).map((name) => readActivity(join(folder, name))));
  const bundles = new Set(logs.flat().flatMap((entry) => entry.bundle ?? []));
  return [...bundles].filter(isFile).map((bundle) => standaloneSite(context, bundle));
}

async function requireWayBack(context: Context, site: Site): Promise<void> {
  const { catalog, bundle } = openSite(context, site);
  if (bundle.status === 'unknown' && hasMarker(bundle.bytes)) throw new Failure(advise('edited-patch'));
  // Reinstalling would not mend a copy that is out of use, and OpenClaw does not load it.
  if (site.active !== false && !(await recoverBase(bundle, catalog)))
    throw new Failure(advise('no-original', {}), reinstallCommand(context, site));
}

async function rollBack(context: Context, site: Site, removal: Removal): Promise<void> {
  const { sha256: seen, canRollBack } = await describe(context, site);
  if (canRollBack) removal.changed = (await unpatch(context, site, { seen })).changed || removal.changed;
  if ((await describe(context, site)).gateway === 'restart-needed') removal.restartNeeded.push(site.id);
}

async function clearBackups(context: Context, site: Site, removal: Removal): Promise<void> {
  if (listBackups(site.bundle, context.catalog(site.dataDir)).length === 0) return;
  const { deleted, kept } = await withBundleLock(site.bundle, () => {
    const { catalog, bundle } = openSite(context, site);
    return deleteBackups(bundle, catalog);
  });
  removal.changed ||= deleted.length > 0;
  removal.kept.push(...kept.filter((path) => !removal.kept.includes(path)));
}

/** Nothing is deleted until every bundle is back as it was: the backups and packs are the way there. */
export async function remove(
  context: Context,
  found: Pick<Survey, 'sites' | 'hosts'>,
  withAppData: boolean,
): Promise<Removal> {
  const sites = [...found.sites, ...(withAppData ? await rememberedSites(context) : [])];
  for (const site of sites) await requireWayBack(context, site);

  const removal: Removal = { changed: false, restartNeeded: [], kept: [] };
  const erase = async (path: string) => {
    removal.changed ||= statOf(path) !== undefined;
    await fs.rm(path, { recursive: true, force: true });
  };
  try {
    for (const site of sites) await rollBack(context, site, removal);
    for (const site of sites) await clearBackups(context, site, removal);
    for (const site of sites) await erase(site.dataDir);
    for (const { host } of found.hosts) {
      removal.changed = (await removeSkill(host.path)) || removal.changed;
      await erase(dataDirOf(host));
    }
    if (withAppData) {
      // The running window's own folder is beside these, and is its to clear.
      const isOurs = (name: string) => name in APP_FOLDERS || name.startsWith(PREFERENCES.file);
      for (const name of listFolder(context.appData).filter(isOurs)) await erase(join(context.appData, name));
      await fs.rmdir(context.appData).catch(ignore);
    }
  } catch (error) {
    throw new Failure(toProblem(error), { changed: removal.changed });
  }
  return removal;
}
