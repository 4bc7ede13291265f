import { readdirSync } from 'node:fs';
import { join } from 'node:path';

export const PLUGIN_PACKAGE = '@openclaw/feishu';

// Which layout a build has does not follow its version.
const BUNDLE_FOLDERS = [join('dist', '.setup'), 'dist'];
const BUNDLE_NAME = /^monitor\.account-[\w-]+\.m?js$/;

/** The monitor bundles under a plugin root. A published build has exactly one. */
export function findBundles(root: string): string[] {
  return BUNDLE_FOLDERS.flatMap((folder) => {
    try {
      const names = readdirSync(join(root, folder)).filter((name) => BUNDLE_NAME.test(name));
      return names.map((name) => join(root, folder, name));
    } catch {
      return [];
    }
  });
}
