/** At the `economy` pace, the least time between a card's changes. The last one repeats. */
export const ECONOMY_GAPS_MS = [10_000, 30_000, 60_000];
