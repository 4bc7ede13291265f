// The proof of life: `<state>/feishu-patch/alive.json`, written by the running payload and read by the app.
import * as v from 'valibot';
import { GATE_REASONS } from './gate-reasons';
import type { DayCounts } from './usage';

export const DATA_FOLDER = 'feishu-patch';
export const PROOF_FILE = 'alive.json';

/** How a turn reached the chat: on its card; without one, since Feishu refused that; or not whole. */
export const DELIVERIES = ['card', 'fallback', 'failed'] as const;
export type Delivery = (typeof DELIVERIES)[number];

const number = v.pipe(v.number(), v.finite());
/** A part that a later revision writes differently must not cost us the rest. */
const part = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.fallback(v.optional(v.object(entries)), undefined);

/** Times are milliseconds since the epoch. Holds no message text and no secret. */
export const ProofOfLife = v.object({
  version: number,
  revision: number,
  pid: number,
  /** When the gateway loaded the patched bundle. */
  loadedAt: number,
  /** The last turn that the patch handled, with its number of Feishu calls. Revision 1 gives no `delivery`. */
  lastTurn: part({ at: number, calls: number, delivery: v.optional(v.picklist(DELIVERIES)) }),
  /** What Feishu last refused for good. Cleared by a later turn of that account in which nothing is refused. */
  lastError: part({
    at: number,
    code: number,
    account: v.string(),
    /** The scopes that Feishu said are missing, and its link to grant them. */
    scopes: v.optional(v.array(v.string())),
    link: v.optional(v.string()),
  }),
  /** Why a turn was last left to the plugin. Cleared by a later turn of that account that gets a card. */
  lastSkip: part({ at: number, reason: v.picklist(GATE_REASONS), account: v.string() }),
  /** The `SIGNALS` that turns have expected of OpenClaw since the load, and that never came. */
  missing: v.fallback(v.optional(v.array(v.string())), undefined),
  /** Each account's last click on a sample's button since the load. Absent from a payload that does not know the button. */
  sampleClicks: v.fallback(v.optional(v.array(v.object({ account: v.string(), at: number }))), undefined),
});

export type ProofOfLife = v.InferOutput<typeof ProofOfLife>;

/** What a turn leaves in the proof and in the daily counts. */
export interface TurnReport {
  account: string;
  startedAt: number;
  calls: number;
  /** None for a turn that tried no card, such as silence in a group. That proves nothing. */
  delivery?: Delivery;
  refusal?: { code: number; scopes?: string[]; link?: string };
  counts: DayCounts;
}
