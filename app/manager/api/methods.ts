// The API, one row for each method. Its types, the check of a request and the proxy for another machine derive from it.
// No method takes a path to write to: bots and installs are named by the ids of a scan.
import * as v from 'valibot';
import { CardSettings } from '../../../patches/card/contract/settings';
import { argument, changes, flag, list, option, string, type Schema } from '../../common/schema';
import { AccountTarget, FeishuCosts, FeishuTest, Person } from './feishu-test';
import { FixOutcome, MadeFix } from './fixes';
import { KeepOn, KeepOnJob, KeepOnRequest } from './keep-on';
import {
  Activity,
  Adoption,
  InstallRequest,
  OperationCommand,
  Removal,
  RestartOutcome,
  Target,
  WriteOutcome,
  WriteRequest,
} from './operations';
import { ImportPackRequest, Pack } from './packs';
import { Preferences } from './preferences';
import { ServerAddress, ServerChoices, ServerRequest, SignInQuestion } from './sign-in';
import { Backup, Diagnosis, Preview, Scan } from './status';
import { FeishuPlan, Usage } from './usage';

const MAX_IDS = 1_000;

const row =
  <const Reach extends string>(reach: Reach) =>
  <Request, Reply>(request: Schema<Request>, reply: Schema<Reply>) => ({ reach, request, reply });

/** May be sent to another machine. */
const anywhere = row('anywhere');
/** Is about this computer, and is never sent to another. */
const local = row('local');
/** Is about the other machines, so only the manager that joins them has it. */
const joined = row('joined');

const nothing = v.strictObject({});
const done = v.object({});
const onBot = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.strictObject({ ...Target.entries, ...entries });
/** An id that was lost on the way must not turn into "no bot", which can mean all of them. */
const optionalId = v.exactOptional(argument);

