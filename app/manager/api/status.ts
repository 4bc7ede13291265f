// What a scan finds.
import type { Delivery } from '../../../patches/card/contract/proof';
import type { BackupKind } from '../../engine/backups';
import type { BundleStatus, PatchOrigin } from '../../engine/classify';
import type { SearchSource } from '../../openclaw/state-dirs';
import type { Action, Advice, Finding, Text } from './advice';
import type { Operation } from './operations';
import type { Machine, BulkInstall } from './servers';

export type { BundleStatus, PatchOrigin, SearchSource };

/**
 * - `live`: the gateway runs the patch that is on disk.
 * - `restart-needed`: it does not behave as the code on disk would.
 * - `running`: it runs, and no patch of ours is at work in it.
 * - `unknown`: something holds its port, and we cannot tell what it runs.
 */
export type GatewayState = 'live' | 'restart-needed' | 'running' | 'not-running' | 'unknown';

/** Whether every Feishu account is connected. A scan says `connected` only for a while after `doctor` or a restart has asked. */
export type ConnectionState = 'connected' | 'disconnected' | 'unknown';

export type SituationKind =
  | ('other-plugin' | 'no-plugin' | 'unused' | 'locked' | 'read-only')
  | ('off' | 'unchecked' | 'lost' | 'lost-pack' | 'edited' | 'outdated' | 'stranded' | 'restart-to-stop')
  | ('on' | 'untried' | 'hindered' | 'unconfirmed' | 'cannot-tell' | 'stopped' | 'restart-to-start')
  | ('on-pack' | 'on-practice');

/** How things stand. The window, the CLI and the tray only put words to it. */
export interface Situation {
  kind: SituationKind;
  /** The one thing to do next. */
  action: Action;
  /** What else would work now. */
  others: Action[];
  /** What is wrong, less what `kind` says already. */
  findings: Finding[];
}

/** One copy of the plugin. */
export interface Install {
  /** Stable for as long as the bundle keeps its path. */
  id: string;
  botId: string;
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
  /** Who vouches for our patch on this build. Null: installing it runs the compatibility check first. */
  support: 'tested' | 'checked-here' | null;
  /** OpenClaw's version, if its files tell. */
  hostVersion: string | null;
  /** Our tests run this build on this very OpenClaw. Without it, `tested` speaks of the plugin alone. */
  testedTogether: boolean;
  /** The pristine bytes are known to be those of a published release. */
  published: boolean;
  /** Imported packs that have a patch for this build. */
  packs: { id: string; name: string }[];
  /** Null where several copies could be the one that OpenClaw loads. */
  active: boolean | null;
  inactiveReason: 'retired' | 'shadowed' | null;
  /** It was patched, is no longer, and the user did not roll it back. */
  lost: boolean;
  /** The card would be new to this bot's chats, so the user must be told what it shows. */
  firstInstall: boolean;
  /** Card settings have been saved for this bot. */
  hasSettings: boolean;
  /** OpenClaw is set to post each tool call to the chat, where there is no card. */
  verbose: boolean;
  gateway: GatewayState;
  connection: ConnectionState;
  /** How a restart from here would go, by the files. Null: it has to be done by hand. */
  restartBy: 'service' | 'reload' | null;
  /** The revision of our patch that is at work in the gateway, if any is. */
  runningRevision: number | null;
  /** The last turn that the running patch handled. */
  lastTurn: { at: number; calls: number; delivery: Delivery } | null;
  /** Each account's last click on a sample's button since the patch loaded. Null if the gateway would report none. */
  sampleClicks: { account: string; at: number }[] | null;
  writable: boolean;
  /** Another process holds the install lock. */
  locked: boolean;
  canRollBack: boolean;
  practice: boolean;
  situation: Situation;
  /** The situation's `action`. */
  next: Action;
}

/** One OpenClaw that talks to Feishu, or a copy of the plugin that belongs to none that we know. */
export interface Bot {
  /** Stable through updates of the plugin. */
  id: string;
  /** Absent for a bot of this computer's. */
  machineId?: string;
  machineName?: string;
  /** `default`, a profile's name, or the folder's name. */
  name: string;
  /** The part of its path that tells it from a bot of the same name, if there is one. */
  hint: string | null;
  agents: string[];
  stateDir: string | null;
  practice: boolean;
  /** The shell that a `command` for this bot is written for. */
  shell: 'PowerShell' | 'sh';
  /** The copy that it loads; among copies in doubt, the likeliest. Null if it has none that we can patch. */
  installId: string | null;
  situation: Situation;
  /** What is being done to it, or the outcome of what was last done, for as long as that is news. */
  operation: Operation | null;
}

export interface Scan {
  /** The other machines, where the manager joins them. */
  machines?: Machine[];
  bulkInstall?: BulkInstall | null;
  bots: Bot[];
  /** Every copy of every bot, in use or not. */
  installs: Install[];
  /** The operation that belongs to no one bot: fetching the practice install, or removing everything. */
  operation: Operation | null;
  searched: {
    path: string;
    source: SearchSource;
    outcome: 'found' | 'no-plugin' | 'missing' | 'unreadable';
  }[];
  /** Other Feishu plugins, which cannot be patched. */
  lookAlikes: { packageName: string; version: string; path: string; why: Text }[];
  /** Files that could not be read on the way. Those whose subject is a bot are among its findings too. */
  warnings: Advice[];
}

export interface Preview {
  /** A unified diff from the bundle as it is to what `install` would write. Empty if that is nothing. */
  diff: string;
  /** Goes ahead of the diff in a saved file, and says where it applies. `patch` passes over it. */
  heading: string;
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

export interface Diagnosis {
  connection: ConnectionState;
  findings: Finding[];
  /** Safe to paste: holds no secret. */
  report: string;
}
