import { join } from 'node:path';
import { BrowserWindow, Menu, nativeTheme, screen, type IpcMainInvokeEvent } from 'electron';
import type { ManagerEvent } from '../app/manager/api';
import type { WindowCommand } from '../app/manager/bridge';
import { EVENT_CHANNEL } from './channels';
import { contextMenu } from './menu';
import { fitToScreen, MIN_SIZE, type Placement } from './placement';
import { PAGE_URL, PARTITION } from './session';
import type { JsonStore } from './json-store';
import { WORDS, type Translate } from './words';

/** The app's one window. */
export class AppWindow {
  #window: BrowserWindow | null = null;
  /** Commands that wait for the page to subscribe. Null once it has. */
  #pendingCommands: WindowCommand[] | null = [];

  constructor(
    private readonly placement: JsonStore<Placement>,
    private readonly t: Translate,
  ) {}

  show(): void {
    if (!this.#window) return this.#open();
    if (this.#window.isMinimized()) this.#window.restore();
    this.#window.show();
  }

  /** Shows the window and has it carry out the command. */
  command(command: WindowCommand): void {
    this.show();
    if (this.#pendingCommands) this.#pendingCommands.push(command);
    else this.send(command);
  }

  send(event: ManagerEvent | WindowCommand): void {
    this.#window?.webContents.send(EVENT_CHANNEL, event);
  }

  flushCommands(): void {
    this.#pendingCommands?.forEach((command) => this.send(command));
    this.#pendingCommands = null;
  }

  /** The window, if the message comes from our page in its top frame. Throws otherwise. */
  requireSender({ senderFrame }: IpcMainInvokeEvent): BrowserWindow {
    const window = this.#window;
    if (window && senderFrame === window.webContents.mainFrame && senderFrame.url.startsWith(PAGE_URL)) {
      return window;
    }
    throw new Error('Only the app’s own window may ask this');
  }

  #open(): void {
    const saved = this.placement.read();
    const { workArea } = saved ? screen.getDisplayMatching(saved) : screen.getPrimaryDisplay();
    const window = new BrowserWindow({
      ...fitToScreen(saved, workArea),
      minWidth: MIN_SIZE.width,
      minHeight: MIN_SIZE.height,
      title: this.t(WORDS.app),
      icon: join(__dirname, 'window.png'),
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181c' : '#f5f6f8',
      webPreferences: {
        preload: join(__dirname, 'preload.cjs'),
        partition: PARTITION,
        contextIsolation: true,
        sandbox: true,
        nodeIntegration: false,
        spellcheck: false,
      },
    });
    this.#window = window;
    this.#pendingCommands = [];
    if (saved?.maximized) window.maximize();

    window.on('close', () => {
      this.placement.write({ ...window.getNormalBounds(), maximized: window.isMaximized() });
      this.#window = null;
    });
    window.webContents.on('context-menu', (_, { isEditable, selectionText }) => {
      if (isEditable || selectionText) Menu.buildFromTemplate(contextMenu(this.t, isEditable)).popup();
    });
    window.webContents.on('render-process-gone', () => {
      // A page that crashed before it subscribed would only crash again.
      if (this.#pendingCommands || this.#window !== window) return;
      this.#pendingCommands = [];
      setImmediate(() => {
        if (!window.isDestroyed()) window.reload();
      });
    });
    // Closing the window while it loads rejects this, which is not an error.
    window.loadURL(PAGE_URL).catch(() => {});
  }
}
