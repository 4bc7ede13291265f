import { expect, it } from 'vitest';
import { lastScheduledResult } from './scheduled-result';

const logOf = (lines) =>
  lines.toReversed().map((line) => {
    const [client, action, outcome] = line.split(' ');
    return { at: 1, by: { client }, action, outcome };
  });

it.each([
  [['window install done'], null],
  [['schedule repair done'], 'patch done'],
  [['schedule repair done', 'schedule restart done', 'window settings done'], 'patch done'],
  [['window rollback done', 'schedule restart done'], 'restart done'],
  [['schedule repair done', 'schedule restart still-busy'], 'restart still-busy'],
  [['schedule adopt incompatible', 'window settings done', 'window repair locked'], 'patch incompatible'],
  [['schedule adopt incompatible', 'window repair done'], null],
])('after %j, tells %s', (lines, expected) => {
  const result = lastScheduledResult(logOf(lines));
  expect(result && `${result.goal} ${result.outcome}`).toBe(expected);
});
