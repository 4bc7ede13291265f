// From a path that a person gave to the installs at, above or below it.
import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isFolder, isWithin, orElse, realPath, statOf } from '../common/read';
import { expandTilde, userHome, type Platform } from './platform';
import { enclosingFeishuPackage, PLUGIN_PACKAGE, readFeishuPackage, selfAndAncestors } from './plugin-root';
import { configFileIn } from './state-dirs';

export const MAX_SEARCH_DEPTH = 4;
const MAX_SEARCH_FOLDERS = 2_000;
const SKIPPED = /^(\.git|\.cache|\.Trash|openclaw-plugin-build-.*|\.openclaw-install-stage-.*)$/;

export interface Located {
  stateDirs: string[];
  /** Feishu plugins that are in no state dir. */
  pluginRoots: string[];
}

/** Undoes what copying a path adds: quotes, `file://`, a terminal's backslashes, `~` and `%NAME%`. */
export function cleanPath(typed: string, platform: Platform): string {
  // A folder may really have such characters in its name.
  if (typed !== '' && statOf(typed)) return resolve(typed);
  let path = typed.replace(/[\u200e\u202a\u202c]/g, '').trim();
  path = path.replace(/^["'“‘](.*)["'”’]$/s, '$1');
  if (path.startsWith('file://')) path = orElse(() => fileURLToPath(path), path);
  path =
    platform.os === 'win32'
      ? path.replace(/%(\w+)%/g, (whole, name: string) => platform.env[name] ?? whole)
      : path.replace(/\\(.)/g, '$1').replace(/^\$HOME(?=\/|$)/, '~');
  return resolve(expandTilde(path, userHome(platform)));
}

const isStateDir = (folder: string) =>
  configFileIn(folder) !== undefined ||
  /^\.(openclaw|clawdbot)$/.test(basename(folder)) ||
  isFolder(join(folder, 'npm', 'projects')) ||
  isFolder(join(folder, 'npm', 'node_modules', PLUGIN_PACKAGE));

function enclosingStateDir(path: string): string | undefined {
  const folders = [...selfAndAncestors(path)].filter(isStateDir);
  // A workspace has a `.openclaw` folder of its own, with no config, inside the state dir.
  return folders.find(configFileIn) ?? folders[0];
}

/** Breadth first, and never through a link, so a loop of links cannot trap it. */
function searchBelow(top: string): Located {
  const found: Located = { stateDirs: [], pluginRoots: [] };
  const queue = [{ folder: top, depth: 0 }];
  for (const { folder, depth } of queue) {
    if (isStateDir(folder)) found.stateDirs.push(folder);
    else if (readFeishuPackage(folder)) found.pluginRoots.push(folder);
    else if (basename(folder) === 'node_modules')
      queue.push({ folder: join(folder, PLUGIN_PACKAGE), depth: Infinity });
    else if (depth < MAX_SEARCH_DEPTH) {
      const children = orElse(() => readdirSync(folder, { withFileTypes: true }), [])
        .filter((entry) => entry.isDirectory() && !SKIPPED.test(entry.name))
        .slice(0, Math.max(0, MAX_SEARCH_FOLDERS - queue.length));
      queue.push(...children.map((entry) => ({ folder: join(folder, entry.name), depth: depth + 1 })));
    }
  }
  return found;
}

/** Resolves links, but not a linked file's own name: that file belongs to the plugin that it is in. */
export const realName = (path: string): string =>
  isFolder(path) ? realPath(path) : join(realPath(dirname(path)), basename(path));

export function locate(given: string): Located {
  const path = realName(given);
  const plugin = enclosingFeishuPackage(path);
  const below = plugin || !isFolder(path) ? null : searchBelow(path);
  const above = enclosingStateDir(path);
  if (below?.stateDirs.length && !(above && configFileIn(above) && isWithin(above, path))) return below;
  if (above) return { stateDirs: [above], pluginRoots: [] };
  return below ?? { stateDirs: [], pluginRoots: plugin ? [plugin.root] : [] };
}
