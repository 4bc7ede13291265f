import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { sleep } from '../../app/common/process';
import { takeOver, tryLock, withLock } from '../../app/engine/lock';
import { writeFile } from '../support/home';
import { scratchFolder, scratchHome } from '../support/scratch';
import { hiddenBeside, json, leftoversBeside } from './helpers';

const lockOf = ({ bundle }) => join(dirname(bundle), '.monitor-install.lock');
const deadPid = () => spawnSync(process.execPath, ['-e', '0']).pid;

/** As the shell installer writes it. */
function lockAs(path, pid, ageSeconds = 0) {
  writeFile(join(path, 'pid'), `${pid}\n`);
  writeFile(join(path, 'at'), `${Math.floor(Date.now() / 1000) - ageSeconds}\n`);
}

it('lets exactly one of 16 processes patch', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const results = await Promise.all(Array.from({ length: 16 }, () => json(home, 'install')));
  expect(results.map(({ exitCode }) => exitCode)).toEqual(Array(16).fill(0));
  expect(results.filter(({ changed }) => changed)).toHaveLength(1);
  const [backup, ...others] = hiddenBeside(plugin);
  expect(others).toEqual([]);
  expect(readFileSync(join(dirname(plugin.bundle), backup)).equals(plugin.pristine)).toBe(true);
});

it('keeps the bundle whole and the log in order while 16 processes install and roll back', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const results = await Promise.all(
    Array.from({ length: 16 }, (_, i) => json(home, i % 2 ? 'rollback' : 'install')),
  );
  for (const { error } of results) expect([undefined, 'changed-since-preview']).toContain(error?.code);
  // A write that was refused is logged too.
  const activity = (await json(home, 'activity')).activity.filter(({ outcome }) => outcome === 'done');
  expect(activity).toHaveLength(results.filter(({ changed }) => changed).length);
  expect(activity[0].after).toBe(plugin.hash());
  expect(activity.slice(1).map(({ after }) => after)).toEqual(
    activity.slice(0, -1).map(({ before }) => before),
  );
  expect(leftoversBeside(plugin)).toEqual([]);
});

it('honours the shell installer’s lock', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  lockAs(lockOf(plugin), process.pid);
  expect(await json(home, 'status')).toMatchObject({ installs: [{ locked: true }] });
  const error = { code: 'locked', message: expect.stringContaining(`process ${process.pid}`) };
  expect(await json(home, 'install')).toMatchObject({ exitCode: 1, changed: false, error });
  expect(readFileSync(join(lockOf(plugin), 'pid'), 'utf8')).toBe(`${process.pid}\n`);
});

it.each([
  ['whose process is dead', () => [deadPid(), 0]],
  ['that is older than 15 minutes', () => [process.pid, 901]],
])('gives a lock %s to one of two takers', async (_, owner) => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  lockAs(lockOf(plugin), ...owner());
  const results = await Promise.all([json(home, 'install'), json(home, 'install')]);
  expect(results.map(({ changed }) => changed).sort()).toEqual([false, true]);
  expect(results.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
  expect(leftoversBeside(plugin)).toEqual([]);
});

it('never lets two takers of a stale lock in together', async () => {
  const path = join(scratchFolder(), 'lock');
  const pid = deadPid();
  let inside = 0;
  let most = 0;
  const visit = async () => {
    most = Math.max(most, ++inside);
    await sleep(2);
    inside--;
  };
  for (let round = 0; round < 10; round++) {
    lockAs(path, pid);
    await Promise.all(Array.from({ length: 6 }, () => withLock(path, 30_000, visit)));
  }
  expect({ most, isLeft: existsSync(path) }).toEqual({ most: 1, isLeft: false });
});

it('leaves a lock with no owner alone at first, and then takes it', async () => {
  const path = join(scratchFolder(), 'lock');
  mkdirSync(path);
  const held = () => Promise.resolve(['pid', 'at'].map((name) => readFileSync(join(path, name), 'utf8')));
  await expect(withLock(path, 0, held)).rejects.toMatchObject({ reason: { code: 'locked' } });
  expect(await withLock(path, 6_000, held)).toEqual([
    `${process.pid}\n`,
    expect.stringMatching(/^\d{10}\n$/),
  ]);
});

it('lets every account read who holds a lock, whatever the umask', async () => {
  const path = join(scratchFolder(), 'lock');
  const umask = process.umask(0o077);
  const modes = await withLock(path, 0, async () =>
    readdirSync(path).map((name) => statSync(join(path, name)).mode & 0o777),
  ).finally(() => process.umask(umask));
  expect(modes).toEqual([0o644, 0o644, 0o644]);
});

it('keeps the lock of a process in another container, until it is no longer refreshed', async () => {
  const path = join(scratchFolder(), 'lock');
  const claim = writeFile(join(path, 'claim-1'), `${deadPid()} 1 abcdef pid:[1]`);
  expect(await tryLock(path, 60_000)).toBeNull();
  utimesSync(claim, 1, new Date(Date.now() - 61_000));
  const lock = await tryLock(path, 60_000);
  expect(lock.isHeld()).toBe(true);
  await lock.release();
});

it('keeps a lock that was handed over for the one who takes it over, but not for ever', async () => {
  const path = join(scratchFolder(), 'lock');
  const first = await tryLock(path, 60_000);
  await first.handOver();
  await first.release();
  expect(await tryLock(path, 0)).toBeNull();
  expect(await takeOver(path, 'another')).toBeNull();

  const second = await takeOver(path, first.id);
  expect(second.isHeld()).toBe(true);
  await second.handOver();
  for (const name of readdirSync(path)) utimesSync(join(path, name), 1, new Date(Date.now() - 401_000));
  const third = await tryLock(path, 60_000);
  expect(await takeOver(path, first.id)).toBeNull();
  await third.release();
});
