import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { startLookout } from './lookout';

const LOST = {
  id: 'a',
  sha256: '1',
  practice: false,
  situation: { kind: 'lost', action: 'repair', others: [] },
};
const UNCHECKED = { ...LOST, situation: { ...LOST.situation, others: ['adopt'] } };
const REPAIRED = { ...LOST, sha256: '2', situation: { kind: 'on' } };
const OFFLINE = { ok: false, problem: { transient: true } };
const REFUSED = { ok: false, problem: {} };

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** The manager has no method that writes, so a lookout that tried to would fail every test. */
function scene(installs) {
  const listeners = new Set();
  let saved;
  const world = {
    installs,
    announce: vi.fn(),
    report: vi.fn(),
    manager: {
      scan: vi.fn(async () => ({ ok: true, value: { installs: world.installs, machines: world.machines } })),
      adopt: vi.fn(async () => REFUSED),
      subscribe: (listener) => (listeners.add(listener), () => listeners.delete(listener)),
    },
    announced: { read: () => saved, write: (value) => (saved = value) },
    async start() {
      const stop = startLookout(world);
      await vi.advanceTimersByTimeAsync(0);
      return stop;
    },
    async change(next = world.installs, bots = undefined) {
      world.installs = next;
      listeners.forEach((listener) => listener({ type: 'changed', bots }));
      await vi.advanceTimersByTimeAsync(0);
    },
  };
  return world;
}

it('announces a loss once, even across launches, and keeps reporting it', async () => {
  const world = scene([LOST]);
  const stop = await world.start();
  await world.change();
  stop();
  await world.start();
  expect(world.announce.mock.calls).toEqual([[LOST, 'repairable']]);
  expect(world.report.mock.calls).toEqual([[[LOST]], [[LOST]], [[LOST]]]);
  expect(world.manager.adopt).not.toHaveBeenCalled();
});

it('does not announce a server’s loss again after it was out of reach', async () => {
  const far = { ...LOST, id: 'm1:a' };
  const world = scene([far]);
  await world.start();
  world.machines = [{ id: 'm1', state: 'offline' }];
  await world.change([]);
  world.machines = [{ id: 'm1', state: 'online' }];
  await world.change([far]);
  expect(world.announce).toHaveBeenCalledTimes(1);
});

it('announces it again if the patch is lost again after a repair', async () => {
  const world = scene([LOST]);
  await world.start();
  await world.change([REPAIRED]);
  expect(world.report).toHaveBeenLastCalledWith([]);
  await world.change([LOST]);
  expect(world.announce).toHaveBeenCalledTimes(2);
});

it('says nothing of a copy that is not in use, or is for practice', async () => {
  const world = scene([REPAIRED, { ...LOST, situation: { kind: 'unused' } }, { ...LOST, practice: true }]);
  await world.start();
  expect(world.report.mock.calls).toEqual([[[]]]);
  expect(world.announce).not.toHaveBeenCalled();
});

it('checks a new build first, without giving consent on the user’s behalf', async () => {
  const world = scene([UNCHECKED]);
  world.manager.adopt.mockResolvedValue({ ok: true });
  await world.start();
  expect(world.manager.adopt.mock.calls).toEqual([[{ id: 'a' }]]);
  expect(world.announce.mock.calls).toEqual([[UNCHECKED, 'repairable']]);
});

it('announces a build that fails the check, and does not check it again', async () => {
  const world = scene([UNCHECKED]);
  await world.start();
  await world.change();
  expect(world.manager.adopt).toHaveBeenCalledOnce();
  expect(world.announce.mock.calls).toEqual([[UNCHECKED, 'needs-a-look']]);
});

it('looks by the clock when no file event comes, and outlives a failed scan', async () => {
  const world = scene([LOST]);
  world.manager.scan.mockResolvedValueOnce({ ok: false });
  await world.start();
  expect(world.announce).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(15 * 60_000);
  expect(world.announce).toHaveBeenCalledOnce();
});

it('folds the changes that come during a check into one more look', async () => {
  const world = scene([UNCHECKED]);
  let finish;
  world.manager.adopt.mockReturnValue(new Promise((resolve) => (finish = resolve)));
  await world.start();
  for (let n = 0; n < 20; n++) await world.change();
  finish(REFUSED);
  await vi.advanceTimersByTimeAsync(0);
  expect(world.manager.scan).toHaveBeenCalledTimes(2);
});

it('once stopped, announces nothing, starts no further check and leaves no timer', async () => {
  const world = scene(['a', 'b'].map((id) => ({ ...UNCHECKED, id })));
  let finish;
  world.manager.adopt.mockReturnValue(new Promise((resolve) => (finish = resolve)));
  (await world.start())();
  finish(REFUSED);
  await world.change();
  expect(world.manager.adopt).toHaveBeenCalledOnce();
  expect(world.announce).not.toHaveBeenCalled();
  expect(vi.getTimerCount()).toBe(0);
});

it.each([
  ['passes', { ok: true }, ['repairable']],
  ['refuses the build', REFUSED, ['repairable', 'needs-a-look']],
])('tries a check again that found no network, until it %s', async (_, verdict, outlooks) => {
  const world = scene([UNCHECKED]);
  world.manager.adopt
    .mockResolvedValueOnce(OFFLINE)
    .mockResolvedValueOnce(OFFLINE)
    .mockResolvedValue(verdict);
  await world.start();
  await world.change();
  expect(world.manager.adopt).toHaveBeenCalledOnce();
  await vi.advanceTimersByTimeAsync(3_600_000);
  expect(world.manager.adopt).toHaveBeenCalledTimes(3);
  expect(world.announce.mock.calls.map(([, outlook]) => outlook)).toEqual(outlooks);
});

it('offers no one-click repair where the pack that was lost does not fit', async () => {
  const world = scene([{ ...LOST, situation: { kind: 'lost-pack', action: 'install', others: ['adopt'] } }]);
  await world.start();
  expect(world.announce.mock.calls).toEqual([[world.installs[0], 'needs-a-look']]);
});

it('looks only at the bot that has changed', async () => {
  const world = scene([REPAIRED]);
  await world.start();
  await world.change([REPAIRED], ['bot']);
  expect(world.manager.scan).toHaveBeenLastCalledWith({ bots: ['bot'] });
});
