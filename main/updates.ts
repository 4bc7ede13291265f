// "Check for updates". Nothing here runs, or uses the network, until the user asks.
import { join } from 'node:path';
import { app, BrowserWindow, dialog, shell, type MessageBoxOptions } from 'electron';
import type { AppUpdater } from 'electron-updater';
import { digText, errorCode, errorMessage, isFile, tryReadJson } from '../app/common/read';
import { UPDATE_WORDS as WORDS, type Translate } from './words';

/** electron-builder writes the feed's address into a build that is given one. The names are electron-updater's. */
export const hasFeed = (): boolean =>
  isFile(
    app.isPackaged
      ? join(process.resourcesPath, 'app-update.yml')
      : join(app.getAppPath(), 'dev-app-update.yml'),
  );

/** A deb would need root, a tar.gz has no installer, and macOS replaces only a signed app. */
const replacesItself = () => process.platform === 'win32' || Boolean(process.env.APPIMAGE);

const downloadPage = () => digText(tryReadJson(join(app.getAppPath(), 'package.json')), 'downloadPage');

function showProgress(fraction: number): void {
  for (const window of BrowserWindow.getAllWindows()) window.setProgressBar(fraction);
}

async function loadUpdater(): Promise<AppUpdater> {
  const { autoUpdater } = (await import('electron-updater')).default;
  autoUpdater.autoDownload = false;
  autoUpdater.autoInstallOnAppQuit = false;
  autoUpdater.disableDifferentialDownload = true;
  autoUpdater.disableWebInstaller = true;
  // Otherwise only a build that can replace itself may check.
  autoUpdater.forceDevUpdateConfig = true;
  // Replaces an id that would identify this computer across checks.
  autoUpdater.requestHeaders = { 'x-user-staging-id': 'none' };
  autoUpdater.logger = null;
  return autoUpdater.on('download-progress', ({ percent }) => showProgress(percent / 100));
}

/** Resolves to whether the first button was chosen. */
async function showDialog(options: MessageBoxOptions): Promise<boolean> {
  const [window] = BrowserWindow.getAllWindows();
  const { response } = await (window
    ? dialog.showMessageBox(window, options)
    : dialog.showMessageBox(options));
  return response === 0;
}

export class Updates {
  #updater?: Promise<AppUpdater>;
  #pendingCheck?: Promise<void>;

  constructor(
    private readonly t: Translate,
    /** Resolves once no write is under way. */
    private readonly idle: () => Promise<void>,
  ) {}

  /** Shows the result in a dialog, and never rejects. */
  check(): Promise<void> {
    this.#pendingCheck ??= this.#check()
      .catch((error: unknown) => this.#showError(error))
      .finally(() => (this.#pendingCheck = undefined));
    return this.#pendingCheck;
  }

  async #check(): Promise<void> {
    const { t } = this;
    this.#updater ??= loadUpdater();
    const updater = await this.#updater;
    const found = await updater.checkForUpdates();
    if (!found?.isUpdateAvailable) {
      await showDialog({ message: t(WORDS.newest(app.getVersion())), buttons: [t(WORDS.ok)] });
      return;
    }

    const offer = (detail: string, yes: string) =>
      showDialog({
        message: t(WORDS.available(found.updateInfo.version)),
        detail,
        buttons: [yes, t(WORDS.notNow)],
        cancelId: 1,
      });
    if (!replacesItself()) {
      const page = downloadPage();
      if ((await offer(t(WORDS.byHand), page ? t(WORDS.openPage) : t(WORDS.ok))) && page)
        await shell.openExternal(page);
    } else if (await offer(t(WORDS.inPlace), t(WORDS.update))) {
      await updater.downloadUpdate().finally(() => showProgress(-1));
      await this.idle();
      this.#install(updater);
    }
  }

  #install(updater: AppUpdater): void {
    // The new version starts before this one has ended.
    app.releaseSingleInstanceLock();
    updater.once('error', (error) => {
      app.requestSingleInstanceLock();
      void this.#showError(error, this.t(WORDS.notInstalled));
    });
    updater.quitAndInstall(true, true);
  }

  async #showError(error: unknown, message?: string): Promise<void> {
    const { t } = this;
    message ??= errorCode(error) === 'ERR_CHECKSUM_MISMATCH' ? t(WORDS.damaged) : t(WORDS.unreachable);
    await showDialog({
      type: 'error',
      message,
      detail: errorMessage(error).split('\n', 1).join(),
      buttons: [t(WORDS.ok)],
    });
  }
}
