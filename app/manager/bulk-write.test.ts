import { expect, it } from 'vitest';
import { writeInSequence } from './bulk-write';

it.each([
  ['install', 'connection-lost', ['first']],
  ['install', 'rolled-back', ['first']],
  ['install', 'read-only', ['first', 'second']],
  ['rollback', 'connection-lost', ['first', 'second']],
  ['rollback', 'restart-cancelled', ['first']],
])('a bulk %s that meets %s reaches %j', async (kind, code, expected) => {
  const reached = [];
  const write = async () => ({ ok: false, problem: { code } });
  for await (const [target] of writeInSequence(kind, ['first', 'second'], write)) reached.push(target);
  expect(reached).toEqual(expected);
});