export const METHODS = {
  /** With `bots`, looks again at those alone and starts no other program. The reply is whole either way. */
  scan: anywhere(v.strictObject({ bots: v.optional(list(argument, MAX_IDS)) }), Scan),
  /** With `installed`, the diff is to the bundle as it is: from the original or, if our patch was edited, from what we wrote. */
  preview: anywhere(onBot({ patchId: v.optional(argument), installed: option }), Preview),
  /**
   * Checks the build if nobody has, and updates an earlier patch. With `restart`, a patch that breaks the
   * channel is rolled back (`rolled-back`).
   */
  install: anywhere(InstallRequest, WriteOutcome),
  /** Restores the original, or the named backup. A running card steps aside from the next turn. */
  rollback: anywhere(
    onBot({ ...WriteRequest.entries, backup: v.optional(argument), undo: option }),
    WriteOutcome,
  ),
  /** If the channel does not survive what it loads, the bundle goes back to what it ran (`rolled-back`). */
  restart: anywhere(Target, RestartOutcome),
  /**
   * A command for a bot's operation, whichever process runs it, or with no id for the one that belongs to no bot.
   * With `operationId`, it is dropped if another operation has begun since.
   */
  controlOperation: anywhere(
    v.strictObject({ id: optionalId, operationId: v.optional(argument), command: OperationCommand }),
    done,
  ),
  backups: anywhere(Target, list(Backup)),
  /** Newest first. */
  activity: anywhere(Target, list(Activity)),
  /** Makes a fix that one of the bot's findings offers. One with a `caution` needs `consent`. */
  fix: anywhere(onBot({ fixId: argument, consent: option }), FixOutcome),
  undoFix: anywhere(onBot({ name: argument }), FixOutcome),
  /** Newest first. */
  madeFixes: anywhere(Target, list(MadeFix)),
  /** With `plan`, first saves it, and sets a budget that suits it. */
  usage: anywhere(onBot({ plan: v.optional(FeishuPlan) }), Usage),
  /** With `cached`, a reading of the connection that is still current is not taken again. */
  doctor: anywhere(v.strictObject({ ...Target.entries, cached: option }), Diagnosis),
  /** The compatibility check. Fails with `consent-needed` for a build not confirmed as a published release. */
  adopt: anywhere(onBot({ consent: option }), Adoption),
  /**
   * Puts back the patch that an update removed, and with `restart` takes up a restart that is still owed.
   * `unattended` keeps to published releases, and gives up on one that keeps failing.
   */
  repair: anywhere(
    onBot({
      restart: option,
      consent: option,
      unattended: option,
      settings: InstallRequest.entries.settings,
    }),
    WriteOutcome,
  ),
  /** What `runFeishuTest` and `sendSample` will cost. Asks nobody. */
  feishuCosts: anywhere(AccountTarget, FeishuCosts),
  /** Checks the credentials and scopes, and writes to a card that is sent to nobody. */
  runFeishuTest: anywhere(AccountTarget, FeishuTest),
  /** Whom a sample can go to. Starts a process of OpenClaw's, and does not call Feishu. */
  people: anywhere(AccountTarget, list(Person)),
  /** Plays a scene as a real card. `to` is the open id of one of `people`. `settings` override the saved ones. */
  sendSample: anywhere(
    onBot({ ...AccountTarget.entries, to: argument, settings: InstallRequest.entries.settings }),
    FeishuTest,
  ),
  /** Has the system's scheduler run an unattended `repair`, or no longer. Without `on`, only says how it stands. */
  keepOn: anywhere(KeepOnRequest, KeepOn),
  /** The half of `keepOn` that falls to the manager outside a bot's container. */
  keepContainerOn: anywhere(v.strictObject({ container: argument, on: option }), KeepOnJob),
  /** Without `consent` it only reads and verifies the pack, so that the user can be shown what it is. */
  importPack: anywhere(ImportPackRequest, Pack),
  packs: anywhere(nothing, list(Pack)),
  /** Refused while a plugin carries the pack's patch. Returns the packs that are left. */
  deletePack: anywhere(v.strictObject({ packId: argument }), list(Pack)),
  /** Saves the given keys, if any, and returns them all. */
  settings: anywhere(onBot({ set: changes(CardSettings.entries) }), CardSettings),
  /** Adds or removes the skill. Without `present`, only says whether it is there. */
  skill: anywhere(onBot({ present: option }), v.object({ changed: flag, present: flag, path: string })),
  /**
   * Rolls back and deletes all that we added: for a bot, for just one copy that is out of use, or with no id
   * for every bot and then the app's own data. Each bot has a result of its own.
   */
  remove: anywhere(v.strictObject({ id: optionalId, restart: option }), Removal),

  preferences: local(v.strictObject({ set: changes(v.omit(Preferences, ['folders']).entries) }), Preferences),
  /** Remembers a place to search: any folder at, above or below an install, as typed or pasted. */
  addFolder: local(v.strictObject({ path: argument }), done),
  forgetFolder: local(v.strictObject({ path: argument }), done),
  /** Fetches a real plugin into a scratch folder. */
  startPractice: local(nothing, done),
  endPractice: local(nothing, done),

  serverChoices: joined(nothing, ServerChoices),
  /** Also signs in anew to a server on the list. Returns a question if it needs consent to a host's key, or a secret. */
  addServer: joined(ServerRequest, v.union([v.object({ machineId: string }), SignInQuestion])),
  /** Ends an `addServer` that is still connecting. It then fails with `cancelled`, and stores nothing. */
  cancelAddServer: joined(v.strictObject(ServerAddress.entries), done),
  reconnect: joined(v.strictObject({ machineId: argument }), done),
  /** With `erase`, first rolls back its bots and deletes all that we put there. */
  forgetServer: joined(v.strictObject({ machineId: argument, erase: option }), done),
  /** Returns at once. Scans then have the `bulkInstall`. */
  startBulkInstall: joined(v.strictObject({ installs: list(InstallRequest, MAX_IDS) }), done),
  /** Lets the current bot finish, and skips the rest. */
  cancelBulkInstall: joined(nothing, done),
  /** Cancels it if it runs, and drops its results. */
  endBulkInstall: joined(nothing, done),
};
