// One copy of the plugin, and how things stand with it.
import * as v from 'valibot';
import { DELIVERIES } from '../../../patches/card/contract/patch-report';
import { amount, flag, hash, id, list, path, string, time } from '../../common/schema';
import { Action } from '../advice/next-step';
import { Finding } from '../advice/problem';

export const BundleStatus = v.picklist(['pristine', 'patched', 'outdated', 'unknown']);
export type BundleStatus = v.InferOutput<typeof BundleStatus>;

export const PatchOrigin = v.variant('by', [
  v.object({ by: v.literal('us'), revision: amount }),
  v.object({ by: v.literal('shell-installer') }),
  v.object({ by: v.literal('pack'), packId: string, name: string }),
]);
export type PatchOrigin = v.InferOutput<typeof PatchOrigin>;

/**
 * - `live`: the gateway runs the patch that is on disk.
 * - `restart-needed`: it does not behave as the code on disk would.
 * - `running`: it runs, and no patch of ours is at work in it.
 * - `unknown`: something holds its port, and we cannot tell what it runs.
 */
export const GatewayState = v.picklist(['live', 'restart-needed', 'running', 'not-running', 'unknown']);
export type GatewayState = v.InferOutput<typeof GatewayState>;

/** Whether every Feishu account is connected. A scan says `connected` only after `doctor` or a restart has asked. */
export const ConnectionState = v.picklist(['connected', 'disconnected', 'unknown']);
export type ConnectionState = v.InferOutput<typeof ConnectionState>;

/** The gateway's service manager restarts it, or it restarts itself (`reload`). */
export const RestartBy = v.picklist(['service', 'reload']);

export const SituationKind = v.picklist([
  'other-plugin',
  'no-plugin',
  'unused',
  'locked',
  'read-only',
  'off',
  'unchecked',
  'lost',
  'lost-pack',
  'edited',
  'outdated',
  'stranded',
  'restart-to-stop',
  'on',
  'untried',
  'missed',
  'hindered',
  'unconfirmed',
  'cannot-tell',
  'stopped',
  'restart-to-start',
  'on-pack',
  'on-practice',
]);
export type SituationKind = v.InferOutput<typeof SituationKind>;

/** How things stand. The window and the CLI only put words to it. */
export const Situation = v.object({
  kind: SituationKind,
  /** The one thing to do next. */
  action: Action,
  /** What else would work now. */
  others: list(Action),
  /** What is wrong, less what `kind` says already. */
  findings: list(Finding),
});
export type Situation = v.InferOutput<typeof Situation>;

/**
 * The newest evidence of whether the card shows: how a turn was delivered, a turn that was left to the plugin
 * (`skipped`), a refusal from before the last restart, or a test that Feishu refused or did not answer.
 */
export const CardResult = v.object({
  at: time,
  kind: v.picklist([...DELIVERIES, 'skipped', 'refused', 'test-refused', 'test-unknown']),
});
export type CardResult = v.InferOutput<typeof CardResult>;

/** One account's last test with Feishu, or its last sample, whichever program ran it. */
export const LastFeishuTest = v.object({
  account: string,
  at: time,
  kind: v.picklist(['test', 'sample']),
  calls: amount,
  passed: flag,
  /** A later turn has gone the other way, so this result no longer holds and has no findings. */
  contradicted: flag,
  findings: list(Finding),
  /** Safe to paste: holds no secret. */
  report: string,
});
export type LastFeishuTest = v.InferOutput<typeof LastFeishuTest>;

/** One copy of the plugin. */
export const Install = v.object({
  /** Stable for as long as the bundle keeps its path. */
  id,
  botId: id,
  pluginRoot: path,
  bundle: path,
  version: string,
  sha256: hash,
  /** The hashes that this version is pinned to, if it is. */
  expected: v.nullable(v.object({ pristine: string, patched: string })),
  status: BundleStatus,
  patch: v.nullable(PatchOrigin),
  /** Who vouches for our patch on this build. Null: installing it runs the compatibility check first. */
  support: v.nullable(v.picklist(['tested', 'checked-here'])),
  /** Our tests run this build on this very OpenClaw. Without it, `tested` speaks of the plugin alone. */
  testedTogether: flag,
  /** The pristine bytes are known to be those of a published release. */
  published: flag,
  /** Imported packs that have a patch for this build. */
  packs: list(v.object({ id: string, name: string })),
  /** What an install that names no patch gets: `us`, or a pack's id. */
  defaultPatch: string,
  /** Null where several copies could be the one that OpenClaw loads. */
  active: v.nullable(flag),
  inactiveReason: v.nullable(v.picklist(['retired', 'shadowed'])),
  /** It was patched, is no longer, and the user did not roll it back. */
  lost: flag,
  /** The card would be new to this bot's chats, so the user must be told what it shows. */
  firstInstall: flag,
  gateway: GatewayState,
  connection: ConnectionState,
  /** The revision of our patch that is at work in the gateway, if any is. */
  runningRevision: v.nullable(amount),
  /** The last turn that the running patch handled. */
  lastTurn: v.nullable(v.object({ at: time, calls: amount, delivery: v.picklist(DELIVERIES) })),
  cardResult: v.nullable(CardResult),
  feishuTests: list(LastFeishuTest),
  /** Each account's last click on a sample's button since the patch loaded. Null if the gateway would report none. */
  sampleClicks: v.nullable(list(v.object({ account: string, at: time }))),
  writable: flag,
  /** Another process holds the install lock. */
  locked: flag,
  canRollBack: flag,
  situation: Situation,
});
export type Install = v.InferOutput<typeof Install>;
