// The one API that the window and the CLI both call. Types only, so that the renderer can import it.
// Every value survives JSON. Times are milliseconds since the epoch.
import type { CardSettings } from '../../patches/card/contract/settings';
import type { BackupKind } from '../engine/backups';
import type { BundleStatus, PatchOrigin } from '../engine/classify';
import type { SearchSource } from '../openclaw/state-dirs';

export type { BundleStatus, CardSettings, PatchOrigin, SearchSource };
export type Language = 'en' | 'zh';
export type Text = Record<Language, string>;

/** The one thing to do next. The window makes it a button, the CLI a command. */
export type Action =
  | 'install'
  | 'update'
  | 'repair'
  | 'restart'
  | 'adopt'
  | 'rollback'
  | 'backups'
  | 'rescan'
  | 'retry'
  | 'consent'
  | 'add-folder'
  | 'show-folder'
  | 'copy-command'
  | 'copy-report'
  | 'none';

export interface Advice {
  code: string;
  what: Text;
  next: Text;
  action: Action;
  /** For `copy-command`: what to run, quoted for the host's shell. */
  command?: string;
}

/** An expected failure. */
export interface Problem extends Advice {
  /** Whether the plugin's file differs from what it was before the call. */
  changed: boolean;
  /** For `copy-report`: technical detail with no secrets. */
  report?: string;
}

export type Result<T> = { ok: true; value: T } | { ok: false; problem: Problem };

/**
 * - `live`: the gateway runs the patch that is on disk.
 * - `restart-needed`: it runs other code than what is on disk, after an install or a rollback.
 * - `running`: it runs, and there is no patch of ours to give proof of life.
 */
export type GatewayState = 'live' | 'restart-needed' | 'running' | 'not-running';

/** One copy of the plugin. */
export interface Install {
  /** Stable for as long as the bundle keeps its path. */
  id: string;
  /** Null for a copy that belongs to no state dir that we know. */
  stateDir: string | null;
  /** `default`, a profile's name, or the folder's name. */
  profile: string;
  agents: string[];
  pluginRoot: string;
  bundle: string;
  version: string;
  sha256: string;
  /** The hashes that this version is pinned to, if it is. */
  expected: { pristine: string; patched: string } | null;
  status: BundleStatus;
  patch: PatchOrigin | null;
  /** Who vouches for our patch on this build. Null: it needs the compatibility check first. */
  support: 'tested' | 'checked-here' | null;
  /** The pristine bytes are those of a published release. */
  published: boolean;
  /** Imported packs that have a patch for this build. */
  packs: { id: string; name: string }[];
  /** Null where several copies could be the one that OpenClaw loads. */
  active: boolean | null;
  inactiveReason: 'retired' | 'shadowed' | null;
  /** It was patched, is no longer, and the user did not roll it back. */
  lost: boolean;
  /** No patch was ever installed here by this tool. */
  firstInstall: boolean;
  gateway: GatewayState;
  /** The last turn that the running patch handled. */
  lastTurn: { at: number; calls: number } | null;
  writable: boolean;
  /** Another process holds the install lock. */
  locked: boolean;
  canRollBack: boolean;
  practice: boolean;
  /** The primary action for this state. */
  next: Action;
}

export interface Scan {
  installs: Install[];
  searched: {
    path: string;
    source: SearchSource;
    outcome: 'found' | 'no-plugin' | 'missing' | 'unreadable';
  }[];
  /** Other Feishu plugins, which cannot be patched. */
  lookAlikes: { packageName: string; version: string; path: string; why: Text }[];
  /** What went wrong on the way, such as a broken config. None of it hides an install. */
  warnings: Advice[];
}

export interface Preview {
  /** A unified diff from the bundle as it is to what `install` would write. Empty if that is nothing. */
  diff: string;
  before: string;
  after: string;
  added: number;
  removed: number;
}

export interface Backup {
  name: string;
  at: number;
  size: number;
  sha256: string;
  kind: BackupKind;
  version: string | null;
}

export interface RestartOutcome {
  /** `manual`: we cannot restart this gateway; `advice` says how to. */
  result: 'healthy' | 'manual' | 'not-running';
  advice?: Advice;
}

export interface WriteOutcome {
  changed: boolean;
  dryRun: boolean;
  before: string;
  /** In a dry run, the hash that would be written. */
  after: string;
  /** The name of the backup that holds `before`. Restoring it undoes this write. */
  backup: string | null;
  pruned: string[];
  restart: RestartOutcome | null;
  install: Install;
}

export interface Activity {
  at: number;
  action:
    'install' | 'update' | 'rollback' | 'restore' | 'repair' | 'adopt' | 'restart' | 'settings' | 'skill';
  bundle: string | null;
  before: string | null;
  after: string | null;
  /** `done`, or the code of the problem. */
  outcome: string;
}

