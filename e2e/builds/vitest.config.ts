// Apart from `npm test`: a gateway for every build, and the cases that take minutes.
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['e2e/builds/*.test.ts', 'e2e/**/*.slow.test.ts', 'e2e/cli/faults.test.ts'],
    env: { FPM_SLOW: '1' },
    maxWorkers: 3,
    testTimeout: 480_000,
    hookTimeout: 900_000,
  },
});
