// A plugin is identified by the name in its package.json: ids and folder names are shared by look-alikes.
import { dirname, join } from 'node:path';
import { digList, digText, listFolder, tryReadJson } from '../common/read';

export const PLUGIN_PACKAGE = '@openclaw/feishu';

export const LOOK_ALIKES = [
  '@larksuite/openclaw-lark',
  '@larksuiteoapi/feishu-openclaw-plugin',
  '@m1heng-clawd/feishu',
  '@openclaw-china/feishu',
];

// Which layout a build has does not follow its version.
const BUNDLE_FOLDERS = [join('dist', '.setup'), 'dist'];
const BUNDLE_NAME = /^monitor\.account-[\w-]+\.m?js$/;

export interface PluginPackage {
  root: string;
  packageName: string;
  version: string | null;
  /** Its key under `plugins.entries`. */
  pluginId: string;
}

/** The monitor bundles under a plugin root. A published build has exactly one. */
export const findBundles = (root: string): string[] =>
  BUNDLE_FOLDERS.flatMap((folder) =>
    listFolder(join(root, folder))
      .filter((name) => BUNDLE_NAME.test(name))
      .map((name) => join(root, folder, name)),
  );

/** The package in this folder, if it is any vendor's Feishu plugin. */
export function readFeishuPackage(root: string): PluginPackage | null {
  const json = tryReadJson(join(root, 'package.json'));
  const packageName = digText(json, 'name');
  if (!packageName) return null;
  const found = { root, packageName, version: digText(json, 'version')?.slice(0, 80) ?? null };
  if (packageName === PLUGIN_PACKAGE) return { ...found, pluginId: 'feishu' };
  const manifest = tryReadJson(join(root, 'openclaw.plugin.json'));
  const isFeishu = LOOK_ALIKES.includes(packageName) || digList(manifest, 'channels').includes('feishu');
  return isFeishu ? { ...found, pluginId: digText(manifest, 'id') ?? 'feishu' } : null;
}

/** The path itself, then each folder above it. */
export function* selfAndAncestors(path: string): Generator<string> {
  yield path;
  if (dirname(path) !== path) yield* selfAndAncestors(dirname(path));
}

export function enclosingFeishuPackage(path: string): PluginPackage | null {
  for (const folder of selfAndAncestors(path)) {
    const found = readFeishuPackage(folder);
    if (found) return found;
  }
  return null;
}
