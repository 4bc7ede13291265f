import type { DayCounts } from '../../../patches/card/contract/usage';

export type { DayCounts };

/** What the card has cost, by the bot's own calendar. Other apps, and the plugin's own calls, are not in it. */
export interface Usage {
  /** Such as `2026-12-25`. */
  today: string;
  /** Every day of this month, from the 1st to the last. */
  month: ({ day: string } & DayCounts)[];
  /** The days before this month that are still kept, oldest first. */
  earlier: ({ day: string } & DayCounts)[];
  /** This month's. */
  total: DayCounts;
  /** `monthlyBudget`; 0 for none. */
  budget: number;
  /** What Feishu's free plan allows a whole tenant in a month. */
  freeQuota: number;
  /** The month's calls, if the rate holds. */
  projectedCalls: number;
  /** The day of this month on which the budget, or with none the free quota, is or will be spent. */
  runsOutOn: string | null;
  /** Turns take the economy pace, because the month's use is ahead of the budget. */
  isAheadOfBudget: boolean;
}
