// All that the page can reach. It runs sandboxed, so it can import nothing but Electron's renderer modules.
import { contextBridge, ipcRenderer, webUtils, type IpcRendererEvent } from 'electron';
import type { Method, ReplyOf, RequestOf } from '../app/manager/api';
import type { Bridge } from '../app/manager/bridge';
import { EVENT_CHANNEL, type Channels } from './channels';

const invoke = <C extends keyof Channels>(channel: C, ...args: Parameters<Channels[C]>) =>
  ipcRenderer.invoke(channel, ...args) as ReturnType<Channels[C]>;

const bridge: Bridge = {
  call: <M extends Method>(method: M, request: RequestOf<M>) =>
    invoke('call', method, request) as Promise<ReplyOf<M>>,
  subscribe(listener) {
    // The IPC event is not passed on: it would expose all of ipcRenderer to the page.
    const relay = (_: IpcRendererEvent, event: Parameters<typeof listener>[0]) => listener(event);
    ipcRenderer.on(EVENT_CHANNEL, relay);
    void invoke('listening');
    return () => {
      ipcRenderer.off(EVENT_CHANNEL, relay);
    };
  },
  desktop: {
    pickFolder: () => invoke('pickFolder'),
    pickPack: (kind) => invoke('pickPack', kind),
    // Electron before 29 has no webUtils, and puts the path on the file.
    pathOf: (dropped) => webUtils?.getPathForFile(dropped) ?? (dropped as File & { path: string }).path,
    showFile: (path) => invoke('showFile', path),
    savePatch: (request) => invoke('savePatch', request),
    hasFeed: () => invoke('hasFeed'),
    checkForUpdates: () => invoke('checkForUpdates'),
  },
};

contextBridge.exposeInMainWorld('feishuPatch', bridge);
