import { expect, it } from 'vitest';
import { outlookOf } from '../usage-words';
import { summarise } from './usage';

const NOW = new Date(2026, 11, 10, 12).getTime();
const using = (calls) =>
  Object.fromEntries(Object.entries(calls).map(([day, n]) => [`2026-${day}`, { turns: 1, calls: n }]));
const NO_LIMITS = { budget: 0, plan: null };

it.each([
  ['nothing', {}, 0, { projectedCalls: 0, budgetRunsOutOn: null, quotaRunsOutOn: null }],
  [
    'a whole month',
    { '11-30': 9000, '12-10': 1000 },
    2000,
    { projectedCalls: 3100, budgetRunsOutOn: '2026-12-20' },
  ],
  [
    'a card installed yesterday',
    { '12-09': 500, '12-10': 500 },
    0,
    { projectedCalls: 11_500, quotaRunsOutOn: '2026-12-28' },
  ],
  [
    'a budget that is spent',
    { '12-02': 300, '12-10': 1 },
    300,
    { budgetRunsOutOn: '2026-12-02', isAheadOfBudget: true },
  ],
  [
    'a budget that lasts',
    { '12-01': 100 },
    5000,
    { projectedCalls: 310, budgetRunsOutOn: null, isAheadOfBudget: false },
  ],
])('says when the calls run out, after %s', (_, calls, budget, expected) => {
  expect(summarise(using(calls), { budget, plan: null }, NOW)).toMatchObject(expected);
});

it('counts this month alone, and lists each of its days', () => {
  const { total, month, earlier } = summarise(using({ '11-30': 9, '12-01': 1, '12-10': 2 }), NO_LIMITS, NOW);
  expect([total.calls, total.turns, month.length, earlier.map(({ day }) => day)]).toEqual([
    3,
    2,
    31,
    ['2026-11-30'],
  ]);
});

it.each([
  [50_000, null, ['At this rate, the free plan’s quota of 10,000 runs out on Dec 28.']],
  [50_000, 'free', ['At this rate, the free plan’s quota of 10,000 runs out on Dec 28.']],
  [50_000, 'paid', ['At this rate the month ends on about 11,500 calls, within the budget of 50,000.']],
  [0, 'paid', ['At this rate the month ends on about 11,500 calls.']],
  [
    8000,
    'free',
    [
      'At this rate, the free plan’s quota of 10,000 runs out on Dec 28.',
      'At this rate, the budget of 8,000 runs out on Dec 24.',
    ],
  ],
])('with a budget of %d on the plan %s, gives the outlook', (budget, plan, expected) => {
  const usage = summarise(using({ '12-09': 500, '12-10': 500 }), { budget, plan }, NOW);
  expect(outlookOf(usage).remarks.map(({ en }) => en)).toEqual(expected);
});

it('counts a test that came before the install, and takes no rate from it', () => {
  const tested = { '2026-11-30': { calls: 7 }, '2026-12-01': { calls: 7 } };
  expect(summarise(tested, NO_LIMITS, NOW).projectedCalls).toBe(7);
  expect(summarise({ ...tested, ...using({ '12-10': 100 }) }, NO_LIMITS, NOW).projectedCalls).toBe(2207);
});

it('believes Feishu that the quota is spent, though our own count is far below it', () => {
  const misses = [{ result: 'failed', reason: 'quota', count: 1 }];
  const usage = summarise({ '2026-12-10': { turns: 1, calls: 9, failures: 3, misses } }, NO_LIMITS, NOW);
  expect(outlookOf(usage)).toMatchObject({
    isWarning: true,
    remarks: [{ en: expect.stringContaining('is spent') }],
  });
  expect(usage.total.misses).toEqual([...misses, { result: 'failed', reason: 'unknown', count: 2 }]);
});
