// Finds every bot within the manager's scope. Writes nothing.
import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import { yieldToEventLoop } from '../../common/event-loop';
import { errorCode, isFile, isFolder, isWithin, realPath, statOf } from '../../common/read';
import { cleanPath, locate, realName } from '../../openclaw/locate';
import { userHome } from '../../openclaw/platform';
import { enclosingFeishuPackage, findBundles, PLUGIN_PACKAGE } from '../../openclaw/plugin-root';
import { findStateDirs, mergeStateDirs, type SearchSource, type StateDir } from '../../openclaw/state-dirs';
import { advise, Failure } from '../advice';
import type { Scan } from '../api';
import type { Context } from '../context';
import { APP_FOLDERS } from '../stores/app-data';
import { PREFERENCES } from '../stores/formats';
import { readStore } from '../stores/store';
import { readBot, standaloneBot, type FoundBot, type FoundCopy } from './bots';

export interface Found {
  /** One for each state dir, whether or not it has to do with Feishu, and for each plugin outside them all. */
  bots: FoundBot[];
  searched: Scan['searched'];
  /** Where the user named a plugin or a bundle, the bot's other copies are left out. */
  isInScope: (copy: FoundCopy) => boolean;
}

const copiesOf = ({ bots }: Found) => bots.flatMap(({ copies }) => copies);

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

async function searchDirs(context: Context, dirs: StateDir[]): Promise<Found> {
  const bots: FoundBot[] = [];
  // One by one: where several copies may be active, OpenClaw is started to ask, which is heavy.
  for (const dir of dirs.filter(({ path }) => isFolder(path))) {
    await yieldToEventLoop();
    bots.push(await readBot(context, dir));
  }
  const withPlugin = new Set(bots.filter(({ copies }) => copies.length > 0).map(({ host }) => host?.path));
  const searched = dirs.map(({ path, source }) => ({
    path,
    source,
    outcome: outcomeAt(path, withPlugin.has(path)),
  }));
  return { bots, searched, isInScope: () => true };
}

/** Adds each of these plugins that no state dir has claimed. */
function withStandalone(context: Context, found: Found, pluginRoots: string[]): Found {
  const claimed = new Set(copiesOf(found).map(({ pluginRoot }) => pluginRoot));
  const extra = [...new Set(pluginRoots)]
    .filter((root) => !claimed.has(root) && enclosingFeishuPackage(root)?.packageName === PLUGIN_PACKAGE)
    .flatMap(findBundles)
    .map((bundle) => standaloneBot(context, bundle));
  return { ...found, bots: [...found.bots, ...extra] };
}

async function searchMachine(
  context: Context,
  known: StateDir[],
  extraFolders: string[] = [],
): Promise<Found> {
  const folders = [...readStore(context.appData, PREFERENCES).folders, ...extraFolders];
  const added = folders.map((path) => ({
    path,
    ...(statOf(path) ? locate(path) : { stateDirs: [], pluginRoots: [] }),
  }));
  const practice = [join(context.appData, APP_FOLDERS.practice)].filter(isFolder);
  const dirs = mergeStateDirs([
    ...known,
    ...practice.map((path) => stateDirAt(context, path, 'practice')),
    ...added.flatMap(({ stateDirs }) => stateDirs).map((path) => stateDirAt(context, path)),
  ]);
  const found = await searchDirs(context, dirs);
  for (const { path, pluginRoots } of added.filter(({ stateDirs }) => stateDirs.length === 0)) {
    found.searched.push({ path, source: 'added', outcome: outcomeAt(path, pluginRoots.length > 0) });
  }
  return withStandalone(
    context,
    found,
    added.flatMap(({ pluginRoots }) => pluginRoots),
  );
}

/** Searches only `paths`, but keeps what `known` says of them, such as their service. */
function searchOnly(context: Context, known: StateDir[], paths: string[]): Promise<Found> {
  const dirs = mergeStateDirs([...known, ...paths.map((path) => stateDirAt(context, path))]);
  return searchDirs(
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

async function searchTarget(
  context: Context,
  known: StateDir[],
  path: string,
  within?: string[],
): Promise<Found> {
  const { stateDirs, pluginRoots } = locate(path);
  const plugin = enclosingFeishuPackage(path);
  const only = within ?? (stateDirs.length > 0 ? stateDirs.map(realPath) : undefined);
  // A plugin outside every state dir may still be on the load path of one.
  const around = await (only ? searchOnly(context, known, only) : searchMachine(context, known));
  const found = withStandalone(context, around, plugin ? [plugin.root] : pluginRoots);
  const narrowed = (isInScope: Found['isInScope']): Found => ({
    ...found,
    isInScope,
    bots: found.bots.filter(({ copies }) => copies.some(isInScope) || (only && copies.length === 0)),
  });

  const isNamed = (copy: FoundCopy) => copy.bundle === path;
  if (copiesOf(found).some(isNamed)) return narrowed(isNamed);
  if (isFile(path) && (context.scope.bundle !== undefined || (!plugin && /\.m?js$/.test(path))))
    return { ...found, bots: [standaloneBot(context, path)] };
  if (only && !plugin) return found;
  const below = narrowed((copy) => isWithin(plugin?.root ?? path, copy.pluginRoot));
  if (only) return below;
  return { ...below, searched: [{ path, source: 'added', outcome: outcomeAt(path, below.bots.length > 0) }] };
}

/** `extraFolders` are searched as if the user had added them. */
export async function search(context: Context, extraFolders?: string[]): Promise<Found> {
  const { stateDir, target, bundle } = context.scope;
  const within = stateDir === undefined ? undefined : [existingPath(context, stateDir)];
  const named = bundle ?? target;
  const path = named === undefined ? undefined : existingPath(context, named);
  const known = await findStateDirs(context.platform);
  if (path) return searchTarget(context, known, path, within);
  return within ? searchOnly(context, known, within) : searchMachine(context, known, extraFolders);
}
