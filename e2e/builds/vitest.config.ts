// Apart from `npm test`: a gateway for every build, and the cases that take minutes.
import { defineConfig } from 'vitest/config';
import { startingWith } from '../../scripts/test-order.ts';

export default defineConfig({
  test: {
    include: ['e2e/builds/*.test.ts', 'e2e/**/*.slow.test.ts', 'e2e/gateway/card.test.ts'],
    // For card.test.ts, which `npm test` runs on the newest build.
    env: { FPM_VERSION: '2026.7.35' },
    maxWorkers: 3,
    // Redrawing the summary would wipe out what Playwright prints meanwhile.
    reporters: [['default', { summary: false }]],
    sequence: {
      sequencer: startingWith(
        'e2e/builds/core-turns.test.ts',
        'e2e/cli/faults.slow.test.ts',
        'e2e/gateway/conversation.slow.test.ts',
        'e2e/gateway/restart-service.slow.test.ts',
        'e2e/managers/one-bot.slow.test.ts',
        'e2e/gateway/sample-button.slow.test.ts',
        'e2e/gateway/repair.slow.test.ts',
        'e2e/compat/running-bot.slow.test.ts',
        'e2e/managers/real-bot.slow.test.ts',
      ),
    },
    testTimeout: 480_000,
    hookTimeout: 900_000,
  },
});
