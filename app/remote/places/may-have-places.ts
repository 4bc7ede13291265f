import { join } from 'node:path';
import { statOf } from '../../common/read';
import { currentPlatform, isHomeOnly, userHome } from '../../openclaw/platform';

/** Whether this computer is worth searching for other places. It starts no program, so that `status` stays quick. */
export function mayHavePlaces(platform = currentPlatform()): boolean {
  const { os, env, systemRoot } = platform;
  if (isHomeOnly(platform)) return false;
  if (os === 'win32' || process.getuid?.() === 0 || env.DOCKER_HOST?.startsWith('unix:')) return true;
  const home = userHome(platform);
  return [
    join(systemRoot, 'var', 'run', 'docker.sock'),
    join(home, '.docker', 'run', 'docker.sock'),
    join(home, '.docker', 'desktop', 'docker.sock'),
    join(home, '.colima'),
    join(home, '.orbstack'),
    join(env.XDG_RUNTIME_DIR ?? home, 'docker.sock'),
  ].some((path) => statOf(path));
}
