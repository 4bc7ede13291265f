// Finds every site within the manager's scope. Writes nothing.
import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import { errorCode, isFile, isFolder, isWithin, realPath, statOf } from '../../common/read';
import { yieldToEventLoop } from '../../common/event-loop';
import { findCopies, type Copy } from '../../openclaw/copies';
import { readHost, type Host } from '../../openclaw/host';
import { cleanPath, locate, realName } from '../../openclaw/locate';
import { userHome } from '../../openclaw/platform';
import { enclosingFeishuPackage, findBundles, PLUGIN_PACKAGE } from '../../openclaw/plugin-root';
import { findStateDirs, mergeStateDirs, type SearchSource, type StateDir } from '../../openclaw/state-dirs';
import { advise, Failure } from '../advice';
import type { Scan } from '../api';
import type { Context } from '../context';
import { sitesOf, standaloneSite, type Site } from './bots';
import { APP_FOLDERS } from '../stores/app-data';
import { PREFERENCES } from '../stores/formats';
import { readStore } from '../stores/store';

export interface Survey {
  sites: Site[];
  hosts: { host: Host; copies: Copy[] }[];
  searched: Scan['searched'];
}

function outcomeAt(path: string, found: boolean): Scan['searched'][number]['outcome'] {
  try {
    accessSync(path, constants.R_OK | constants.X_OK);
    return found ? 'found' : 'no-plugin';
  } catch (error) {
    return /^(ENOENT|ENOTDIR)$/.test(errorCode(error)) ? 'missing' : 'unreadable';
  }
}

function stateDirAt({ platform }: Context, path: string, source: SearchSource = 'added'): StateDir {
  // In another account's state dir, `~` means that account's home.
  const home = /[\\/]\.(openclaw|clawdbot)[^\\/]*$/.test(path) ? join(path, '..') : userHome(platform);
  return { path, source, home };
}

async function surveyDirs(context: Context, dirs: StateDir[]): Promise<Survey> {
  const hosts: Survey['hosts'] = [];
  const sites: Site[] = [];
  // One by one: a host in doubt starts OpenClaw, which is heavy.
  for (const dir of dirs.filter(({ path }) => isFolder(path))) {
    await yieldToEventLoop();
    const host = readHost(dir, context.platform);
    const copies = findCopies(host);
    hosts.push({ host, copies });
    sites.push(...(await sitesOf(context, host, copies)));
  }
  const found = new Set(sites.map((site) => site.host?.path));
  const searched = dirs.map(({ path, source }) => ({
    path,
    source,
    outcome: outcomeAt(path, found.has(path)),
  }));
  return { sites, hosts, searched };
}

/** Adds a site for each of these plugins that no state dir has claimed. */
function withStandalone(context: Context, survey: Survey, pluginRoots: string[]): Survey {
  const extra = [...new Set(pluginRoots)]
    .filter((root) => !survey.sites.some((site) => site.pluginRoot === root))
    .filter((root) => enclosingFeishuPackage(root)?.packageName === PLUGIN_PACKAGE)
    .flatMap(findBundles)
    .map((bundle) => standaloneSite(context, bundle));
  return { ...survey, sites: [...survey.sites, ...extra] };
}

async function surveyMachine(context: Context, known: StateDir[]): Promise<Survey> {
  const added = readStore(context.appData, PREFERENCES).folders.map((path) => ({ path, ...locate(path) }));
  const practice = [join(context.appData, APP_FOLDERS.practice)].filter(isFolder);
  const dirs = mergeStateDirs([
    ...known,
    ...practice.map((path) => stateDirAt(context, path, 'practice')),
    ...added.flatMap(({ stateDirs }) => stateDirs).map((path) => stateDirAt(context, path)),
  ]);
  const survey = await surveyDirs(context, dirs);
  for (const { path, pluginRoots } of added.filter(({ stateDirs }) => stateDirs.length === 0)) {
    survey.searched.push({ path, source: 'added', outcome: outcomeAt(path, pluginRoots.length > 0) });
  }
  return withStandalone(
    context,
    survey,
    added.flatMap(({ pluginRoots }) => pluginRoots),
  );
}

/** Only these, but with what is known of them, such as their service. */
function surveyOnly(context: Context, known: StateDir[], paths: string[]): Promise<Survey> {
  const dirs = mergeStateDirs([...known, ...paths.map((path) => stateDirAt(context, path))]);
  return surveyDirs(
    context,
    dirs.filter((dir) => paths.includes(dir.path)),
  );
}

export function existingPath({ platform }: Context, typed: string): string {
  const path = cleanPath(typed, platform);
  if (typed.trim() === '' || !statOf(path))
    throw new Failure(advise('not-found', { path: typed.trim() ? path : '""' }));
  return realName(path);
}

async function surveyTarget(
  context: Context,
  known: StateDir[],
  path: string,
  within?: string[],
): Promise<Survey> {
  const { stateDirs, pluginRoots } = locate(path);
  const plugin = enclosingFeishuPackage(path);
  const only = within ?? (stateDirs.length > 0 ? stateDirs.map(realPath) : undefined);
  // A plugin outside every state dir may still be on the load path of one.
  const around = await (only ? surveyOnly(context, known, only) : surveyMachine(context, known));
  const survey = withStandalone(context, around, plugin ? [plugin.root] : pluginRoots);

  const exact = survey.sites.filter((site) => site.bundle === path);
  const isLoneBundle =
    isFile(path) && (context.scope.bundle !== undefined || (!plugin && /\.m?js$/.test(path)));
  if (exact.length > 0) return { ...survey, sites: exact };
  if (isLoneBundle) return { ...survey, sites: [standaloneSite(context, path)] };
  if (only && !plugin) return survey;
  const sites = survey.sites.filter((site) => isWithin(plugin?.root ?? path, site.pluginRoot));
  if (only) return { ...survey, sites };
  return {
    sites,
    hosts: [],
    searched: [{ path, source: 'added', outcome: outcomeAt(path, sites.length > 0) }],
  };
}

export async function survey(context: Context): Promise<Survey> {
  const { stateDir, target, bundle } = context.scope;
  const within = stateDir === undefined ? undefined : [existingPath(context, stateDir)];
  const named = bundle ?? target;
  const path = named === undefined ? undefined : existingPath(context, named);
  const known = await findStateDirs(context.platform);
  if (path) return surveyTarget(context, known, path, within);
  return within ? surveyOnly(context, known, within) : surveyMachine(context, known);
}
