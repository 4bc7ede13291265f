// Daily counts: `<state>/feishu-patch/usage.json`, written by the running payload and read by the app.
import * as v from 'valibot';

export const USAGE_FILE = 'usage.json';
export const USAGE_VERSION = 1;
/** This month and the two before it. */
export const USAGE_DAYS_KEPT = 93;

const count = v.fallback(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), 0);

export const DayCounts = v.object({
  turns: count,
  /** Calls that Feishu's monthly quota counts. */
  calls: count,
  /** Turns whose answer went as normal messages. */
  fallbacks: count,
  /** Turns whose answer could not be delivered whole. */
  failures: count,
});
export type DayCounts = v.InferOutput<typeof DayCounts>;

/** `days` is keyed by `dayOf`. Holds no text, and no id of a person or a chat. */
export const UsageFile = v.object({
  version: v.fallback(v.number(), USAGE_VERSION),
  days: v.fallback(v.record(v.string(), DayCounts), () => ({})),
});
export type UsageFile = v.InferOutput<typeof UsageFile>;

const pad = (part: number) => String(part).padStart(2, '0');

/** `2026-12-25`, in this machine's time zone. */
export function dayOf(at: number): string {
  const date = new Date(at);
  return `${date.getFullYear()}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`;
}
