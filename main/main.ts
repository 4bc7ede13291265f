// The desktop app's entry: joins the manager to the window, the menu and the tray, and decides when to quit.
import { rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog, Menu, nativeTheme } from 'electron';
import { APP_VERSION } from '../app/common/version';
import { appDataDir } from '../app/manager';
import { createJoinedManager } from '../app/remote';
import { answerPage } from './ipc';
import { KeepWatch } from './keep-watch';
import { keychain } from './keychain';
import { APP_ID, HIDDEN_FLAG } from './login-item';
import { Announced } from './lookout';
import { applicationMenu } from './menu';
import { Placement } from './placement';
import { confinePages, servePage } from './session';
import { stored } from './stored';
import { hasFeed, Updates } from './updates';
import { AppWindow } from './window';
import { wordsFor, type ShellText } from './words';

const root = join(__dirname, '..', '..');
/** Left to itself Electron makes a new one at each launch, and Windows then cannot deliver a notification's click. */
const TOAST_ACTIVATOR = '{797E8539-F835-4631-870F-7FCDC31CB257}';
const DEFAULTS = { language: 'system', theme: 'system', keepWatch: false } as const;

/** The manager leaves the window's folder alone, since it is in use until we quit. */
function eraseOwnData(): void {
  try {
    rmSync(app.getPath('userData'), { recursive: true, force: true });
    rmdirSync(appDataDir());
  } catch {
    // Windows keeps files that are open, and the user may have saved a setting since.
  }
}

async function start(): Promise<void> {
  // The manager hands its files to a plain Node, which cannot read inside the package's archive.
  const manager = createJoinedManager({ root: root.replace(/app\.asar$/, 'app.asar.unpacked'), keychain });
  const ownFile = (name: string) => join(app.getPath('userData'), name);
  let current: ShellText | undefined;
  const words = () => current ?? wordsFor('system', app.getLocale());
  const appWindow = new AppWindow(stored(ownFile('placement.json'), Placement), words);
  const keepWatch = new KeepWatch(manager, appWindow, stored(ownFile('announced.json'), Announced), words);
  const updates = hasFeed() ? new Updates(words, () => manager.idle()) : undefined;

  async function applyPreferences(): Promise<void> {
    const preferences = await manager.preferences({});
    const { language, theme, keepWatch: watching } = preferences.ok ? preferences.value : DEFAULTS;
    nativeTheme.themeSource = theme;
    const next = wordsFor(language, app.getLocale());
    if (next !== current) {
      current = next;
      const template = applicationMenu(
        next,
        process.platform,
        (command) => appWindow.command(command),
        updates && (() => void updates.check()),
      );
      Menu.setApplicationMenu(Menu.buildFromTemplate(template));
      app.setAboutPanelOptions({ applicationName: next.app, applicationVersion: APP_VERSION });
    }
    await keepWatch.set(watching);
  }

  // Quitting waits for a write under way. Opening the app again meanwhile calls it off.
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
  app.on('window-all-closed', () => {
    if (!keepWatch.isOn) app.quit();
  });

  await app.whenReady();
  const reopen = () => {
    if (quit === 'now') return;
    quit = 'no';
    appWindow.show();
  };
  app.on('second-instance', (_, argv) => argv.includes(HIDDEN_FLAG) || reopen());
  servePage(root);
  answerPage({
    manager,
    appWindow,
    words,
    updates,
    applyPreferences,
    removedEverything: () => app.once('quit', eraseOwnData),
  });
  manager.subscribe((event) => appWindow.send(event));
  await applyPreferences();

  if (!process.argv.includes(HIDDEN_FLAG)) appWindow.show();
  else if (!keepWatch.isOn) {
    // "Keep watch" was switched off from the command line, which cannot reach the login item.
    await keepWatch.startAtLogin(false);
    return app.quit();
  }
  app.on('activate', reopen);
  manager.watch();
}

app.setPath('userData', join(appDataDir(), 'window'));
if (app.requestSingleInstanceLock()) {
  if (process.platform === 'win32') {
    app.setAppUserModelId(APP_ID);
    app.setToastActivatorCLSID(TOAST_ACTIVATOR);
  }
  // Spares Electron building a default menu that ours would replace.
  Menu.setApplicationMenu(null);
  confinePages();
  start().catch((error: unknown) => {
    dialog.showErrorBox(app.name, String(error));
    app.exit(1);
  });
} else {
  app.quit();
}
