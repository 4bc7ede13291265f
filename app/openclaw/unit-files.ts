// The service units of one systemd, as its folders show them.
import { basename, join } from 'node:path';
import { isFolder, isLink, isWithin, listFolder, realPath, statOf } from '../common/read';
import { isHomeOnly, userHome, type Platform } from './platform';

export interface UnitFolders {
  scope: 'system' | 'user';
  /** A file in an earlier one hides a file of that name in a later one. */
  folders: string[];
  /** `/run`, or the account's own, if its systemd is running. */
  runtimeDir?: string;
}

export interface UnitIndex {
  /** Templates too, beside those of their instances that are running, enabled or have a drop-in. */
  names: string[];
  active: Set<string>;
  enabled: Set<string>;
  /** A unit's own file or its template's, and then its drop-ins. None for another unit's alias. */
  filesOf(name: string): string[];
}

export function systemFolders({ systemRoot }: Platform): UnitFolders {
  const folders = [
    'etc/systemd/system.control',
    'run/systemd/system.control',
    'run/systemd/transient',
    'etc/systemd/system',
    'run/systemd/system',
    'run/systemd/generator',
    'usr/local/lib/systemd/system',
    'usr/lib/systemd/system',
    'lib/systemd/system',
  ].map((folder) => join(systemRoot, folder));
  const isBooted = isFolder(join(systemRoot, 'run', 'systemd', 'system'));
  return { scope: 'system', folders, runtimeDir: isBooted ? join(systemRoot, 'run') : undefined };
}

export function userFolders(platform: Platform, home: string, uid: number | undefined): UnitFolders {
  const { systemRoot } = platform;
  const searched = (...folders: (string | undefined)[]) =>
    folders.filter(
      (folder): folder is string => !!folder && (!isHomeOnly(platform) || isWithin(home, folder)),
    );
  const shared = (...folders: string[]) => searched(...folders.map((folder) => join(systemRoot, folder)));
  const env = home === userHome(platform) ? platform.env : {};
  const runtimeDir = searched(env.XDG_RUNTIME_DIR, ...shared(`run/user/${uid}`)).find((folder) =>
    isFolder(join(folder, 'systemd')),
  );
  const runtime = searched(runtimeDir);
  // systemd keeps the XDG variables that it was started with, which need not be our shell's.
  const configs = searched(env.XDG_CONFIG_HOME, join(home, '.config'));
  const inEach = (bases: string[], name: string) => bases.map((base) => join(base, 'systemd', name));
  const folders = [
    ...inEach([...configs, ...runtime], 'user.control'),
    ...inEach(runtime, 'transient'),
    ...inEach([...configs, ...shared('etc/xdg', 'etc'), ...runtime, ...shared('run')], 'user'),
    ...inEach(runtime, 'generator'),
    ...inEach(searched(env.XDG_DATA_HOME, join(home, '.local', 'share')), 'user'),
    ...inEach(shared('usr/local/share', 'usr/share', 'usr/local/lib', 'usr/lib'), 'user'),
  ];
  return { scope: 'user', folders, runtimeDir };
}

const templateOf = (name: string) => name.replace(/@.*\.service$/, '@.service');
export const isTemplate = (name: string): boolean => name.endsWith('@.service');

/** For `a-b@c.service`, its own, its template's, that of all `a-` units, and that of all services. */
function dropInFolderNames(name: string): string[] {
  const [prefix = ''] = name.split('@');
  const families = [...prefix.matchAll(/-/g)].map(({ index }) => `${prefix.slice(0, index)}-.service`);
  return [...new Set([name, templateOf(name), ...families.reverse(), 'service'])].map((unit) => `${unit}.d`);
}

export function readUnitIndex({ folders, runtimeDir }: UnitFolders): UnitIndex {
  const listings = [...new Set(folders.filter(isFolder).map(realPath))].map((folder) => ({
    folder,
    names: new Set(listFolder(folder)),
  }));
  const pathsOf = (name: string) =>
    listings.filter(({ names }) => names.has(name)).map(({ folder }) => join(folder, name));
  const entries = listings.flatMap(({ names }) => [...names]);
  const enabled = new Set(
    entries
      .filter((name) => /\.(wants|requires)$/.test(name))
      .flatMap((name) => pathsOf(name).flatMap(listFolder)),
  );
  // systemd keeps a link named `invocation:<unit>` there while a unit runs.
  const running = runtimeDir ? listFolder(join(runtimeDir, 'systemd', 'units')) : [];
  const active = new Set(running.map((name) => name.replace(/^invocation:/, '')));

  function isAlias(name: string, file: string): boolean {
    const target = isLink(file) ? basename(realPath(file)) : name;
    return target !== name && target !== templateOf(name) && pathsOf(target).length > 0;
  }

  function dropInsOf(name: string): string[] {
    const byName = new Map<string, string>();
    const folderNames = dropInFolderNames(name);
    for (const { folder, names } of listings)
      for (const dropIns of folderNames.filter((entry) => names.has(entry)))
        for (const file of listFolder(join(folder, dropIns)))
          if (file.endsWith('.conf') && !byName.has(file)) byName.set(file, join(folder, dropIns, file));
    return [...byName].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, path]) => path);
  }

  function filesOf(name: string): string[] {
    const file = pathsOf(name)[0] ?? pathsOf(templateOf(name))[0];
    if (!file || isAlias(name, file)) return [];
    const dropIns = dropInsOf(name);
    // A mask is an empty file or a link to /dev/null, and no drop-in undoes it.
    return dropIns.length > 0 && statOf(file)?.size ? [file, ...dropIns] : [file];
  }

  const mentioned = new Set([...entries.map((name) => name.replace(/\.d$/, '')), ...enabled, ...active]);
  return {
    names: [...mentioned].filter((name) => name.endsWith('.service')).sort(),
    active,
    enabled,
    filesOf,
  };
}
