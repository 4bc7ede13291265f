import { defineConfig } from '@playwright/test';
import { chromiumOptions } from './scripts/programs';

// Every spec runs what `npm run build` made.
export default defineConfig({
  outputDir: 'test-results/playwright',
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000, toPass: { timeout: 30_000 } },
  reporter: 'list',
  projects: [
    {
      name: 'chromium',
      testDir: 'e2e/window',
      testMatch: '*.spec.ts',
      use: { launchOptions: chromiumOptions, locale: 'en-US', screenshot: 'only-on-failure' },
    },
    { name: 'electron', testDir: 'e2e/electron', testMatch: '*.spec.ts' },
    { name: 'package', testDir: 'e2e/package', testMatch: '*.spec.ts', timeout: 600_000, workers: 1 },
  ],
});
