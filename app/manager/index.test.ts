import { spawn } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { managerIn, value } from '../../e2e/support/manager';
import { scratchHome } from '../../e2e/support/scratch';
import { lock } from '../../e2e/window/states';
import { dispatch } from './dispatch';

it('announces each step of a write, and is idle only after it', async () => {
  const home = scratchHome();
  await home.addPlugin();
  const { manager, target, inUse } = managerIn(home);
  const events = [];
  manager.subscribe(() => {
    throw new Error('A window that has closed.');
  });
  manager.subscribe(({ type, step }) => type !== 'operation' && events.push(step ?? type));
  void manager.install(await target());
  await manager.idle();
  expect(await inUse()).toMatchObject({ status: 'patched' });
  expect(events).toEqual(['check', 'backup', 'patch', 'verify', 'changed']);
});

it('notices when another program changes the plugin', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const { manager, target } = managerIn(home);
  const request = await target();
  const listener = vi.fn();
  manager.subscribe(listener);
  onTestFinished(manager.watch());
  writeFileSync(plugin.bundle, 'export {};');
  await vi.waitFor(
    () => expect(listener).toHaveBeenCalledWith({ type: 'changed', bots: [expect.any(String)] }),
    30_000,
  );
  rmSync(plugin.root, { recursive: true });
  expect(await manager.install(request)).toMatchObject({ problem: { code: 'gone' } });
});

it('notices when the program that holds the plugin’s lock is killed', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const holder = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
  onTestFinished(() => void holder.kill());
  lock(plugin, holder.pid);
  const { manager, inUse } = managerIn(home);
  expect(await inUse()).toMatchObject({ locked: true });
  const listener = vi.fn();
  manager.subscribe(listener);
  onTestFinished(manager.watch());
  holder.kill('SIGKILL');
  await vi.waitFor(
    () => expect(listener).toHaveBeenCalledWith({ type: 'changed', bots: [expect.any(String)] }),
    30_000,
  );
  expect(await inUse()).toMatchObject({ locked: false });
});

it('saves choices in the order in which they were made, however quickly', async () => {
  const { manager } = managerIn(scratchHome());
  const themes = [...Array(12).fill('light'), 'dark'];
  const saved = [];
  await Promise.all(
    themes.map(async (theme, index) => {
      await value(manager.preferences({ set: { theme } }));
      saved.push(index);
    }),
  );
  expect(saved).toEqual([...themes.keys()]);
  expect(await value(manager.preferences({}))).toMatchObject({ theme: 'dark' });
});

it('offers a practice install, on which all but the restart works', async () => {
  const { manager, scan, target } = managerIn(scratchHome());
  await value(manager.startPractice({}));
  const {
    bots: [practice],
    installs,
  } = await scan();
  expect(practice.practice).toBe(true);
  expect(installs).toMatchObject([{ status: 'pristine', support: 'tested' }]);
  expect(await value(manager.install({ ...(await target()), restart: true }))).toMatchObject({
    changed: true,
    restart: { result: 'not-running', advice: { code: 'practice-restart' } },
  });
  expect((await value(manager.doctor(practice))).findings).toEqual([]);
  await value(manager.endPractice({}));
  expect((await scan()).installs).toEqual([]);
  expect(existsSync(practice.stateDir)).toBe(false);
}, 240_000);

it.each([
  ['constructor', {}],
  ['watch', {}],
  ['scan', null],
  ['remove', []],
  ['remove', { id: undefined }],
  ['install', { id: 'x' }],
  ['install', { id: 'x', seen: '0'.repeat(64), bundle: 'some/path' }],
  ['settings', { id: 'x', set: { language: 'fr' } }],
  ['preferences', { set: { folders: ['/'] } }],
  ['addFolder', { path: 'a'.repeat(5000) }],
])('refuses %s with %j from the page', async (method, request) => {
  expect(await dispatch(managerIn(scratchHome()).manager, method, request)).toMatchObject({
    problem: { code: 'bad-request' },
  });
});

it('takes no path as an id', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const result = await dispatch(managerIn(home).manager, 'install', {
    id: plugin.bundle,
    seen: plugin.hash(),
  });
  expect(result).toMatchObject({ problem: { code: 'gone' } });
});
