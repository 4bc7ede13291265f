// A copy of a plugin that can be patched and run while the original stays as it is.
import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, realpath, symlink } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { selfAndAncestors } from '../../openclaw/plugin-root';

/** Where Node would find a package: in the plugin, or hoisted to a folder above it. */
const findPackage = (name: string, from: string): string | undefined =>
  [...selfAndAncestors(from)].map((folder) => join(folder, 'node_modules', name)).find(existsSync);

/** Copies the plugin's own files, and links its dependencies and `core`. Its `bundle` is left for the caller to write. */
export async function copyPlugin(
  { pluginRoot, bundle, core }: { pluginRoot: string; bundle: string; core: string },
  copy: string,
): Promise<{ bundle: string }> {
  const root = await realpath(pluginRoot);
  const inside = relative(root, join(await realpath(dirname(bundle)), basename(bundle)));
  if (inside.startsWith('..')) throw new Error(`${bundle} is not inside ${pluginRoot}`);
  const isWanted = (path: string) => !/^(node_modules$|\.git$|\.monitor)/.test(basename(path));
  // Links are followed, or the copy's files could be the original's.
  await cp(root, copy, {
    recursive: true,
    dereference: true,
    filter: (path) => path === root || (path !== join(root, inside) && isWanted(path)),
  });

  const manifest = JSON.parse(await readFile(join(root, 'package.json'), 'utf8')) as Record<string, object>;
  const names = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies });
  const links = new Map(names.map((name) => [name, findPackage(name, root)])).set('openclaw', core);
  for (const [name, target] of links) {
    // A name is only ever a package's, never a path that leads out of the copy.
    if (!target || !/^(@\w[\w.-]*\/)?\w[\w.-]*$/.test(name)) continue;
    const link = join(copy, 'node_modules', name);
    await mkdir(dirname(link), { recursive: true });
    await symlink(await realpath(target), link, 'junction');
  }
  return { bundle: join(copy, inside) };
}
