// Real plugin builds, fetched from npm once and kept outside the checkout.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { downloadPlugin } from '../../app/openclaw/npm';
import { findBundles } from '../../app/openclaw/plugin-root';
import { tryThrice } from './retry';

export const CACHE_DIR =
  process.env.FPM_CACHE_DIR ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'feishu-patch-manager-dev');

export interface PluginBuild {
  version: string;
  /** The unpacked package. Shared by all tests: never write to it. */
  root: string;
  /** The monitor bundle's path relative to `root`, with forward slashes. */
  bundle: string;
  bytes: Buffer;
}

export async function pluginBuild(version: string): Promise<PluginBuild> {
  const root = join(CACHE_DIR, 'plugins', version);
  if (!existsSync(root))
    await tryThrice(() => downloadPlugin(version, root, { node: process.execPath, env: process.env }));
  const [path, ...others] = findBundles(root);
  if (!path || others.length > 0) throw new Error(`Expected exactly one monitor bundle under ${root}`);
  return { version, root, bundle: relative(root, path).replaceAll('\\', '/'), bytes: readFileSync(path) };
}
