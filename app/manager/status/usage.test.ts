import { expect, it } from 'vitest';
import { summarise } from './usage';

const NOW = new Date(2026, 11, 10, 12).getTime();
const using = (calls) => ({
  version: 1,
  days: Object.fromEntries(
    Object.entries(calls).map(([day, n]) => [
      `2026-${day}`,
      { turns: 1, calls: n, fallbacks: 0, failures: 0 },
    ]),
  ),
});

it.each([
  ['nothing', {}, 0, { projectedCalls: 0, runsOutOn: null }],
  [
    'a whole month',
    { '11-30': 9000, '12-10': 1000 },
    2000,
    { projectedCalls: 3100, runsOutOn: '2026-12-20' },
  ],
  [
    'a card installed yesterday',
    { '12-09': 500, '12-10': 500 },
    0,
    { projectedCalls: 11_500, runsOutOn: '2026-12-28' },
  ],
  [
    'a budget that is spent',
    { '12-02': 300, '12-10': 1 },
    300,
    { runsOutOn: '2026-12-02', isAheadOfBudget: true },
  ],
  [
    'a budget that lasts',
    { '12-01': 100 },
    5000,
    { projectedCalls: 310, runsOutOn: null, isAheadOfBudget: false },
  ],
])('says when the calls run out, after %s', (_, calls, budget, expected) => {
  expect(summarise(using(calls), budget, NOW)).toMatchObject(expected);
});

it('counts this month alone, and lists each of its days', () => {
  const { total, month, earlier } = summarise(using({ '11-30': 9, '12-01': 1, '12-10': 2 }), 0, NOW);
  expect([total.calls, total.turns, month.length, earlier.map(({ day }) => day)]).toEqual([
    3,
    2,
    31,
    ['2026-11-30'],
  ]);
});
