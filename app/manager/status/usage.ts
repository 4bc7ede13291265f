// The month's use of Feishu's quota, from the counts that the running card keeps.
import * as v from 'valibot';
import {
  dayOf,
  isAheadOfBudget,
  USAGE_FILE,
  USAGE_VERSION,
  UsageFile,
  withCounts,
  type DayCounts,
} from '../../../patches/card/contract/usage';
import { isRecord } from '../../common/read';
import type { Usage } from '../api';
import { readActivity } from '../stores/activity';
import { SETTINGS } from '../stores/formats';
import { readStore, type Format } from '../stores/store';

const FREE_QUOTA = 10_000;
const ZERO_COUNTS: DayCounts = { turns: 0, calls: 0, fallbacks: 0, failures: 0 };

const USAGE: Format<UsageFile> = {
  file: USAGE_FILE,
  version: USAGE_VERSION,
  parse: (stored) => v.parse(UsageFile, isRecord(stored) ? stored : {}),
};

function daysOfMonth(now: number): string[] {
  const [year, month] = [new Date(now).getFullYear(), new Date(now).getMonth()];
  const length = new Date(year, month + 1, 0).getDate();
  return Array.from({ length }, (_, index) => dayOf(new Date(year, month, index + 1).getTime()));
}

export function summarise(file: UsageFile, budget: number, now: number): Usage {
  const today = dayOf(now);
  const days = daysOfMonth(now);
  const countsOn = (day: string) => ({ day, ...ZERO_COUNTS, ...file.days[day] });
  const month = days.map(countsOn);
  const sum = (key: keyof DayCounts) => month.reduce((total, counts) => total + counts[key], 0);
  const earlier = Object.keys(file.days)
    .filter((day) => day < (days[0] ?? ''))
    .sort();

  // A card that was installed in mid-month has a rate only from that day on.
  const first =
    earlier.length > 0
      ? 0
      : Math.max(
          0,
          month.findIndex(({ calls }) => calls > 0),
        );
  const perDay = sum('calls') / Math.max(1, days.indexOf(today) + 1 - first);
  let spent = 0;
  const spentBy = month.map(({ day, calls }) => {
    spent += day <= today ? calls : perDay;
    return spent;
  });
  return {
    today,
    month,
    earlier: earlier.map(countsOn),
    total: {
      turns: sum('turns'),
      calls: sum('calls'),
      fallbacks: sum('fallbacks'),
      failures: sum('failures'),
    },
    budget,
    freeQuota: FREE_QUOTA,
    projectedCalls: Math.round(spent),
    runsOutOn: days[spentBy.findIndex((calls) => calls >= (budget || FREE_QUOTA))] ?? null,
    isAheadOfBudget: isAheadOfBudget(file, budget, now),
  };
}

/** Only the card writes its counts, so the answers that we have discarded are added from our own log. */
async function readCounts(dataDir: string): Promise<UsageFile> {
  const file = readStore(dataDir, USAGE);
  for (const { at, discarded } of await readActivity(dataDir).catch(() => [])) {
    if (discarded) file.days = withCounts(file, { ...ZERO_COUNTS, failures: discarded }, at);
  }
  return file;
}

export const usageOf = async (dataDir: string): Promise<Usage> =>
  summarise(await readCounts(dataDir), readStore(dataDir, SETTINGS).monthlyBudget, Date.now());

/** The answers that the card has given up today and yesterday. */
export function recentFailures(dataDir: string): number {
  const { days } = readStore(dataDir, USAGE);
  const today = new Date();
  const yesterday = new Date(today.getFullYear(), today.getMonth(), today.getDate() - 1);
  return [today, yesterday].reduce((sum, date) => sum + (days[dayOf(date.getTime())]?.failures ?? 0), 0);
}
