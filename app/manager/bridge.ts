// What the renderer gets from whatever hosts it: Electron's preload, or the loopback server. Types only.
import type { ManagerEvent, Method, ReplyOf, RequestOf } from './api';

/** A command from the native menu. */
export interface WindowCommand {
  type: 'command';
  command: 'rescan' | 'add-folder' | 'import-pack' | 'settings';
}

/** What only the desktop app can do. */
export interface Desktop {
  /** Each resolves to null if the user cancels. */
  pickFolder(): Promise<string | null>;
  pickPack(kind: 'zip' | 'folder'): Promise<string | null>;
  pathOf(dropped: File): string;
  /** Shows a file or a folder that the manager has named. */
  showFile(path: string): Promise<void>;
  /** Asks where to, and saves the install's diff. False if the user cancels. */
  savePatch(request: RequestOf<'preview'>): Promise<boolean>;
  /** Whether this build knows where to look for updates. */
  hasFeed(): Promise<boolean>;
  /** Goes on in the system's own dialogs, and resolves when they are done. */
  checkForUpdates(): Promise<void>;
}

export interface Bridge {
  call<M extends Method>(method: M, request: RequestOf<M>): Promise<ReplyOf<M>>;
  subscribe(listener: (event: ManagerEvent | WindowCommand) => void): () => void;
  /** Null in a browser. */
  desktop: Desktop | null;
}

declare global {
  interface Window {
    /** Set by Electron's preload. In a browser the renderer makes its own bridge over HTTP. */
    feishuPatch?: Bridge;
  }
}