export interface Finding extends Advice {
  severity: 'error' | 'warning';
}

export interface Diagnosis {
  findings: Finding[];
  /** Safe to paste: holds no secret. */
  report: string;
}

export interface Adoption {
  /** False if the build was already supported. */
  changed: boolean;
  identity: 'release' | 'differs' | 'not-compared';
  report: string;
  install: Install;
}

export interface Pack {
  id: string;
  name: string;
  /** The folder or zip that it came from. */
  origin: string;
  versions: string[];
  importedAt: number | null;
}

export interface Removal {
  changed: boolean;
  /** The ids of installs whose gateway still runs the patch. */
  restartNeeded: string[];
  /** Backups that were left, since they may be the only copy of someone's own edits. */
  kept: string[];
}

export interface Preferences {
  language: Language | 'system';
  theme: 'system' | 'light' | 'dark';
  keepWatch: boolean;
  /** Read-only here: see `addFolder` and `forgetFolder`. */
  folders: string[];
}

export type Step =
  | ('check' | 'backup' | 'patch' | 'verify' | 'restart' | 'health' | 'undo')
  | ('identify' | 'seam' | 'rehearse' | 'pin' | 'download');

export type ManagerEvent =
  /** A step began, which also means that the one before it went well. */
  | { type: 'step'; id: string | null; step: Step }
  /** Something on disk changed: scan again. */
  | { type: 'changed' };

export interface Target {
  id: string;
}

export interface WriteRequest extends Target {
  /** The hash that the user was shown. If the bundle has another by now, nothing is written. */
  seen: string;
  dryRun?: boolean;
  restart?: boolean;
}

type Call<Request, Reply> = (request: Request) => Promise<Result<Reply>>;
type Nothing = Record<string, never>;

/** No call rejects, and none takes a path to write to: installs are named by the ids of the last scan. */
export interface ManagerApi {
  scan: Call<Nothing, Scan>;
  preview: Call<Target & { packId?: string }, Preview>;
  /** Also updates an earlier patch. With `restart`, a channel that turns unhealthy is rolled back (`rolled-back`). */
  install: Call<WriteRequest & { packId?: string }, WriteOutcome>;
  /** Restores the original, or the named backup. */
  rollback: Call<WriteRequest & { backup?: string }, WriteOutcome>;
  /** If the channel does not survive a patch that it loads for the first time, that is rolled back (`rolled-back`). */
  restart: Call<Target, RestartOutcome>;
  backups: Call<Target, Backup[]>;
  /** Newest first. */
  activity: Call<Target, Activity[]>;
  doctor: Call<Target, Diagnosis>;
  /** The compatibility check. Fails with `consent-needed` for a build not confirmed as a published release. */
  adopt: Call<Target & { consent?: boolean }, Adoption>;
  /**
   * Puts back a patch that an update removed: checks the build if need be, installs, and restarts if asked.
   * `unattended` keeps to published releases, and gives each one try.
   */
  repair: Call<Target & { restart?: boolean; consent?: boolean; unattended?: boolean }, WriteOutcome>;
  /** Without `consent` it only reads and verifies the pack, so that the user can be shown what it is. */
  importPack: Call<({ path: string } | { name: string; zipBase64: string }) & { consent?: boolean }, Pack>;
  packs: Call<Nothing, Pack[]>;
  /** Saves the given keys, if any, and returns them all. */
  settings: Call<Target & { set?: Partial<CardSettings> }, CardSettings>;
  preferences: Call<{ set?: Partial<Omit<Preferences, 'folders'>> }, Preferences>;
  /** Remembers a place to search: any folder at, above or below an install, as typed or pasted. */
  addFolder: Call<{ path: string }, Scan>;
  forgetFolder: Call<{ path: string }, Scan>;
  /** Fetches a real plugin with npm into a scratch folder. */
  startPractice: Call<Nothing, Scan>;
  endPractice: Call<Nothing, Scan>;
  /** Adds or removes the skill. Without `present`, only says whether it is there. */
  skill: Call<Target & { present?: boolean }, { changed: boolean; present: boolean; path: string }>;
  /** Rolls back and deletes all that we added: for one install's state dir, or with no id for all and the app's data. */
  remove: Call<Partial<Target>, Removal>;
}

export type Method = keyof ManagerApi;
export type RequestOf<M extends Method> = Parameters<ManagerApi[M]>[0];
export type ReplyOf<M extends Method> = Awaited<ReturnType<ManagerApi[M]>>;

export interface Manager extends ManagerApi {
  /** Returns the function that ends the subscription. */
  subscribe(listener: (event: ManagerEvent) => void): () => void;
  /** Watches the files of the installs found, and emits `changed`, until the returned function is called. */
  watch(): () => void;
  /** Resolves once no write is under way. */
  idle(): Promise<void>;
}
