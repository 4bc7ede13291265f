import * as v from 'valibot';
import { DayCounts, type Miss } from '../../../patches/card/contract/usage';
import { amount, flag, list } from '../../common/schema';

export type { DayCounts, Miss };

export const FeishuPlan = v.picklist(['free', 'paid']);
export type FeishuPlan = v.InferOutput<typeof FeishuPlan>;

const day = v.pipe(v.string(), v.isoDate());
const days = list(v.object({ day, ...DayCounts.entries }));

/** What the card, our tests and our samples have cost, by the bot's own calendar. Other apps, and the plugin's own calls, are not in it. */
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
  /** Null until the admin has said. Until then the free plan's quota is assumed. */
  plan: v.nullable(FeishuPlan),
  /** The month's calls, if the rate holds. */
  projectedCalls: amount,
  /** The days of this month on which each is, or will be, spent. */
  budgetRunsOutOn: v.nullable(day),
  quotaRunsOutOn: v.nullable(day),
  /** Turns take the economy pace, because the month's use is ahead of the budget. */
  isAheadOfBudget: flag,
});
export type Usage = v.InferOutput<typeof Usage>;
