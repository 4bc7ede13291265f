// What can be done to a bot, and how it ends.
import * as v from 'valibot';
import { CardSettings } from '../../../patches/card/contract/settings';
import {
  amount,
  argument,
  changes,
  flag,
  hash,
  id,
  list,
  option,
  path,
  string,
  time,
} from '../../common/schema';
import { Advice, Problem } from '../advice/problem';
import { MadeFix } from './fixes';
import { Install, RestartBy } from './install';

const MAX_REQUEST_CHARS = 16_384;

/** A bot's id stands for its `installId`. */
export const Target = v.strictObject({ id: argument });
export type Target = v.InferOutput<typeof Target>;

export const WriteRequest = v.strictObject({
  ...Target.entries,
  /** The hash that the user was shown. If the bundle has another by now, nothing is written. */
  seen: hash,
  dryRun: option,
  restart: option,
});
export type WriteRequest = v.InferOutput<typeof WriteRequest>;

export const InstallRequest = v.strictObject({
  ...WriteRequest.entries,
  /** An imported pack's id, or `OUR_PATCH`. By default the copy's `defaultPatch`. */
  patchId: v.optional(argument),
  /** Lets the compatibility check run bytes that are not a published release. */
  consent: option,
  /** Saved first, so that the card never shows what the user chose to hide. */
  settings: changes(CardSettings.entries),
});
export type InstallRequest = v.InferOutput<typeof InstallRequest>;

export const RestartOutcome = v.object({
  /**
   * `manual`: we cannot restart this gateway; `advice` says how to. `handed-over` comes only from inside a container,
   * and the manager outside replaces it with how the restart ended.
   */
  result: v.picklist(['healthy', 'manual', 'not-running', 'handed-over']),
  /** With `healthy`. */
  by: v.optional(RestartBy),
  /** With `healthy`: `unknown` where OpenClaw does not say. */
  connection: v.optional(v.picklist(['connected', 'unknown'])),
  advice: v.optional(Advice),
});
export type RestartOutcome = v.InferOutput<typeof RestartOutcome>;

export const WriteOutcome = v.object({
  changed: flag,
  dryRun: flag,
  before: hash,
  /** In a dry run, the hash that would be written. */
  after: hash,
  /** The name of the backup that holds `before`. Restoring it undoes this write. */
  backup: v.nullable(string),
  pruned: list(string),
  /** How many answers the card had not delivered when it was taken away. They are deleted. */
  discarded: amount,
  restart: v.nullable(RestartOutcome),
  install: Install,
});
export type WriteOutcome = v.InferOutput<typeof WriteOutcome>;

export const Adoption = v.object({
  /** False if the build was already supported. */
  changed: flag,
  identity: v.picklist(['release', 'differs', 'not-compared']),
  report: string,
  install: Install,
});
export type Adoption = v.InferOutput<typeof Adoption>;

export const BotRemoval = v.object({
  botId: id,
  name: string,
  stateDir: v.nullable(path),
  changed: flag,
  /** Why it is not done. Its backups and settings are then all still there. */
  problem: v.optional(Problem),
  /** Its gateway runs a patch until it is restarted. */
  restartNeeded: flag,
  restart: v.nullable(RestartOutcome),
  /** Backups that were left, since they may be the only copy of someone's own edits. */
  kept: list(string),
  /** The settings, if they were left because the patch that still runs obeys them. */
  keptSettings: v.nullable(string),
  /** As in `WriteOutcome`. */
  discarded: amount,
});
export type BotRemoval = v.InferOutput<typeof BotRemoval>;

export const Removal = v.object({
  changed: flag,
  /** No bot has a `problem`. Only then is the app's own data deleted. */
  complete: flag,
  bots: list(BotRemoval),
});
export type Removal = v.InferOutput<typeof Removal>;

export const OperationKind = v.picklist([
  'install',
  'repair',
  'rollback',
  'restore',
  'restart',
  // The compatibility check alone, under the name of its command.
  'adopt',
  'remove',
  'fix',
  'undo-fix',
  'practice',
]);
export type OperationKind = v.InferOutput<typeof OperationKind>;

