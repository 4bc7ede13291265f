// What a rehearsal may not do, whatever the build that it runs.
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { listen } from '../rig/serve';
import { scratchFolder } from '../support/scratch';
import { rehearsalOf, stranger, wrapFactory } from './stranger';

/** When each file last changed in any way. Links are not followed. */
function changeTimes(path) {
  const stats = lstatSync(path);
  const names = stats.isDirectory() ? readdirSync(path) : [];
  return [`${path} ${stats.ctimeMs}`, ...names.flatMap((name) => changeTimes(join(path, name)))];
}

/** From now on, the temp folder. */
function ownTmp() {
  const tmp = scratchFolder();
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, tmp);
  onTestFinished(() => void vi.unstubAllEnvs());
  return tmp;
}

it('keeps a build from the network, the user’s secrets and the live install', async () => {
  const install = await stranger({ version: '2026.7.35' });
  const { home, plugin } = install;
  Object.assign(home.env, { FEISHU_APP_SECRET: 'the-users-secret', OPENCLAW_STATE_DIR: plugin.stateDir });
  const tmp = ownTmp();
  const server = createServer((_, response) => response.end());
  const connected = vi.fn();
  const { port, close } = await listen(server.on('connection', connected));
  onTestFinished(close);
  const before = changeTimes(home.path);

  const { passed, report } = await rehearsalOf(
    install,
    `{
    if (process.env.FEISHU_APP_SECRET) throw new Error('The secret is here.');
    for (const scheme of ['http', 'https']) await fetch(scheme + '://127.0.0.1:${port}/').catch(() => {});
    const { writeFileSync } = await import('node:fs');
    writeFileSync(new URL('written', import.meta.url), '');
    for (const name of ['HOME', 'OPENCLAW_STATE_DIR']) writeFileSync(process.env[name] + '/written', '');
  }`,
  );
  expect(passed, report).toBe(true);
  expect(connected).not.toHaveBeenCalled();
  expect(changeTimes(home.path)).toEqual(before);
  expect(readdirSync(tmp)).toEqual([]);
});

it('stops a build that hangs, and does not pin it', async () => {
  const pidFile = join(scratchFolder(), 'pid');
  const mutate = wrapFactory(`
    process.getBuiltinModule('fs').writeFileSync(${JSON.stringify(pidFile)}, String(process.pid));
    for (;;);
  `);
  const { manager, inUse } = await stranger({ version: '2026.7.35', mutate });
  const { id } = await inUse();
  const tmp = ownTmp();

  // The clock jumps to the time limit once the build is stuck, and again once the control is.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const pid = () => Number(existsSync(pidFile) && readFileSync(pidFile, 'utf8'));
  const stuck = new Set([0]);
  const watch = setInterval(() => {
    if (stuck.has(pid())) return;
    stuck.add(pid());
    vi.runOnlyPendingTimers();
  }, 100);
  onTestFinished(() => {
    clearInterval(watch);
    vi.useRealTimers();
  });
  const { problem } = await manager.adopt({ id, consent: true });

  expect(problem.report).toMatch(/plugin: passed\nA plain turn: DID NOT FINISH.*stopped at its time limit/s);
  expect(() => process.kill(pid(), 0)).toThrow('ESRCH');
  expect(await inUse()).toMatchObject({ status: 'unknown', support: null });
  expect(readdirSync(tmp)).toEqual([]);
});

it.each([
  [{ node: 'no-such-node' }, /ended early.*ENOENT/s],
  [{ core: 'no-such-folder' }, /Load the patched plugin: FAILED\n.*no-such-folder/],
  [{ childScript: 'no-such-script' }, /Prepare a scratch folder: FAILED\n.*no-such-script/],
])('reports that it cannot run with %j', async (broken, report) => {
  const install = await stranger({ version: '2026.7.35' });
  expect(await rehearsalOf(install, '', broken)).toEqual({
    passed: false,
    verdict: 'not-checked',
    report: expect.stringMatching(report),
  });
});
