import { join } from 'node:path';
import { containerOf } from '../../openclaw/place';
import { configHome, currentPlatform, userHome, type Platform } from '../../openclaw/platform';

const NAME = 'feishu-patch-manager';

/** Within our folder on a container's mount, where it outlasts the container. */
export const CONTAINER_DATA = 'data';

/** Where the OS keeps an app's own data. The window and the CLI share it. */
export function appDataDir(platform: Platform = currentPlatform()): string {
  const { os, env } = platform;
  const home = userHome(platform);
  const onMount = containerOf(env)?.folder;
  if (onMount) return join(onMount, CONTAINER_DATA);
  if (os === 'win32') return join(env.APPDATA || join(home, 'AppData', 'Roaming'), NAME);
  if (os === 'darwin') return join(home, 'Library', 'Application Support', NAME);
  return join(configHome(platform), NAME);
}

/** The folders inside it. `standalone` has the records of plugin copies that belong to no state dir. */
export const APP_FOLDERS = { packs: 'packs', practice: 'practice', standalone: 'standalone' } as const;

/** Apart from those, since a job's folder must outlast its entry in the scheduler. */
export const KEEP_ON_FOLDER = 'keep-on';
export const keepOnFolder = (appData: string, botId: string): string => join(appData, KEEP_ON_FOLDER, botId);