/** What a `restore` or a `restart` was to the user. It is a field of its own, because released readers know only those two. */
export const Intent = v.picklist(['undo', 'start']);
export type Intent = v.InferOutput<typeof Intent>;

export const OperationStep = v.picklist([
  // The compatibility check: compare with npm's release, look for the functions that the patch wraps, run a
  // scripted turn, and save the hashes.
  'identify',
  'seam',
  'rehearse',
  'pin',
  // A write to the bundle.
  'check',
  'backup',
  'patch',
  'verify',
  // A restart.
  'deliver',
  'wait',
  'restart',
  'health',
  'undo',
  // The practice install, and a fix.
  'download',
  'apply-fix',
]);
export type OperationStep = v.InferOutput<typeof OperationStep>;

export const OperationOutcome = v.object({
  problem: v.optional(Problem),
  /** What the user still has to do, such as restart by hand. */
  advice: v.optional(Advice),
  /** Restoring this backup, over a bundle with the hash `seen`, undoes the operation. */
  undo: v.optional(v.object({ id, seen: hash, backup: string })),
  /** As in `WriteOutcome`. */
  discarded: v.optional(amount),
  removal: v.optional(Removal),
  /** How a restart that was handed over has ended. */
  restart: v.optional(RestartOutcome),
  /** The fix that was made or undone. */
  fix: v.optional(MadeFix),
});
export type OperationOutcome = v.InferOutput<typeof OperationOutcome>;

/** Who started an operation. */
export const Actor = v.object({
  client: v.picklist(['window', 'command', 'schedule']),
  /** `account@computer`, of the computer on which that client runs. */
  user: string,
});
export type Actor = v.InferOutput<typeof Actor>;

const anyRequest = v.pipe(
  v.looseObject({ id: v.optional(id), unattended: option }),
  v.check((request) => JSON.stringify(request).length <= MAX_REQUEST_CHARS),
);

/** Work that takes steps. One on a bot is recorded on that bot's disk, so every manager of the bot shows it. */
export const Operation = v.pipe(
  v.object({
    id: v.pipe(v.string(), v.regex(/^[0-9a-f]{1,64}$/)),
    by: Actor,
    startedAt: time,
    /** Null if it belongs to no one bot. */
    botId: v.nullable(id),
    kind: OperationKind,
    intent: v.fallback(v.optional(Intent), undefined),
    /** As it was asked for, so that it can be tried again. */
    request: anyRequest,
    /** The steps to expect. */
    plan: list(OperationStep),
    /** The steps that have begun. Each means that the one before it went well. */
    begun: list(OperationStep),
    /** Null while it runs. */
    outcome: v.nullable(OperationOutcome),
  }),
  // "Try again" sends the request back, and with no id it would be carried out on this computer.
  v.check(({ botId, request }) => botId === null || 'id' in request),
);
export type Operation = v.InferOutput<typeof Operation>;

/** `now` ends a wait for the bot or its answers; `cancel` stops at the next safe point; `dismiss` drops the outcome. */
export const OperationCommand = v.picklist(['now', 'cancel', 'dismiss']);
export type OperationCommand = v.InferOutput<typeof OperationCommand>;

export type ActivityAction =
  | ('test-card' | 'sample' | 'fix' | 'undo-fix')
  | ('install' | 'update' | 'rollback' | 'restore' | 'repair' | 'auto-rollback')
  | ('adopt' | 'restart' | 'remove' | 'settings' | 'skill' | 'discard');

export const Activity = v.object({
  at: time,
  /** An `ActivityAction`, or one that a later version of the app has logged. */
  action: string,
  intent: v.optional(Intent),
  bundle: v.nullable(string),
  before: v.nullable(string),
  after: v.nullable(string),
  /** For a fix, its `MadeFix.name`. */
  fix: v.optional(string),
  /** For `discard`, how many answers. */
  discarded: v.optional(amount),
  /** `done`, or the code of the problem. */
  outcome: string,
  /** Absent from what earlier releases logged. */
  by: v.optional(Actor),
});
export type Activity = v.InferOutput<typeof Activity>;
