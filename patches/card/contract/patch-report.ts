// The patch report: `<state>/feishu-patch/alive.json`, written by the running payload and read by the app.
import * as v from 'valibot';
import { GATE_REASONS } from './gate-reasons';
import type { DayCounts } from './usage';

export const DATA_FOLDER = 'feishu-patch';
export const PATCH_REPORT_FILE = 'alive.json';

/** How a turn reached the chat: on its card; without one, since Feishu refused that; or not whole. */
export const DELIVERIES = ['card', 'fallback', 'failed'] as const;
export type Delivery = (typeof DELIVERIES)[number];

const number = v.pipe(v.number(), v.finite());
/** A part that a later revision writes differently must not cost us the rest. */
const part = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.fallback(v.optional(v.object(entries)), undefined);

const Refusal = v.object({
  code: number,
  /** The scopes that Feishu said are missing, and its link to grant them. */
  scopes: v.optional(v.array(v.string())),
  link: v.optional(v.string()),
});
export type Refusal = v.InferOutput<typeof Refusal>;

/** A turn in which Feishu took an account's card, or refused something for good. */
const CardAttempt = v.object({ account: v.string(), at: number, refusal: v.optional(Refusal) });
export type CardAttempt = v.InferOutput<typeof CardAttempt>;

/** Each account's last one. A new load takes these over, since a restart changes nothing at Feishu. */
export const LastAttempts = v.fallback(v.optional(v.array(CardAttempt)), undefined);

/** Times are milliseconds since the epoch. Holds no message text and no secret. */
export const PatchReport = v.object({
  version: number,
  revision: number,
  pid: number,
  /** When the gateway loaded the patched bundle. */
  loadedAt: number,
  /** The last turn that the patch handled, with its number of Feishu calls. */
  lastTurn: part({ at: number, calls: number, delivery: v.picklist(DELIVERIES) }),
  lastAttempts: LastAttempts,
  /** Revisions before 3 record only this, the last refusal of any account, in place of `lastAttempts`. */
  lastError: part({ at: number, account: v.string(), ...Refusal.entries }),
  /** Why a turn was last left to the plugin. Cleared by a later turn of that account that gets a card. */
  lastSkip: part({ at: number, reason: v.picklist(GATE_REASONS), account: v.string() }),
  /** The `SIGNALS` that turns have expected of OpenClaw since the load, and that never came. */
  missing: v.fallback(v.optional(v.array(v.string())), undefined),
  /** Each account's last click on a sample's button since the load. Absent from a payload that does not know the button. */
  sampleClicks: v.fallback(v.optional(v.array(v.object({ account: v.string(), at: number }))), undefined),
});

export type PatchReport = v.InferOutput<typeof PatchReport>;

/** What a turn leaves in the patch report and in the daily counts. */
export interface TurnReport {
  account: string;
  startedAt: number;
  calls: number;
  /** None for a turn that tried no card, such as silence in a group. That proves nothing. */
  delivery?: Delivery;
  refusal?: Refusal;
  counts: Partial<DayCounts>;
}
