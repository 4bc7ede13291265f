import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { startingWith } from './scripts/test-order.ts';

export default defineConfig({
  test: {
    // The long tests wait for a gateway part of the time. Each gateway takes 1 GB.
    maxWorkers: Math.min(availableParallelism() + 1, 4),
    // Redrawing the summary would wipe out what Playwright prints meanwhile.
    reporters: [['default', { summary: false }]],
    sequence: { sequencer: startingWith('e2e/gateway/card.test.ts', 'e2e/cli/watch.test.ts') },
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{app,main,renderer,patches,scripts}/**/*.test.{ts,tsx}'],
          testTimeout: 120_000,
          hookTimeout: 300_000,
        },
      },
      {
        // These run what `npm run build` made, as real processes.
        test: {
          name: 'e2e',
          include: ['e2e/**/*.test.ts'],
          exclude: ['e2e/builds/**', '**/*.slow.test.ts'],
          testTimeout: 240_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
});
