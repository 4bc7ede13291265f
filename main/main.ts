// The desktop app's entry: connects the manager to the window and the menu, and decides when to quit.
import { rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog, Menu, nativeTheme } from 'electron';
import { resolveLanguage } from '../app/common/text';
import { APP_VERSION } from '../app/common/version';
import type { Language } from '../app/manager/api';
import { appDataDir } from '../app/manager/stores/app-data';
import { deleteOldLoginItem, OLD_LOGIN_FLAG } from '../app/schedule/old-login-item';
import { registerIpcHandlers } from './ipc';
import { keychain } from './keychain';
import { applicationMenu } from './menu';
import { Placement } from './placement';
import { restrictWebContents, servePage } from './session';
import { jsonStore } from './json-store';
import { hasFeed, Updates } from './updates';
import { AppWindow } from './window';
import { WORDS, type Translate } from './words';

const root = join(__dirname, '..', '..');
/** The `appId` of electron-builder.yml, by which Windows groups the window with its shortcut. */
const APP_ID = 'app.feishu-patch-manager';
const DEFAULTS = { language: 'system', theme: 'system' } as const;

const userDataFile = (name: string) => join(app.getPath('userData'), name);

/** Deletes what "Keep watch", a feature of earlier releases, left behind. A failure is retried at the next start. */
async function deleteKeepWatchFiles(): Promise<void> {
  try {
    await deleteOldLoginItem();
    rmSync(userDataFile('announced.json'), { force: true });
  } catch (error) {
    console.warn(error);
  }
}

/** The manager does not delete Electron's data folder, since it is in use until the app quits. */
function deleteUserData(): void {
  try {
    rmSync(app.getPath('userData'), { recursive: true, force: true });
    rmdirSync(appDataDir());
  } catch {
    // Windows keeps files that are open, and the user may have saved a setting since.
  }
}

async function start(): Promise<void> {
  const { createJoinedManager, dispatch, METHODS } = await (await import('../app/index')).loadDesktopParts();
  // The manager hands its files to a plain Node, which cannot read inside the package's archive.
  const manager = createJoinedManager({ root: root.replace(/app\.asar$/, 'app.asar.unpacked'), keychain });
  let language: Language | undefined;
  const t: Translate = (words) => words[language ?? 'en'];
  const appWindow = new AppWindow(jsonStore(userDataFile('placement.json'), Placement), t);
  const updates = hasFeed() ? new Updates(t, () => manager.idle()) : undefined;

  async function applyPreferences(): Promise<void> {
    const reply = await manager.preferences({});
    const preferences = reply.ok ? reply.value : DEFAULTS;
    nativeTheme.themeSource = preferences.theme;
    const chosen = resolveLanguage(preferences.language, app.getLocale());
    if (chosen !== language) {
      language = chosen;
      const template = applicationMenu(
        t,
        process.platform,
        (command) => appWindow.command(command),
        updates && (() => void updates.check()),
      );
      Menu.setApplicationMenu(Menu.buildFromTemplate(template));
      app.setAboutPanelOptions({ applicationName: t(WORDS.app), applicationVersion: APP_VERSION });
    }
  }

  // Quitting waits for running writes. Opening the app again meanwhile cancels the quit.
  let quit: 'no' | 'waiting' | 'now' = 'no';
  app.on('before-quit', (event) => {
    if (quit === 'now') return;
    event.preventDefault();
    quit = 'waiting';
    void manager.idle().then(() => {
      if (quit !== 'waiting') return;
      quit = 'now';
      // Electron ignores a quit that is asked for while it is still handling the last one.
      void manager.close().then(() => setImmediate(() => app.quit()));
    });
  });
  app.on('window-all-closed', () => app.quit());

  await app.whenReady();
  const reopen = () => {
    if (quit === 'now') return;
    quit = 'no';
    appWindow.show();
  };
  app.on('second-instance', reopen);
  servePage(root);
  registerIpcHandlers({ dispatch, METHODS, manager, appWindow, t, updates });
  manager.subscribe((event) => {
    appWindow.send(event);
    // A change that names no bot may be one of the preferences.
    if (event.type === 'changed' && !event.bots) void applyPreferences();
    if (event.type === 'erased') app.once('quit', deleteUserData);
  });
  await applyPreferences();

  await deleteKeepWatchFiles();
  if (process.argv.includes(OLD_LOGIN_FLAG)) {
    // Nobody asked for a window. It opens only to say that "Keep watch" is gone.
    const reply = await manager.preferences({});
    if (!reply.ok || !reply.value.keepWatch) return app.quit();
  }
  appWindow.show();
  app.on('activate', reopen);
  manager.watch();
}

app.setPath('userData', join(appDataDir(), 'window'));
if (app.requestSingleInstanceLock()) {
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  // Spares Electron building a default menu that ours would replace.
  Menu.setApplicationMenu(null);
  restrictWebContents();
  start().catch((error: unknown) => {
    dialog.showErrorBox(app.name, String(error));
    app.exit(1);
  });
} else {
  app.quit();
}
