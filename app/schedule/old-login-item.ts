// "Keep watch", a feature of earlier releases, started the desktop app at login. This deletes its login item.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { configHome, currentPlatform, userHome } from '../openclaw/platform';
import { agentFile } from './launchd';
import { tryCommand } from './scheduler';

const NAME = 'app.feishu-patch-manager';
/** The entry itself, and its on/off switch in Windows' list of startup apps. */
const REGISTRY_KEYS = ['Run', 'Explorer\\StartupApproved\\Run'].map(
  (key) => `HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\${key}`,
);

/** The login item starts the app with this flag. */
export const OLD_LOGIN_FLAG = '--hidden';

/** Does nothing if there is none. */
export async function deleteOldLoginItem(platform = currentPlatform()): Promise<void> {
  if (platform.os === 'win32') {
    for (const key of REGISTRY_KEYS) await tryCommand(platform, ['reg', 'delete', key, '/v', NAME, '/f']);
  } else if (platform.os === 'darwin') {
    // Not unloaded with launchctl, which would end the app that it started.
    await fs.rm(agentFile(userHome(platform), NAME), { force: true });
  } else {
    await fs.rm(join(configHome(platform), 'autostart', `${NAME}.desktop`), { force: true });
  }
}
