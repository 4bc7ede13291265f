// Handles the page's IPC calls. The page is not trusted: the sender is checked, every argument is parsed, and none is a path to write.
import { writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve, sep } from 'node:path';
import { dialog, ipcMain, shell, type BrowserWindow, type OpenDialogOptions } from 'electron';
import * as v from 'valibot';
import { isFolder } from '../app/common/read';
import type * as DesktopParts from '../app/desktop-parts';
import type { Manager, Scan } from '../app/manager/api';
import { appDataDir } from '../app/manager/stores/app-data';
import type { Channels } from './channels';
import type { Updates } from './updates';
import type { AppWindow } from './window';
import { WORDS, type Translate } from './words';

type Handlers = {
  [C in keyof Channels]: (
    window: BrowserWindow,
    ...args: unknown[]
  ) => ReturnType<Channels[C]> | Awaited<ReturnType<Channels[C]>>;
};

const PackKind = v.picklist(['zip', 'folder']);

async function pick(window: BrowserWindow, options: OpenDialogOptions): Promise<string | null> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, options);
  return canceled ? null : (filePaths[0] ?? null);
}

/** The files and folders on this computer that a scan mentions. */
function localPathsIn({ warnings, ...scan }: Scan): string[] {
  const bots = scan.bots.filter(({ machineId }) => !machineId);
  const installs = scan.installs.filter(({ botId }) => bots.some(({ id }) => id === botId));
  const botAdvice = bots.flatMap(({ situation, operation }) => [
    ...situation.findings,
    operation?.outcome?.problem,
  ]);
  return [
    ...bots.map(({ stateDir }) => stateDir),
    ...installs.map(({ pluginRoot }) => pluginRoot),
    ...[...warnings, ...botAdvice].map((advice) => advice?.subject.file),
    appDataDir(),
  ].flatMap((path) => path ?? []);
}

export interface IpcOptions extends Pick<typeof DesktopParts, 'dispatch' | 'METHODS'> {
  manager: Manager;
  appWindow: AppWindow;
  t: Translate;
  /** Absent in a build that has no feed. */
  updates?: Updates;
}

export function registerIpcHandlers(options: IpcOptions): void {
  const { dispatch, METHODS, manager, appWindow, t, updates } = options;
  const handlers: Handlers = {
    call: (_, method, request) => dispatch(manager, method, request),

    hasFeed: () => updates !== undefined,
    checkForUpdates: () => updates?.check(),

    listening: () => appWindow.flushCommands(),

    // OpenClaw's own folder is a hidden one, which Linux's picker shows only by opening in it.
    pickFolder: (window) =>
      pick(window, {
        title: t(WORDS.pickFolder),
        defaultPath: [join(homedir(), '.openclaw')].find(isFolder) ?? homedir(),
        properties: ['openDirectory', 'showHiddenFiles'],
      }),

    pickPack: (window, kind) =>
      pick(window, {
        title: t(WORDS.pickPack),
        ...(v.parse(PackKind, kind) === 'zip'
          ? { properties: ['openFile'], filters: [{ name: 'Zip', extensions: ['zip'] }] }
          : { properties: ['openDirectory'] }),
      }),

    async showFile(_, raw) {
      const path = resolve(v.parse(v.string(), raw));
      const scan = await manager.scan({ bots: [] });
      const isWithin = (known: string) => path === known || path.startsWith(known + sep);
      if (scan.ok && localPathsIn(scan.value).some(isWithin)) shell.showItemInFolder(path);
    },

    async savePatch(window, raw) {
      const request = v.parse(METHODS.preview.request, raw);
      try {
        const preview = await manager.preview(request);
        if (!preview.ok) throw new Error(t(preview.problem.what));
        const { canceled, filePath } = await dialog.showSaveDialog(window, {
          title: t(WORDS.savePatch),
          defaultPath: 'feishu-card.patch',
          filters: [{ name: 'Patch', extensions: ['patch'] }],
        });
        if (canceled || !filePath) return false;
        await writeFile(filePath, preview.value.heading + preview.value.diff);
        return true;
      } catch (error) {
        const detail = (error as Error).message;
        await dialog.showMessageBox(window, { type: 'error', message: t(WORDS.saveFailed), detail });
        return false;
      }
    },
  };

  for (const [channel, handler] of Object.entries(handlers)) {
    ipcMain.handle(channel, (event, ...args: unknown[]) => handler(appWindow.requireSender(event), ...args));
  }
}
