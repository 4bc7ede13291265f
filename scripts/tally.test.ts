import { expect, it } from 'vitest';
import { summarise, tallyOf } from './tally';

const vitest = { numPassedTests: 5, numFailedTests: 0, numTotalTests: 7 };
const playwright = { stats: { expected: 3, unexpected: 1, flaky: 1, skipped: 0 } };

it('adds up both runners in one line', () => {
  expect(summarise([tallyOf(vitest, true), tallyOf(playwright, false)], true)).toEqual({
    ok: false,
    lines: ['8 passed, 2 failed, 2 skipped'],
  });
});

it('fails a runner that broke without failing a test', () => {
  expect(tallyOf(vitest, false).failed).toBe(1);
  expect(tallyOf(undefined, true).failed).toBe(1);
});

it('lets a skip pass only where skips are allowed', () => {
  expect(summarise([tallyOf(vitest, true)], true).ok).toBe(true);
  expect(summarise([tallyOf(vitest, true)], false).ok).toBe(false);
});
