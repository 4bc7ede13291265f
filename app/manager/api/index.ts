// The one API that the window and the CLI both call. Types only, so that the renderer can import it.
// Every value survives JSON. Times are milliseconds since the epoch.
import type { CardSettings } from '../../../patches/card/contract/settings';
import type { Language, Result } from './advice';
import type { AccountTarget, FeishuCosts, FeishuTest, Person } from './feishu-test';
import type { KeepOn, KeepOnRequest } from './keep-on';
import type {
  Activity,
  Adoption,
  InstallRequest,
  Operation,
  OperationStep,
  OperationCommand,
  Removal,
  RestartOutcome,
  Target,
  WriteOutcome,
  WriteRequest,
} from './operations';
import type { ServersApi } from './servers';
import type { Backup, Diagnosis, Preview, Scan } from './status';
import type { FixOutcome, MadeFix } from './fixes';
import type { Usage } from './usage';

export type * from './advice';
export type * from './feishu-test';
export type * from './keep-on';
export type * from './fixes';
export type * from './operations';
export type * from './servers';
export type * from './status';
export type * from './usage';
export type { CardSettings };

export interface Pack {
  id: string;
  name: string;
  /** The folder or zip that it came from. */
  origin: string;
  versions: string[];
  importedAt: number | null;
}

export interface Preferences {
  language: Language | 'system';
  theme: 'system' | 'light' | 'dark';
  keepWatch: boolean;
  /** Read-only here: see `addFolder` and `forgetFolder`. */
  folders: string[];
}

export type ManagerEvent =
  /** An operation began, took a step or ended. */
  | { type: 'operation'; operation: Operation }
  /** The step alone, with the id that the call named. */
  | { type: 'step'; id: string | null; step: OperationStep }
  /** Something has changed: scan again, with these `bots`. */
  | { type: 'changed'; bots?: string[] };

type Call<Request, Reply> = (request: Request) => Promise<Result<Reply>>;
type Nothing = Record<string, never>;

/** No call rejects, and none takes a path to write to: bots and installs are named by the ids of a scan. */
export interface ManagerApi {
  /** With `bots`, looks again at those alone and starts no other program. The reply is whole either way. */
  scan: Call<{ bots?: string[] }, Scan>;
  /** With `installed`, the diff is from the original to the bundle as it is. */
  preview: Call<Target & { packId?: string; installed?: boolean }, Preview>;
  /**
   * Checks the build if nobody has, and updates an earlier patch. With `restart`, a patch that breaks the
   * channel is rolled back (`rolled-back`).
   */
  install: Call<InstallRequest, WriteOutcome>;
  /** Restores the original, or the named backup. A running card steps aside from the next turn. */
  rollback: Call<WriteRequest & { backup?: string }, WriteOutcome>;
  /** If the channel does not survive what it loads, the bundle goes back to what it ran (`rolled-back`). */
  restart: Call<Target, RestartOutcome>;
  /** An order for a bot's operation, or with no id for the one that belongs to no bot. */
  controlOperation: Call<Partial<Target> & { command: OperationCommand }, Nothing>;
  backups: Call<Target, Backup[]>;
  /** Newest first. */
  activity: Call<Target, Activity[]>;
  /** Makes a fix that one of the bot's findings offers. One with a `caution` needs `consent`. */
  fix: Call<Target & { fixId: string; consent?: boolean }, FixOutcome>;
  undoFix: Call<Target & { name: string }, FixOutcome>;
  /** Newest first. */
  madeFixes: Call<Target, MadeFix[]>;
  usage: Call<Target, Usage>;
  doctor: Call<Target, Diagnosis>;
  /** The compatibility check. Fails with `consent-needed` for a build not confirmed as a published release. */
  adopt: Call<Target & { consent?: boolean }, Adoption>;
  /**
   * Puts back the patch that an update removed, and with `restart` takes up a restart that is still owed.
   * `unattended` keeps to published releases, and gives each one try.
   */
  repair: Call<Target & { restart?: boolean; consent?: boolean; unattended?: boolean }, WriteOutcome>;
  /** What `runFeishuTest` and `sendSample` will cost. Asks nobody. */
  feishuCosts: Call<AccountTarget, FeishuCosts>;
  /** Checks the credentials and scopes, and writes to a card that is sent to nobody. */
  runFeishuTest: Call<AccountTarget, FeishuTest>;
  /** Whom a sample can go to. Starts a process of OpenClaw's, and does not call Feishu. */
  people: Call<AccountTarget, Person[]>;
  /** Plays a scene as a real card. `to` is the open id of one of `people`. */
  sendSample: Call<AccountTarget & { to: string }, FeishuTest>;
  /** Has the system's scheduler run an unattended `repair`, or no longer. Without `on`, only says how it stands. */
  keepOn: Call<KeepOnRequest, KeepOn>;
  /** Without `consent` it only reads and verifies the pack, so that the user can be shown what it is. */
  importPack: Call<({ path: string } | { name: string; zipBase64: string }) & { consent?: boolean }, Pack>;
  packs: Call<Nothing, Pack[]>;
  /** Refused while a plugin carries the pack's patch. Returns the packs that are left. */
  deletePack: Call<{ packId: string }, Pack[]>;
  /** Saves the given keys, if any, and returns them all. */
  settings: Call<Target & { set?: Partial<CardSettings> }, CardSettings>;
  preferences: Call<{ set?: Partial<Omit<Preferences, 'folders'>> }, Preferences>;
  /** Remembers a place to search: any folder at, above or below an install, as typed or pasted. */
  addFolder: Call<{ path: string }, Scan>;
  forgetFolder: Call<{ path: string }, Scan>;
  /** Fetches a real plugin into a scratch folder. */
  startPractice: Call<Nothing, Scan>;
  endPractice: Call<Nothing, Scan>;
  /** Adds or removes the skill. Without `present`, only says whether it is there. */
  skill: Call<Target & { present?: boolean }, { changed: boolean; present: boolean; path: string }>;
  /**
   * Rolls back and deletes all that we added: for a bot, for just one copy that is out of use, or with no id
   * for every bot and then the app's own data. Each bot has a result of its own.
   */
  remove: Call<Partial<Target> & { restart?: boolean }, Removal>;
}

/** All that the window may call. */
type WindowApi = ManagerApi & ServersApi;

export type Method = keyof WindowApi;
export type RequestOf<M extends Method> = Parameters<WindowApi[M]>[0];
export type ReplyOf<M extends Method> = Awaited<ReturnType<WindowApi[M]>>;

export interface Manager extends ManagerApi {
  /** Returns the function that ends the subscription. */
  subscribe(listener: (event: ManagerEvent) => void): () => void;
  /** Watches the files of the bots found, and emits `changed`, until the returned function is called. */
  watch(): () => void;
  /** Resolves once no write is under way. */
  idle(): Promise<void>;
}
