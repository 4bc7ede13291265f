// "Keep watch" as the user sees it: the login item, the tray icon and the notification.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { app, dialog, Menu, Notification, Tray } from 'electron';
import type { Install, Manager } from '../app/manager/api';
import { setLoginItem } from './login-item';
import { startLookout, type Announced, type Outlook } from './lookout';
import type { Stored } from './stored';
import type { AppWindow } from './window';
import type { ShellText } from './words';

export class KeepWatch {
  #running: { tray: Tray; stop: () => void } | null = null;
  #lost: Install[] = [];
  /** By install. A notification that is garbage-collected no longer reports its click. */
  readonly #notifications = new Map<string, Notification>();

  constructor(
    private readonly manager: Manager,
    private readonly appWindow: AppWindow,
    private readonly announced: Stored<Announced>,
    private readonly words: () => ShellText,
  ) {}

  get isOn(): boolean {
    return this.#running !== null;
  }

  async set(on: boolean): Promise<void> {
    const changes = on !== this.isOn;
    if (changes && on) this.#start();
    if (changes && !on) this.#stop();
    this.#drawTray();
    // Also at each launch with it on, since the app may have moved.
    if (changes) await this.startAtLogin(on);
  }

  async startAtLogin(enabled: boolean): Promise<void> {
    try {
      await setLoginItem(enabled, {
        platform: process.platform,
        home: homedir(),
        env: process.env,
        // An AppImage runs from a mount that is gone by the next login.
        command: app.isPackaged
          ? [process.env.APPIMAGE ?? process.execPath]
          : [process.execPath, app.getAppPath()],
        setLoginItemSettings: (settings) => app.setLoginItemSettings(settings),
      });
    } catch (error) {
      void dialog.showMessageBox({
        type: 'error',
        message: this.words().loginItemFailed,
        detail: String(error),
      });
    }
  }

  #start(): void {
    const tray = new Tray(join(__dirname, process.platform === 'darwin' ? 'trayTemplate.png' : 'tray.png'));
    if (process.platform !== 'darwin') tray.on('click', () => this.appWindow.show());
    const stop = startLookout({
      manager: this.manager,
      announced: this.announced,
      announce: (install, outlook) => this.#notify(install, outlook),
      report: (lost) => {
        this.#lost = lost;
        this.#drawTray();
      },
    });
    this.#running = { tray, stop };
  }

  #stop(): void {
    this.#running?.stop();
    this.#running?.tray.destroy();
    this.#running = null;
    this.#lost = [];
  }

  #drawTray(): void {
    const words = this.words();
    const show = () => this.appWindow.show();
    this.#running?.tray.setToolTip(this.#lost.length > 0 ? words.lost : words.app);
    this.#running?.tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: words.open, click: show },
        ...this.#lost.map(({ profile }) => ({ label: words.lostEntry(profile), click: show })),
        { type: 'separator' },
        { label: words.quit, role: 'quit' },
      ]),
    );
  }

  #notify({ id, profile }: Install, outlook: Outlook): void {
    const isRepairable = outlook === 'repairable';
    if (!Notification.isSupported()) return this.appWindow.show();
    const words = this.words();
    // Some Linux desktops read markup in a notification's body, and the profile is a folder's name.
    const name = profile.replace(/[<>&]/g, ' ');
    const notification = new Notification({
      title: words.lost,
      body: isRepairable ? words.lostRepairable(name) : words.lostUnchecked(name),
      timeoutType: 'never',
    });
    notification.on('click', () =>
      isRepairable
        ? this.appWindow.command({ type: 'command', command: 'repair', id })
        : this.appWindow.show(),
    );
    // macOS shows none from an unsigned app.
    notification.on('failed', () => this.appWindow.show());
    this.#notifications.get(id)?.close();
    this.#notifications.set(id, notification);
    notification.show();
  }
}
