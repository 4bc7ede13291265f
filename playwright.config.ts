import { defineConfig } from '@playwright/test';
import { chromiumOptions } from './scripts/programs';

const SLOW = '*.slow.spec.ts';
const inChromium = {
  launchOptions: chromiumOptions,
  locale: 'en-US',
  screenshot: 'only-on-failure',
} as const;

// Every spec runs what `npm run build` made.
export default defineConfig({
  outputDir: 'test-results/playwright',
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 240_000,
  expect: { timeout: 60_000, toPass: { timeout: 60_000 } },
  reporter: 'list',
  projects: [
    { name: 'chromium', testDir: 'e2e/window', testMatch: '*.spec.ts', testIgnore: SLOW, use: inChromium },
    { name: 'slow', testDir: 'e2e', testMatch: SLOW, use: inChromium, timeout: 480_000 },
    { name: 'electron', testDir: 'e2e/electron', testMatch: '*.spec.ts' },
    { name: 'windows', testDir: 'e2e/windows', testMatch: '*.spec.ts', workers: 1, use: inChromium },
    { name: 'package', testDir: 'e2e/package', testMatch: '*.spec.ts', timeout: 600_000, workers: 1 },
  ],
});
