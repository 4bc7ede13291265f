// The desktop app's entry: connects the manager to the window and the menu, and decides when to quit.
import { rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog, Menu, nativeTheme } from 'electron';
import { tryReadJson } from '../app/common/read';
import { resolveLanguage } from '../app/common/text';
import { APP_VERSION } from '../app/common/version';
import type { Language } from '../app/manager/api';
import { appDataDir } from '../app/manager/stores/app-data';
import { PREFERENCES } from '../app/manager/stores/formats';
import { deleteOldLoginItem, OLD_LOGIN_FLAG } from '../app/schedule/old-login-item';
import { withEarlyScan } from './early-scan';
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

/** Read here, and not through the manager, because the window opens before that is loaded. */
const readPreferences = () => PREFERENCES.parse(tryReadJson(join(appDataDir(), PREFERENCES.file)) ?? {});

async function start(): Promise<void> {
  await app.whenReady();
  let language: Language = 'en';
  const t: Translate = (words) => words[language];
  const appWindow = new AppWindow(jsonStore(userDataFile('placement.json'), Placement), t);
  let menuLanguage: Language | undefined;

  function applyPreferences(): void {
    const preferences = readPreferences();
    nativeTheme.themeSource = preferences.theme;
    language = resolveLanguage(preferences.language, app.getLocale());
  }

  function updateMenu(): void {
    if (menuLanguage === language) return;
    menuLanguage = language;
    const template = applicationMenu(
      t,
      process.platform,
      (command) => appWindow.command(command),
      updates && (() => void updates.check()),
    );
    Menu.setApplicationMenu(Menu.buildFromTemplate(template));
    app.setAboutPanelOptions({ applicationName: t(WORDS.app), applicationVersion: APP_VERSION });
  }

  if (process.argv.includes(OLD_LOGIN_FLAG) && !readPreferences().keepWatch) {
    // Nobody asked for a window. It would open only to say that "Keep watch" is gone.
    await deleteKeepWatchFiles();
    return app.quit();
  }

  // The window comes first, so that the page's process starts while the manager loads. The load does not yield to
  // the event loop, so no call from the page can come before its handler.
  applyPreferences();
  const scriptSent = servePage(root);
  appWindow.show();
  const { createJoinedManager, dispatch, METHODS } = await (await import('../app/index')).loadDesktopParts();
  // The manager hands its files to a plain Node, which cannot read inside the package's archive.
  const manager = createJoinedManager({ root: root.replace(/app\.asar$/, 'app.asar.unpacked'), keychain });
  const updates = hasFeed() ? new Updates(t, () => manager.idle()) : undefined;
  registerIpcHandlers({
    dispatch,
    METHODS,
    manager: withEarlyScan(manager, scriptSent),
    appWindow,
    t,
    updates,
  });
  updateMenu();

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

  const reopen = () => {
    if (quit === 'now') return;
    quit = 'no';
    appWindow.show();
  };
  app.on('second-instance', reopen);
  app.on('activate', reopen);
  manager.subscribe((event) => {
    appWindow.send(event);
    // A change that names no bot may be one of the preferences.
    if (event.type === 'changed' && !event.bots) {
      applyPreferences();
      updateMenu();
    }
    if (event.type === 'erased') app.once('quit', deleteUserData);
  });
  manager.watch();
  await deleteKeepWatchFiles();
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
