import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tryBotLock } from '../../app/manager/stores/operation';
import { scratchHome } from '../support/scratch';
import { json, snapshot, updatePlugin } from './helpers';

async function afterAnUpdate(...before) {
  const home = scratchHome();
  const old = await home.addPlugin({ version: '2026.9.4' });
  for (const command of ['install', ...before]) await home.cli(command);
  return { home, old, plugin: await updatePlugin(home, old, '2026.9.5') };
}

it('notices that an update removed the patch, and puts it back on the new copy', async () => {
  const { home, plugin } = await afterAnUpdate();
  expect((await json(home, 'status')).installs).toMatchObject([
    { version: '2026.9.4', status: 'patched', active: false, inactiveReason: 'retired', lost: false },
    { version: '2026.9.5', status: 'pristine', active: true, lost: true, next: 'repair' },
  ]);
  expect((await home.cli('status')).stdout).toContain('an update removed it');
  const install = { bundle: plugin.bundle, status: 'patched', lost: false };
  expect(await json(home, 'repair')).toMatchObject({ exitCode: 0, changed: true, results: [{ install }] });
  expect(await json(home, 'repair')).toMatchObject({ exitCode: 0, changed: false });
  expect((await json(home, 'activity')).activity[0]).toMatchObject({ action: 'repair', outcome: 'done' });
});

it('does nothing after the user’s own rollback', async () => {
  const { home } = await afterAnUpdate('rollback');
  const before = snapshot(home.path);
  expect(await json(home, 'repair')).toMatchObject({ exitCode: 0, changed: false });
  expect(snapshot(home.path)).toEqual(before);
});

it('takes a rollback after the update as the wish to stay unpatched', async () => {
  const { home } = await afterAnUpdate();
  await home.cli('rollback');
  expect(await json(home, 'repair')).toMatchObject({ exitCode: 0, changed: false });
});

it('leaves alone a build that is not a published release', async () => {
  const { home, plugin } = await afterAnUpdate();
  writeFileSync(join(plugin.root, 'package.json'), '{ "name": "@openclaw/feishu" }');
  writeFileSync(plugin.bundle, '// a fork\n', { flag: 'a' });
  const before = plugin.hash();
  expect(await json(home, 'repair')).toMatchObject({
    exitCode: 1,
    changed: false,
    error: { code: 'not-a-release' },
  });
  expect(plugin.hash()).toBe(before);
});

it('never runs twice at once', async () => {
  const { home, plugin } = await afterAnUpdate();
  const lock = await tryBotLock(join(plugin.stateDir, 'feishu-patch'));
  const second = await json(home, 'repair').finally(lock.release);
  expect(second).toMatchObject({ changed: false, error: { code: 'locked' } });
  expect(readFileSync(plugin.bundle).equals(plugin.pristine)).toBe(true);
  expect(await json(home, 'repair')).toMatchObject({ changed: true });
});

it('takes that wish on a build that it does not know, too', async () => {
  const { home, plugin } = await afterAnUpdate();
  writeFileSync(plugin.bundle, '// a later build\n', { flag: 'a' });
  expect(await json(home, 'rollback')).toMatchObject({
    exitCode: 0,
    changed: false,
    install: { lost: false },
  });
});

it('leaves alone a shared copy that was rolled back from another state dir', async () => {
  const home = scratchHome();
  const shared = await home.addPlugin({
    at: '../shared',
    config: { plugins: { load: { paths: ['~/shared'] } } },
  });
  cpSync(shared.stateDir, `${shared.stateDir}-other`, { recursive: true });
  await home.cli('install', '--all');
  await home.cli('rollback', '--state-dir', shared.stateDir);
  expect(await json(home, 'repair')).toMatchObject({ exitCode: 0, changed: false });
  expect((await json(home, 'status')).installs).toMatchObject([
    { status: 'pristine' },
    { status: 'pristine' },
  ]);
});
