// Every Feishu plugin that one OpenClaw could load, found from files alone.
import { dirname, join, resolve } from 'node:path';
import { digText, isFile, isFolder, listFolder, tryReadJson, realPath } from '../common/read';
import { loadPathsOf, workspacesOf } from './config-facts';
import type { Host } from './host';
import { coreOfService } from './launcher';
import { expandTilde } from './platform';
import {
  enclosingFeishuPackage,
  LOOK_ALIKES,
  PLUGIN_PACKAGE,
  readFeishuPackage,
  type PluginPackage,
} from './plugin-root';

/** In the order in which OpenClaw prefers them. */
export const KINDS = ['load-path', 'recorded', 'managed', 'bundled', 'workspace', 'extension'] as const;
export type Kind = (typeof KINDS)[number];

export interface Copy extends PluginPackage {
  kind: Kind;
  /** Replaced by an update, and left for OpenClaw to prune. */
  retired: boolean;
}

const MAX_ENTRIES = 500;
const RETIRED_MARKERS = '.openclaw-retained-npm-installs';
// OpenClaw skips these too.
const IGNORED_NAME = /\.bak$|\.backup-|\.disabled|^\./;

const children = (folder: string) =>
  listFolder(folder)
    .filter((name) => !IGNORED_NAME.test(name))
    .slice(0, MAX_ENTRIES)
    .map((name) => join(folder, name));

const inNodeModules = (project: string) =>
  [PLUGIN_PACKAGE, ...LOOK_ALIKES].map((name) => join(project, 'node_modules', name));

/** An entry of `plugins.load.paths` is a plugin, a file in one, or a folder of them. */
function atLoadPath(path: string): string[] {
  if (isFile(path)) return [enclosingFeishuPackage(path)?.root ?? dirname(path)];
  return isFile(join(path, 'package.json')) ? [path] : children(path);
}

/** Older cores keep the install record in files that we can read. Newer ones keep it in SQLite. */
function recordedRoot({ path, config }: Host): string[] {
  if (isFile(join(path, 'state', 'openclaw.sqlite'))) return [];
  const root =
    digText(tryReadJson(join(path, 'plugins', 'installs.json')), 'installRecords', 'feishu', 'installPath') ??
    digText(config?.value, 'plugins', 'installs', 'feishu', 'installPath');
  return root ? [root] : [];
}

const resolveInConfig = (host: Host, written: string) => resolve(host.path, expandTilde(written, host.home));

/** The folders from which OpenClaw loads a plugin that its installer has not put there. */
function unmanagedRoots(host: Host): Record<'load-path' | 'workspace' | 'extension', string[]> {
  const { path, config } = host;
  const local = (written: string) => resolveInConfig(host, written);
  return {
    'load-path': loadPathsOf(config?.value).map(local).flatMap(atLoadPath),
    workspace: [join(path, 'workspace'), ...workspacesOf(config?.value).map(local)].flatMap((workspace) =>
      children(join(workspace, '.openclaw', 'extensions')),
    ),
    extension: children(join(path, 'extensions')),
  };
}

/** The plugin folders that OpenClaw's installer did not make, except those of Feishu plugins. */
export const unmanagedPluginFolders = (host: Host): string[] =>
  Object.values(unmanagedRoots(host))
    .flat()
    .filter((root) => !readFeishuPackage(realPath(root)));

export function findCopies(host: Host): Copy[] {
  const { path, service } = host;
  const local = (written: string) => resolveInConfig(host, written);
  const projects = [...children(join(path, 'npm', 'projects')), join(path, 'npm')];
  const retired = projects
    .filter((project) => listFolder(join(project, RETIRED_MARKERS)).some((name) => name.includes('feishu')))
    .flatMap(inNodeModules);
  const core = service && coreOfService(service);
  const checkouts = children(join(path, 'git'));

  const roots: Record<Kind, string[]> = {
    ...unmanagedRoots(host),
    recorded: recordedRoot(host).map(local),
    managed: [...projects.flatMap(inNodeModules), ...checkouts, ...checkouts.flatMap(children)],
    bundled: core
      ? ['dist', 'dist-runtime', '.'].map((folder) => join(core, folder, 'extensions', 'feishu'))
      : [],
  };

  const copies = new Map<string, Copy>();
  for (const kind of KINDS) {
    for (const root of roots[kind].filter(isFolder)) {
      const found = readFeishuPackage(realPath(root));
      if (!found || copies.has(found.root)) continue;
      copies.set(found.root, { ...found, kind, retired: kind === 'managed' && retired.includes(root) });
    }
  }
  return [...copies.values()];
}
