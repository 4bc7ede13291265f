// Folders that the user adds to the search.
import { readFeishuPackage, PLUGIN_PACKAGE } from '../../openclaw/plugin-root';
import { statOf } from '../../common/read';
import { cleanPath, locate } from '../../openclaw/locate';
import { advise, Failure } from '../advice';
import type { Context } from '../context';
import { existingPath } from '../discovery/search';
import { FORGOTTEN, PREFERENCES } from '../stores/formats';
import { readStore, updateStore } from '../stores/store';

const withAll = (paths: string[]) => (stored: { folders: string[] }) => ({
  folders: [...new Set([...stored.folders, ...paths])],
});

export async function addFolder(context: Context, typed: string): Promise<void> {
  const fixed = context.scope.stateDir;
  if (fixed !== undefined) throw new Failure(advise('search-is-fixed', { path: fixed }));
  const path = existingPath(context, typed);
  const { stateDirs, pluginRoots } = locate(path);
  const plugins = pluginRoots.flatMap((root) => readFeishuPackage(root) ?? []);
  // What was found is kept, not what was given: a bundle's own path changes with each update.
  const found = [
    ...stateDirs,
    ...plugins.filter(({ packageName }) => packageName === PLUGIN_PACKAGE).map(({ root }) => root),
  ];
  if (found.length === 0) {
    const [other] = plugins;
    throw new Failure(
      other
        ? advise('other-plugin', { name: other.packageName, path: other.root })
        : advise('nothing-there', { path }),
    );
  }
  await updateStore(context.appData, PREFERENCES, withAll(found));
}

export async function forgetFolder({ appData, platform }: Context, typed: string): Promise<void> {
  const isNamed = (path: string) => path === typed || path === cleanPath(typed, platform);
  const stillThere = readStore(appData, PREFERENCES).folders.filter((path) => isNamed(path) && statOf(path));
  if (stillThere.length > 0) await updateStore(appData, FORGOTTEN, withAll(stillThere));
  await updateStore(appData, PREFERENCES, ({ folders }) => ({
    folders: folders.filter((path) => !isNamed(path)),
  }));
}
