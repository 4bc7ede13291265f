// The month's use of Feishu's quota, from the daily counts.
import { dayOf, isAheadOfBudget, sumCounts, sumDays, type Days } from '../../../patches/card/contract/usage';
import { FREE_QUOTA } from '../../common/quota';
import type { DayCounts, Miss, Usage } from '../api';
import { SETTINGS } from '../stores/formats';
import { readStore } from '../stores/store';
import { APP_USAGE, CARD_USAGE } from '../stores/usage';

function daysOfMonth(now: number): string[] {
  const [year, month] = [new Date(now).getFullYear(), new Date(now).getMonth()];
  const length = new Date(year, month + 1, 0).getDate();
  return Array.from({ length }, (_, index) => dayOf(new Date(year, month, index + 1).getTime()));
}

/** Revisions before 3 record no causes. Theirs are listed as unknown, so that the causes add up to the counts. */
function withEveryCause(counts: DayCounts): DayCounts {
  const unexplained = (result: Miss['result'], count: number): Miss[] => {
    const left = counts.misses.reduce(
      (rest, miss) => rest - (miss.result === result ? miss.count : 0),
      count,
    );
    return left > 0 ? [{ result, reason: 'unknown', count: left }] : [];
  };
  const misses = [...unexplained('fallback', counts.fallbacks), ...unexplained('failed', counts.failures)];
  return sumCounts([counts, { misses }]);
}

export function summarise(
  counted: Days,
  { budget, plan }: Pick<Usage, 'budget' | 'plan'>,
  now: number,
): Usage {
  const today = dayOf(now);
  const days = daysOfMonth(now);
  const countsOn = (day: string) => ({ day, ...withEveryCause(sumCounts([counted[day]])) });
  const month = days.map(countsOn);
  const total = sumCounts(month);
  const earlier = Object.keys(counted)
    .filter((day) => day < (days[0] ?? ''))
    .sort()
    .map(countsOn);

  // A card that was installed in mid-month has a rate only from its first turn on. A test may have come earlier.
  const hasTurns = ({ turns }: { turns: number }) => turns > 0;
  const first = earlier.some(hasTurns) ? 0 : month.findIndex(hasTurns);
  const daysInUse = Math.max(1, days.indexOf(today) + 1 - first);
  const perDay = first < 0 ? 0 : sumCounts(month.slice(first)).calls / daysInUse;
  let spent = 0;
  const spentBy = month.map(({ day, calls }) => (spent += day <= today ? calls : perDay));
  const runsOutOn = (limit: number) => days[spentBy.findIndex((calls) => calls >= limit)] ?? null;
  return {
    today,
    month,
    earlier,
    total,
    budget,
    plan,
    projectedCalls: Math.round(spent),
    budgetRunsOutOn: budget > 0 ? runsOutOn(budget) : null,
    quotaRunsOutOn: plan === 'paid' ? null : runsOutOn(FREE_QUOTA),
    isAheadOfBudget: isAheadOfBudget(counted, budget, now),
  };
}

export function usageOf(dataDir: string): Usage {
  const { plan, days } = readStore(dataDir, APP_USAGE);
  const budget = readStore(dataDir, SETTINGS).monthlyBudget;
  return summarise(sumDays(readStore(dataDir, CARD_USAGE).days, days), { budget, plan }, Date.now());
}

/** The answers that the card has given up today and yesterday. */
export function recentFailures(dataDir: string): number {
  const { days } = readStore(dataDir, CARD_USAGE);
  const today = new Date();
  const yesterday = new Date(today.getFullYear(), today.getMonth(), today.getDate() - 1);
  return [today, yesterday].reduce((sum, date) => sum + (days[dayOf(date.getTime())]?.failures ?? 0), 0);
}
