// The names that the user has given to hosts in ~/.ssh/config. Listing them runs nothing: `route.ts` finds what they mean.
import { basename, dirname, join, resolve } from 'node:path';
import { listFolder, orElse, realPath, tryReadText } from '../../common/read';
import { isHost } from '../../common/ssh-address';
import { expandTilde, userHome, type Platform } from '../../openclaw/platform';

const MAX_HOSTS = 200;
const MAX_FILES = 200;

export const configFile = (platform: Platform): string => join(userHome(platform), '.ssh', 'config');

/** The paths that match a pattern with `*` and `?`, sorted as `ssh` includes them. */
function matchingPaths(pattern: string): string[] {
  if (!/[*?]/.test(pattern)) return [pattern];
  const source = basename(pattern)
    .replace(/[.+^${}()|[\]\\]/g, '\\$&')
    .replaceAll('*', '.*')
    .replaceAll('?', '.');
  const name = new RegExp(`^${source}$`);
  return matchingPaths(dirname(pattern)).flatMap((folder) =>
    listFolder(folder)
      .filter((entry) => name.test(entry))
      .sort()
      .map((entry) => join(folder, entry)),
  );
}

export async function savedHosts(platform: Platform): Promise<string[]> {
  const config = configFile(platform);
  if (tryReadText(config) === '') return [];
  const { parse } = await import('ssh-config');
  const seen = new Set<string>();

  function namesInLine(line: string): string[] {
    // Line by line, since an Include may be inside any section, and one bad line should hide no other.
    const [directive] = /^\s*(host|include)[\s=]/i.test(line) ? orElse(() => parse(line), []) : [];
    if (!directive || !('param' in directive)) return [];
    const values = [directive.value].flat().map((value) => (typeof value === 'string' ? value : value.val));
    if (/^host$/i.test(directive.param))
      return values.filter((name) => isHost(name) && !name.startsWith('!'));
    return values
      .flatMap((path) => matchingPaths(resolve(dirname(config), expandTilde(path, userHome(platform)))))
      .flatMap(namesInFile);
  }

  function namesInFile(path: string): string[] {
    const file = realPath(path);
    if (seen.has(file) || seen.size >= MAX_FILES) return [];
    seen.add(file);
    return tryReadText(file).split(/\r?\n/).flatMap(namesInLine);
  }

  return [...new Set(namesInFile(config))].slice(0, MAX_HOSTS);
}
