// What every use case is given.
import { loadShipped, type Catalog, type Shipped } from '../engine/catalog';
import type { ConnectionReading } from '../openclaw/connection';
import type { PairedSender } from '../openclaw/paired-senders';
import { currentPlatform, type Platform } from '../openclaw/platform';
import { currentActor } from './actor';
import type { Actor, ManagerEvent } from './api';
import { appDataDir } from './stores/app-data';
import { PINS } from './stores/formats';
import { readDeletedPackPatches, readPackPatches } from './stores/packs';
import { readStore } from './stores/store';

/** Narrows the search. Paths are as the user gave them. */
export interface Scope {
  stateDir?: string;
  /** A bundle, a plugin's folder, or any folder at, above or below a state dir. */
  target?: string;
  /** This very file, whatever it is called and wherever it lies. */
  bundle?: string;
}

export interface ManagerOptions extends Scope {
  /** The package's folder, which holds patches/ and dist/. */
  root: string;
  platform?: Platform;
  /** In whose name operations are recorded. By default, this account's command. */
  actor?: Actor;
}

/** What the doctor has learnt of one bot by starting programs. */
export interface Inspection {
  /** `pluginConfig` is the part of the config that the answer is about. */
  hooks?: { at: number; pluginConfig: string; rewritingPlugins: string[] };
  pairedSenders?: PairedSender[];
  running?: Promise<void>;
}

export interface Context {
  actor: Actor;
  root: string;
  platform: Platform;
  scope: Scope;
  appData: string;
  /** All the hashes known to the state dir whose data folder this is. */
  catalog(dataDir: string): Catalog;
  /** Which copies may be active, by the set of copies. Asking OpenClaw takes seconds. */
  activeRoots: Map<string, Promise<string[]>>;
  /** What OpenClaw has said of each bot's connection, by the bot's id. */
  connections: Map<string, { last?: ConnectionReading; asking?: Promise<void> }>;
  /** What the doctor has learnt of each bot's set-up, by the bot's id. */
  inspections: Map<string, Inspection>;
  emit(event: ManagerEvent): void;
}

export function createContext(options: ManagerOptions, emit: Context['emit'] = () => {}): Context {
  const { root, platform = currentPlatform(), actor = currentActor('command'), ...scope } = options;
  const appData = appDataDir(platform);
  let shipped: Shipped | undefined;
  return {
    root,
    platform,
    scope,
    actor,
    appData,
    catalog: (dataDir) => ({
      ...(shipped ??= loadShipped(root)),
      ...readStore(dataDir, PINS),
      packs: readPackPatches(appData),
      deletedPacks: readDeletedPackPatches(appData),
    }),
    activeRoots: new Map(),
    connections: new Map(),
    inspections: new Map(),
    emit,
  };
}
