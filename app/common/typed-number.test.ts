import { expect, it } from 'vitest';
import { CALLS, SSH_PORT } from './quantities';
import { readNumber } from './typed-number';

const WRITTEN: [number, string[]][] = [
  [0, ['0', '0.00', '零']],
  [7, ['007', ' 7\n', '\u3000７\u3000']],
  [15, ['十五']],
  [2500, ['2.5k', '2千5', '两千五百', '2,500']],
  [
    10_000,
    ['10k', '10 K', '10,000', '10 000', '10\u202f000', '10000.00', '10,000.000', '１０，０００', '1w'],
  ],
  [10_500, ['1万0500', '1万5百']],
  [11_000, ['1.1万']],
  [15_000, ['1.5万', '１。５万', '1万5', '1万5千', '1万5000', '一万五', '１５ｋ']],
  [50_000, ['5万', '5 萬', '五万', '5万次', '50,000 calls']],
  [250_000, ['25万', '二十五万']],
  [1_000_000, ['1,000,000', '100万', '一百万', '1,000k']],
  [120_000_000, ['1.2亿', '1亿2千万']],
];

it.each(WRITTEN.flatMap(([value, forms]) => forms.map((typed) => [typed, value] as const)))(
  'reads %j as %d',
  (typed, value) => expect(readNumber(typed, CALLS)).toEqual({ value }),
);

const REFUSED = {
  'cannot be read as a number': [
    ...['', 'lots', 'k', '万', '5m', '1e5', '0x10', '10²', '①', '5万多', '10k-20k', '三四万', '1.2.3', '--5'],
    ...[
      '10,5',
      '1,0000',
      '0,500',
      '10,',
      '1,000 000',
      '1 2',
      '1万50',
      '1.5万5',
      '1万万',
      '1万20千',
      '5千3万2万',
    ],
  ],
  'can be read in two ways': ['10.000', '1.500'],
  'is not a whole number': ['0.5', '10000.01', '1.23456万'],
  'is too small': ['-5', '－1万'],
  'is too large': ['9007199254740993'],
};

it.each(Object.entries(REFUSED).flatMap(([why, forms]) => forms.map((typed) => [typed, why])))(
  'says that %j %s, and what to type',
  (typed, why) =>
    expect(readNumber(typed, CALLS)).toEqual({
      mistake: { en: `“${typed}” ${why}. ${CALLS.hint.en}`, zh: expect.stringContaining(CALLS.hint.zh) },
    }),
);

it('holds a number to its own range, ends included', () => {
  const values = ['0', '1', '65,535', '65536', '7万'].map((typed) => readNumber(typed, SSH_PORT).value);
  expect(values).toEqual([undefined, 1, 65_535, undefined, undefined]);
});
