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

/** The calls counted in the month that `now` is in. */
export function callsThisMonth({ days }: UsageFile, now: number): number {
  const month = dayOf(now).slice(0, -2);
  return Object.entries(days).reduce((sum, [day, { calls }]) => sum + (day.startsWith(month) ? calls : 0), 0);
}

/**
 * Whether the month's calls are more than the budget's share for its days so far, today included.
 * While they are, turns take the `economy` pace. A budget of 0 is none.
 */
export function isAheadOfBudget(usage: UsageFile, budget: number, now: number): boolean {
  const date = new Date(now);
  const daysInMonth = new Date(date.getFullYear(), date.getMonth() + 1, 0).getDate();
  return budget > 0 && callsThisMonth(usage, now) > (budget * date.getDate()) / daysInMonth;
}

/** The days, with these counts added to the day that `now` is in, and the oldest dropped. */
export function withCounts({ days }: UsageFile, counts: DayCounts, now: number): UsageFile['days'] {
  const today = dayOf(now);
  const sum = { ...counts };
  for (const key of Object.keys(sum) as (keyof DayCounts)[]) sum[key] += days[today]?.[key] ?? 0;
  const earlier = Object.entries(days).filter(([day]) => day !== today);
  const kept = earlier.sort(([a], [b]) => a.localeCompare(b)).slice(1 - USAGE_DAYS_KEPT);
  return { ...Object.fromEntries(kept), [today]: sum };
}
