import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const CARD = 'e2e/gateway/card.test.ts';
/** One build for each shape of the plugin's dispatcher. */
const CARD_VERSIONS = ['2026.9.5', '2026.7.35'];
const PATIENT = { testTimeout: 240_000, hookTimeout: 900_000 };

export default defineConfig({
  test: {
    // The long tests wait for a gateway part of the time. Each gateway takes 1 GB.
    maxWorkers: Math.min(availableParallelism() + 1, 4),
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{app,main,renderer,patches,scripts}/**/*.test.{ts,tsx}'],
          testTimeout: 60_000,
          hookTimeout: 300_000,
        },
      },
      {
        // These run what `npm run build` made, as real processes.
        test: {
          name: 'e2e',
          include: ['e2e/**/*.test.ts'],
          exclude: ['e2e/builds/**', '**/*.slow.test.ts', CARD],
          ...PATIENT,
        },
      },
      ...CARD_VERSIONS.map((version) => ({
        test: { name: `card on ${version}`, include: [CARD], env: { FPM_VERSION: version }, ...PATIENT },
      })),
    ],
  },
});
