import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { createRescanQueue } from './rescan';

/** A queue with its first scan under way. Each scan ends when the test says so. */
async function busyQueue() {
  const scans = [];
  const rescan = createRescanQueue(
    (bots) => new Promise((finish, fail) => scans.push({ bots, finish, fail })),
  );
  const first = rescan(['a']);
  await setImmediate();
  return { scans, rescan, first };
}

it.each([
  { requests: [['b'], ['c', 'b']], merged: ['b', 'c'] },
  { requests: [['b'], undefined, ['c']], merged: undefined },
  { requests: [[], []], merged: [] },
])('merges $requests, asked for during a scan, into one more', async ({ requests, merged }) => {
  const { scans, rescan } = await busyQueue();
  let answered = 0;
  for (const bots of requests) void rescan(bots).then(() => answered++);
  await setImmediate();
  expect(scans).toHaveLength(1);
  scans[0].finish();
  await setImmediate();
  expect(answered).toBe(0);
  scans[1].finish();
  await setImmediate();
  expect(answered).toBe(requests.length);
  expect(scans.map(({ bots }) => bots)).toEqual([['a'], merged]);
});

it('scans again after a scan that failed', async () => {
  const { scans, rescan, first } = await busyQueue();
  void rescan(['b']);
  scans[0].fail(new Error('broken'));
  await expect(first).rejects.toThrow('broken');
  await setImmediate();
  expect(scans[1].bots).toEqual(['b']);
});
