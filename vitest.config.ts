import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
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
          exclude: ['e2e/builds/**'],
          testTimeout: 240_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
});
