// What stands in front of the plugin's two queues. e2e/gateway has them with the real ones.
import { expect, it, vi } from 'vitest';
import { IngressLanes } from './ingress-lanes';
import { PluginQueue } from './plugin-queue';

function sequential() {
  let last = Promise.resolve();
  return (_key, task) => (last = last.then(task, task));
}

it('lets the next task in on a release, and still reports how the first one ends', async () => {
  const queue = new PluginQueue();
  const enqueue = queue.wrap(sequential)();
  let release, fail;
  const first = enqueue('chat', async () => {
    await new Promise((resolve) => (release = resolve));
    queue.release({ isAwaited: true });
    await new Promise((_, reject) => (fail = reject));
  });
  const next = vi.fn(async () => undefined);
  const second = enqueue('chat', next);
  await vi.waitFor(() => expect(release).toBeDefined(), 30_000);
  expect(next).not.toHaveBeenCalled();
  release();
  await second;
  fail(new Error('Draining'));
  await expect(first).rejects.toThrow('Draining');
});

it('is through with a task that it need not wait for as soon as that is released', async () => {
  const queue = new PluginQueue();
  const forever = () => new Promise(() => queue.release({ isAwaited: false }));
  await expect(queue.wrap(sequential)()('chat', forever)).resolves.toBeUndefined();
});

function onDisk() {
  const lanes = new IngressLanes();
  const pending = ['a', 'b', 'c'].map((id) => ({ id, laneKey: 'chat:oc_1' }));
  const claims = [];
  const disk = {
    listPending: async () => pending,
    listClaims: async () => claims,
    claimNext: async ({ blockedLaneKeys }) =>
      blockedLaneKeys.includes('chat:oc_1') ? null : claims[claims.push(pending.shift()) - 1],
  };
  const queue = lanes.ingress(
    (options) => options.queue,
    () => disk,
  )({ accountId: 'default' });
  const inspect = lanes.inspector((eventId) => ({ eventId, laneKey: 'chat:oc_1' }));
  const claim = async () =>
    queue.claimNext({ blockedLaneKeys: (await queue.listClaims()).map(({ laneKey }) => laneKey) });
  return { release: () => lanes.release('default', 'oc_1'), inspect, claim, claims };
}

it('lets one more message out of a lane for each release, under the name that the plugin expects', async () => {
  const { release, inspect, claim, claims } = onDisk();
  for (const id of ['a', 'b', 'c']) {
    const row = await claim();
    expect([row.id, inspect(id).laneKey, await claim()]).toEqual([id, row.laneKey, null]);
    release();
  }
  expect(claims.map(({ laneKey }) => laneKey)).toEqual(Array(3).fill('chat:oc_1'));
});

it('renames no lane for a plugin that works its names out elsewhere', async () => {
  const { release, claim } = onDisk();
  await claim();
  release();
  expect(await claim()).toBeNull();
});
