import { expect, it } from 'vitest';
import { carriesToken, isFromOwnOrigin } from './guard';

it.each([
  [{ host: '127.0.0.1:4000' }, true],
  [{ host: '127.0.0.1:4000', origin: 'http://127.0.0.1:4000' }, true],
  [{ host: 'localhost:9000', origin: 'http://localhost:9000' }, true],
  [{ host: '127.0.0.1:4000', origin: 'http://127.0.0.1:4001' }, false],
  [{ host: '127.0.0.1:4000', origin: 'null' }, false],
  [{ host: 'other.test:4000', origin: 'http://other.test:4000' }, false],
  [{ host: 'localhost.other.test' }, false],
  [{}, false],
])('takes %j for its own origin: %s', (headers, expected) => {
  expect(isFromOwnOrigin(headers)).toBe(expected);
});

it('takes the whole token and nothing else', () => {
  expect(carriesToken({ authorization: 'Bearer abc' }, 'abc')).toBe(true);
  for (const authorization of [undefined, 'Bearer ', 'Bearer ab', 'Bearer abcd', 'abc']) {
    expect(carriesToken({ authorization }, 'abc')).toBe(false);
  }
});
