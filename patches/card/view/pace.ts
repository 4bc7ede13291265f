/** At the `economy` pace, the least time between a card's changes. The last one repeats. */
export const ECONOMY_GAPS_MS = [10_000, 30_000, 60_000];

/**
 * 80 characters a second, which is faster than anyone reads. A faster typewriter would run out of text sooner, and
 * need more writes. Feishu advises against changing the speed in mid-stream, so one has to suit every model.
 * With `fast`, a write first shows whatever is left of the one before, so a faster model is never held up for long.
 */
export const TYPEWRITER = {
  print_frequency_ms: { default: 25 },
  print_step: { default: 2 },
  print_strategy: 'fast',
};
