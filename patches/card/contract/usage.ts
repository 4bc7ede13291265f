// Daily counts in `<state>/feishu-patch/`. The running payload and the app each write a file, and both read the sum.
import * as v from 'valibot';
import { GATE_REASONS } from './gate-reasons';

export const USAGE_FILE = 'usage.json';
export const APP_USAGE_FILE = 'app-usage.json';
export const USAGE_VERSION = 1;
/** This month and the two before it. */
export const USAGE_DAYS_KEPT = 93;

const count = v.fallback(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), 0);

export const MISS_REASONS = [
  ...(['scope', 'denied', 'quota', 'audit', 'token', 'no-answer', 'rejected'] as const),
  /** Why a reply that waited on disk for a later try was given up. */
  ...(['expired', 'unsaved', 'unreadable', 'discarded'] as const),
  ...GATE_REASONS,
  'unknown',
] as const;
export type MissReason = (typeof MISS_REASONS)[number];

/** Turns that missed the card in one way, for one reason. `skipped` ones were left to the plugin. */
export const Miss = v.object({
  result: v.picklist(['fallback', 'failed', 'skipped']),
  reason: v.fallback(v.picklist(MISS_REASONS), 'unknown'),
  /** Feishu's, if it refused. */
  code: v.optional(v.number()),
  count,
});
export type Miss = v.InferOutput<typeof Miss>;

export const DayCounts = v.object({
  turns: count,
  /** Calls that Feishu's monthly quota counts. */
  calls: count,
  /** Turns whose answer went as normal messages. */
  fallbacks: count,
  /** Turns whose answer could not be delivered whole. */
  failures: count,
  /** Revisions before 3 record none, so these can add up to less than the counts above. */
  misses: v.fallback(v.array(Miss), () => []),
});
export type DayCounts = v.InferOutput<typeof DayCounts>;

export function sumCounts(all: (Partial<DayCounts> | undefined)[]): DayCounts {
  const sum = (key: Exclude<keyof DayCounts, 'misses'>) =>
    all.reduce((total, counts) => total + (counts?.[key] ?? 0), 0);
  const misses = new Map<string, Miss>();
  for (const miss of all.flatMap((counts) => counts?.misses ?? [])) {
    const key = [miss.result, miss.reason, miss.code].join();
    misses.set(key, { ...miss, count: miss.count + (misses.get(key)?.count ?? 0) });
  }
  return {
    turns: sum('turns'),
    calls: sum('calls'),
    fallbacks: sum('fallbacks'),
    failures: sum('failures'),
    misses: [...misses.values()],
  };
}

/** Keyed by `dayOf`. Holds no text, and no id of a person or a chat. */
export const Days = v.fallback(v.record(v.string(), DayCounts), () => ({}));
export type Days = v.InferOutput<typeof Days>;

export const sumDays = (a: Days, b: Days): Days =>
  Object.fromEntries(Object.keys({ ...a, ...b }).map((day) => [day, sumCounts([a[day], b[day]])]));

const pad = (part: number) => String(part).padStart(2, '0');

/** `2026-12-25`, in this machine's time zone. */
export function dayOf(at: number): string {
  const date = new Date(at);
  return `${date.getFullYear()}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`;
}

/** The calls counted in the month that `now` is in. */
function callsThisMonth(days: Days, now: number): number {
  const month = dayOf(now).slice(0, -2);
  return Object.entries(days).reduce((sum, [day, { calls }]) => sum + (day.startsWith(month) ? calls : 0), 0);
}

/**
 * Whether the month's calls are more than the budget's share for its days so far, today included.
 * While they are, turns take the `economy` pace. A budget of 0 is none.
 */
export function isAheadOfBudget(days: Days, budget: number, now: number): boolean {
  const date = new Date(now);
  const daysInMonth = new Date(date.getFullYear(), date.getMonth() + 1, 0).getDate();
  return budget > 0 && callsThisMonth(days, now) > (budget * date.getDate()) / daysInMonth;
}

/** The days, with these counts added to the day that `now` is in, and the oldest dropped. */
export function withCounts(days: Days, counts: Partial<DayCounts>, now: number): Days {
  const today = dayOf(now);
  const earlier = Object.entries(days).filter(([day]) => day !== today);
  const kept = earlier.sort(([a], [b]) => a.localeCompare(b)).slice(1 - USAGE_DAYS_KEPT);
  return { ...Object.fromEntries(kept), [today]: sumCounts([days[today], counts]) };
}
