/** The calls that Feishu's free plan allows a whole company in a month. */
export const FREE_QUOTA = 10_000;
/** Leaves a fifth for the plugin's own calls and for other apps. */
export const FREE_PLAN_BUDGET = 8_000;
