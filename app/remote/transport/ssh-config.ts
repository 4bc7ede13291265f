// The hosts that the user has named in ~/.ssh/config. Nothing in that file is ever run.
import { join } from 'node:path';
import { isFile, orElse, tryReadText } from '../../common/read';
import type { ServerChoices } from '../../manager/api';
import { expandTilde, userHome, type Platform } from '../../openclaw/platform';

const MAX_HOSTS = 200;

/** `user` is empty where the file names none. A host that is reached through another is left out. */
export async function configuredHosts(platform: Platform): Promise<ServerChoices['hosts']> {
  const home = userHome(platform);
  const text = tryReadText(join(home, '.ssh', 'config'));
  if (text === '') return [];
  const { parse } = await import('ssh-config');
  // The library would look up canonical names with another program.
  const config = orElse(() => parse(text.replace(/^\s*Canonical.*$/gim, '')), null);
  if (!config) return [];
  const aliases = config
    .flatMap((line) => ('param' in line && /^host$/i.test(line.param) ? [line.value].flat() : []))
    .map((value) => (typeof value === 'string' ? value : value.val))
    .filter((alias) => !/[*?!]/.test(alias));
  return [...new Set(aliases)].slice(0, MAX_HOSTS).flatMap((alias) => {
    const found = config.compute(alias, { matchExec: false, ignoreCase: true });
    const all = (key: string) => [found[key] ?? []].flat();
    if ([...all('proxyjump'), ...all('proxycommand')].some((proxy) => proxy !== 'none')) return [];
    return {
      alias,
      host: all('hostname')[0]?.replaceAll('%h', alias) ?? alias,
      port: Number(all('port')[0]) || 22,
      user: all('user')[0] ?? '',
      keyFile: all('identityfile')
        .map((path) => expandTilde(path, home))
        .find(isFile),
    };
  });
}
