import {
  chmodSync,
  chownSync,
  cpSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { run } from '../../app/openclaw/run';
import { lacks } from '../support/needs';
import { scratchHome } from '../support/scratch';
import { copyPackage, hiddenBeside, json } from './helpers';

const USER = { uid: 4321, gid: 4322 };
const everythingIn = (folder) => [
  folder,
  ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
];

it.skipIf(lacks(process.platform !== 'win32', 'file modes'))('keeps the mode', async () => {
  const home = scratchHome();
  const { bundle } = await home.addPlugin();
  chmodSync(bundle, 0o440);
  expect(await json(home, 'install')).toMatchObject({ changed: true });
  expect(lstatSync(bundle).mode & 0o777).toBe(0o440);
});

it.each([
  ['hard', linkSync],
  ['symbolic', symlinkSync],
])('leaves the other end of a %s link alone', async (_, link) => {
  const home = scratchHome();
  const { bundle, pristine } = await home.addPlugin();
  const shared = join(home.path, 'store.mjs');
  renameSync(bundle, shared);
  link(shared, bundle);
  expect(await json(home, 'install', bundle)).toMatchObject({
    changed: true,
    install: { bundle, status: 'patched' },
  });
  expect(readFileSync(shared).equals(pristine)).toBe(true);
});

describe.skipIf(lacks(process.getuid?.() === 0, 'root, to act as two users'))('with two users', () => {
  async function usersHome() {
    const home = scratchHome();
    const plugin = await home.addPlugin();
    const { cli } = copyPackage(home);
    // Node itself may be somewhere that only root can enter.
    const node = join(home.path, 'node');
    cpSync(process.execPath, node);
    for (const path of everythingIn(dirname(home.path))) chownSync(path, USER.uid, USER.gid);
    const asUser = async (...args) =>
      JSON.parse(
        (
          await run([node, cli, ...args, '--json'], {
            env: home.env,
            cwd: home.path,
            user: USER,
            timeoutMs: 60_000,
          })
        ).stdout,
      );
    return { home, plugin, asUser };
  }

  it('leaves nothing of root’s after sudo, so that the user can go on', async () => {
    const { home, asUser } = await usersHome();
    for (const args of ['install', 'settings language en', 'skill add']) {
      expect(await json(home, ...args.split(' '))).toMatchObject({ changed: true });
    }
    const isForeign = (path) => lstatSync(path).uid !== USER.uid || lstatSync(path).gid !== USER.gid;
    expect(everythingIn(home.path).filter(isForeign)).toEqual([]);
    expect(await asUser('rollback')).toMatchObject({ changed: true });
  });

  it('calls a read-only folder that, and not a lock', async () => {
    const { plugin, asUser } = await usersHome();
    chmodSync(dirname(plugin.bundle), 0o555);
    for (const flags of [[], ['--dry-run']]) {
      expect(await asUser('install', ...flags)).toMatchObject({
        changed: false,
        error: { code: 'read-only' },
      });
    }
    expect((await asUser('doctor')).findings.map(({ code }) => code)).toContain('read-only');
  });

  it('does not take over a file of another user’s', async () => {
    const { plugin, asUser } = await usersHome();
    chownSync(plugin.bundle, 0, 0);
    expect(await asUser('install')).toMatchObject({ changed: false, error: { code: 'not-owner' } });
    expect(hiddenBeside(plugin)).toEqual([]);
  });

  it('scans past a folder that it may not read', async () => {
    const { home, plugin, asUser } = await usersHome();
    const closed = await home.addPlugin({ stateDir: '.openclaw-closed' });
    chmodSync(closed.stateDir, 0o700);
    expect(await asUser('status')).toMatchObject({
      installs: [{ bundle: plugin.bundle }],
      searched: [{ outcome: 'found' }, { path: closed.stateDir, outcome: 'unreadable' }],
    });
  });
});
