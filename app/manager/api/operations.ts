// What can be done to a bot, and how it ends.
import type { CardSettings } from '../../../patches/card/contract/settings';
import type { Advice, Problem } from './advice';
import type { MadeFix } from './fixes';
import type { Install } from './status';

export type OperationKind =
  | 'install'
  | 'repair'
  | 'rollback'
  | 'restore'
  | 'restart'
  | 'adopt'
  | 'remove'
  | 'fix'
  | 'undo-fix'
  | 'practice';

export type OperationStep =
  | ('identify' | 'seam' | 'rehearse' | 'pin')
  | ('check' | 'backup' | 'patch' | 'verify')
  | ('deliver' | 'wait' | 'restart' | 'health' | 'undo')
  | ('download' | 'mend');

/** Work that takes steps. It belongs to the manager, so a page that reloads finds it again. */
export interface Operation {
  /** Rises with each operation of one manager. */
  serial: number;
  /** Null if it belongs to no one bot. */
  botId: string | null;
  kind: OperationKind;
  /** As it was asked for, so that it can be tried again. */
  request: object;
  /** The steps to expect. */
  plan: OperationStep[];
  /** The steps that have begun. Each means that the one before it went well. */
  begun: OperationStep[];
  /** Null while it runs. */
  outcome: OperationOutcome | null;
}

export interface OperationOutcome {
  problem?: Problem;
  /** What the user still has to do, such as restart by hand. */
  advice?: Advice;
  /** Restoring this backup, over a bundle with the hash `seen`, undoes the operation. */
  undo?: { id: string; seen: string; backup: string };
  /** As in `WriteOutcome`. */
  discarded?: number;
  removal?: Removal;
  /** The fix that was made or undone. */
  fix?: MadeFix;
}

/** `now` ends a wait for the bot or its answers; `cancel` stops at the next safe point; `dismiss` drops the outcome. */
export type OperationCommand = 'now' | 'cancel' | 'dismiss';

/** A bot's id stands for its `installId`. */
export interface Target {
  id: string;
}

export interface WriteRequest extends Target {
  /** The hash that the user was shown. If the bundle has another by now, nothing is written. */
  seen: string;
  dryRun?: boolean;
  restart?: boolean;
}

export interface InstallRequest extends WriteRequest {
  /** An imported pack, or `us`. By default ours, unless only a pack is known to fit. */
  packId?: string;
  /** Lets the compatibility check run bytes that are not a published release. */
  consent?: boolean;
  /** Saved first, so that the card never shows what the user chose to hide. */
  settings?: Partial<CardSettings>;
}

export interface RestartOutcome {
  /** `manual`: we cannot restart this gateway; `advice` says how to. */
  result: 'healthy' | 'manual' | 'not-running';
  /** With `healthy`: its service manager restarted it, or it restarted itself (`reload`). */
  by?: 'service' | 'reload';
  /** With `healthy`: `unknown` where OpenClaw does not say. */
  connection?: 'connected' | 'unknown';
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
  /** How many answers the card still owed when it was taken away. They are deleted. */
  discarded: number;
  restart: RestartOutcome | null;
  install: Install;
}

export interface Adoption {
  /** False if the build was already supported. */
  changed: boolean;
  identity: 'release' | 'differs' | 'not-compared';
  report: string;
  install: Install;
}

export interface BotRemoval {
  botId: string;
  name: string;
  stateDir: string | null;
  changed: boolean;
  /** Why it is not done. Its backups and settings are then all still there. */
  problem?: Problem;
  /** Its gateway runs a patch until it is restarted. */
  restartNeeded: boolean;
  restart: RestartOutcome | null;
  /** Backups that were left, since they may be the only copy of someone's own edits. */
  kept: string[];
  /** The settings, if they were left because the patch that still runs obeys them. */
  keptSettings: string | null;
  /** As in `WriteOutcome`. */
  discarded: number;
}

export interface Removal {
  changed: boolean;
  /** No bot has a `problem`. Only then is the app's own data deleted. */
  complete: boolean;
  bots: BotRemoval[];
  /** The ids of installs whose gateway still runs the patch. */
  restartNeeded: string[];
  /** Every bot's `kept`. */
  kept: string[];
}

export type ActivityAction =
  | ('test-card' | 'sample' | 'fix' | 'undo-fix')
  | ('install' | 'update' | 'rollback' | 'restore' | 'repair' | 'auto-rollback')
  | ('adopt' | 'restart' | 'remove' | 'settings' | 'skill' | 'discard');

export interface Activity {
  at: number;
  /** An `ActivityAction`, or one that a later version of the app has logged. */
  action: string;
  bundle: string | null;
  before: string | null;
  after: string | null;
  /** For a fix, its `MadeFix.name`. */
  fix?: string;
  /** For `discard`, how many answers. */
  discarded?: number;
  /** `done`, or the code of the problem. */
  outcome: string;
}
