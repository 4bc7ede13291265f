// "Keep it on" under Debian's own cron, and its message through a real plugin's client.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { run } from '../../app/openclaw/run';
import { findOnPath } from '../../scripts/programs';
import { feishuApp } from '../compat/feishu-app';
import { scratchCrontab } from '../support/crontab';
import { lacks } from '../support/needs';
import { scratchHome } from '../support/scratch';
import { copyPackage, json } from './helpers';

const CRON = '/usr/sbin/cron';
const hasCron = process.getuid?.() === 0 && existsSync(CRON) && Boolean(findOnPath('useradd'));

it.skipIf(lacks(hasCron, 'root, and Debian’s cron'))('is run by cron, from an awkward path', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const app = copyPackage(home);
  const name = `fpm-${process.pid}`;
  execFileSync('useradd', ['--no-create-home', '--home-dir', home.path, name]);
  onTestFinished(async () => {
    await run(['crontab', '-u', name, '-r'], { timeoutMs: 10_000 });
    execFileSync('userdel', ['--force', name]);
  });
  execFileSync('chown', ['-R', `${name}:`, dirname(home.path)]);
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, name])));
  const env = {
    ...home.env,
    XDG_CONFIG_HOME: join(home.path, `it's 100% "odd" \\\\ \\% $HOME`),
    XDG_RUNTIME_DIR: undefined,
    DBUS_SESSION_BUS_ADDRESS: undefined,
  };
  const account = {
    cli: (...args) =>
      run([process.execPath, app.cli, ...args], {
        env,
        cwd: home.path,
        user: { uid, gid },
        timeoutMs: 60_000,
      }),
  };
  const table = () => execFileSync('crontab', ['-u', name, '-l'], { encoding: 'utf8' });
  const setTable = (input) => execFileSync('crontab', ['-u', name, '-'], { input });

  const theirs = '# 备份\n0 3 1 1 * true\n';
  setTable(theirs);
  await account.cli('install');
  const patched = plugin.hash();
  expect(await json(account, 'watch', 'on')).toMatchObject({ on: true, scheduler: 'cron' });
  writeFileSync(plugin.bundle, plugin.pristine);
  // Only the time is changed, so that the wait is one minute at most.
  setTable(table().replace('*/5 ', '* '));

  // Where the machine's own cron runs, this one ends at once and that one does the work.
  const cron = spawn(CRON, ['-f'], { stdio: 'ignore' });
  const ended = once(cron, 'exit');
  onTestFinished(() => (cron.kill(), ended));
  await vi.waitUntil(async () => (await json(account, 'watch')).lastRunAt, {
    timeout: 200_000,
    interval: 5_000,
  });
  expect(plugin.hash()).toBe(patched);

  expect(await json(account, 'remove')).toMatchObject({ exitCode: 0 });
  expect(table()).toBe(theirs);
});

it.skipIf(lacks(process.platform === 'linux', 'Linux'))(
  'tells the admin once that the card is back, and once that it is not',
  async () => {
    const { feishu, home, plugin, cli } = await feishuApp({ channel: { allowFrom: ['ou_admin'] } });
    const cron = scratchCrontab(home);
    // What leads the plugin to the stand-in.
    const { NODE_EXTRA_CA_CERTS, NODE_OPTIONS, FPM_FEISHU_PORT, NODE_COMPILE_CACHE } = home.env;
    const tick = () =>
      cron.tick({
        NODE_EXTRA_CA_CERTS,
        NODE_OPTIONS,
        FPM_FEISHU_PORT,
        NODE_COMPILE_CACHE,
        npm_config_offline: 'true',
      });
    const sent = () =>
      feishu.calls
        .filter(({ op, code }) => op !== 'token' && code === 0)
        .map(({ body }) => `${body.receive_id} ${body.content}`);
    await cli('install');
    await cli('settings', 'language', 'en');
    expect(await json({ cli }, 'watch', 'on', '--tell', 'ou_stranger')).toMatchObject({
      error: { code: 'unknown-person' },
    });
    expect(await json({ cli }, 'watch', 'on', '--tell', 'ou_admin')).toMatchObject({
      tell: { openId: 'ou_admin' },
    });
    await tick();
    expect(sent()).toEqual([]);

    writeFileSync(plugin.bundle, plugin.pristine);
    await tick();
    await tick();
    expect(sent()).toEqual([expect.stringMatching(/^ou_admin .*It has been put back/)]);

    writeFileSync(plugin.bundle, plugin.pristine);
    appendFileSync(plugin.bundle, '// Not a published release.\n');
    await tick();
    await tick();
    expect(sent().slice(1)).toEqual([expect.stringMatching(/^ou_admin .*It could not be put back/)]);
    expect(await json({ cli }, 'watch')).toMatchObject({ lastMessage: { delivered: true } });
  },
);
