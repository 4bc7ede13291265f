import * as v from 'valibot';
import { DayCounts } from '../../../patches/card/contract/usage';
import { amount, flag, list } from '../../common/schema';

export type { DayCounts };

const day = v.pipe(v.string(), v.isoDate());
const days = list(v.object({ day, ...DayCounts.entries }));

/** What the card has cost, by the bot's own calendar. Other apps, and the plugin's own calls, are not in it. */
export const Usage = v.object({
  /** Such as `2026-12-25`. */
  today: day,
  /** Every day of this month, from the 1st to the last. */
  month: days,
  /** The days before this month that are still kept, oldest first. */
  earlier: days,
  /** This month's. */
  total: DayCounts,
  /** `monthlyBudget`; 0 for none. */
  budget: amount,
  /** What Feishu's free plan allows a whole tenant in a month. */
  freeQuota: amount,
  /** The month's calls, if the rate holds. */
  projectedCalls: amount,
  /** The day of this month on which the budget, or with none the free quota, is or will be spent. */
  runsOutOn: v.nullable(day),
  /** Turns take the economy pace, because the month's use is ahead of the budget. */
  isAheadOfBudget: flag,
});
export type Usage = v.InferOutput<typeof Usage>;
