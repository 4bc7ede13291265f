import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeFile } from '../../e2e/support/home';
import { scratchFolder } from '../../e2e/support/scratch';
import { restartCommand } from './restart';
import { findStateDirs } from './state-dirs';

/** A whole machine in a folder. `answers` maps the start of a command line to what it prints. */
function machine(os, answers = {}) {
  const root = scratchFolder();
  const home = join(root, 'home', '李 四');
  mkdirSync(home, { recursive: true });
  const ran = [];
  const run = (command) => {
    const line = command.join(' ');
    ran.push(line);
    const stdout = Object.entries(answers).find(([start]) => line.startsWith(start))?.[1];
    return Promise.resolve({
      exitCode: stdout === undefined ? 1 : 0,
      timedOut: false,
      stdout: stdout ?? '',
      stderr: '',
    });
  };
  const platform = {
    os,
    env: {},
    accountHome: home,
    systemRoot: root,
    wslRoot: join(root, 'wsl'),
    ownNode: null,
    run,
  };
  const folder = (...parts) => {
    mkdirSync(join(...parts), { recursive: true });
    return join(...parts);
  };
  const find = (env = {}) => findStateDirs({ ...platform, env });
  return { root, home, ran, answers, platform, folder, find };
}

it.each(['linux', 'darwin', 'win32'])('finds the default, profile, dev and legacy dirs on %s', async (os) => {
  const { home, folder, find } = machine(os);
  const [standard, dev, work, legacy] = ['.openclaw', '.openclaw-dev', '.openclaw-work', '.clawdbot'].map(
    (name) => folder(home, name),
  );
  expect(await find()).toMatchObject([
    { path: standard, source: 'default' },
    { path: dev, source: 'profile' },
    { path: work, source: 'profile' },
    { path: legacy, source: 'legacy', superseded: true },
  ]);
});

it('follows the environment’s overrides', async () => {
  const { root, home, find } = machine('linux');
  const paths = async (env) => (await find(env)).map(({ path }) => path);
  expect(await paths({ OPENCLAW_STATE_DIR: '~/bot' })).toContain(join(home, 'bot'));
  expect(await paths({ OPENCLAW_HOME: join(root, 'srv') })).toContain(join(root, 'srv', '.openclaw'));
  expect(await paths({ OPENCLAW_CONFIG_PATH: join(root, 'conf', 'bot.json') })).toContain(join(root, 'conf'));
  expect(await paths({ OPENCLAW_PROFILE: 'work' })).toEqual([join(home, '.openclaw')]);
});

it('looks in the home of the user behind sudo', async () => {
  const { root, find } = machine('linux');
  writeFile(join(root, 'etc', 'passwd'), 'root:x:0:0::/root:/bin/sh\nbot:x:1000:1000::/srv/bot:/bin/sh\n');
  expect((await find({ SUDO_USER: 'bot' })).map(({ path }) => path)).toContain(
    join(root, 'srv', 'bot', '.openclaw'),
  );
});

it('enters only the WSL distros that run already', async () => {
  const { root, folder, platform, find } = machine('win32', { 'wsl.exe --list --running': 'Ubuntu\r\n' });
  const running = folder(root, 'wsl', 'Ubuntu', 'home', 'wang', '.openclaw-work');
  folder(root, 'wsl', 'Stopped', 'home', 'wang', '.openclaw');
  const dirs = (await find()).filter(({ source }) => source === 'wsl');
  expect(dirs.map(({ guest }) => guest.distro)).not.toContain('Stopped');
  expect(
    restartCommand(
      dirs.find(({ path }) => path === running),
      platform,
    ).command,
  ).toBe("wsl -d Ubuntu -- bash -ilc 'openclaw --profile work gateway restart'");
});

it('finds the state dirs that containers mount, and asks Docker only if it is there', async () => {
  const { root, ran, answers, platform, find } = machine('linux', { 'docker ps': 'ab12\ncd34\n' });
  const mounts = [{ Type: 'bind', Source: join(root, 'data'), Destination: '/home/node/.openclaw' }];
  const containers = [
    { name: '/cli', mounts, ports: {} },
    { name: '/gateway', mounts, ports: { '18789/tcp': [{ HostPort: '28789' }] } },
  ];
  answers['docker inspect'] = containers.map((container) => JSON.stringify(container)).join('\n');
  await find();
  expect(ran).toEqual([]);

  writeFile(join(root, 'var', 'run', 'docker.sock'), '');
  const [, mounted] = await find();
  expect(mounted).toMatchObject({ path: join(root, 'data'), source: 'docker', guest: { port: 28789 } });
  expect(restartCommand(mounted, platform).command).toBe('docker restart gateway');
});

it('takes a stopped container for the gateway only if nothing else runs that state dir', async () => {
  const { root, home, answers, platform, folder, find } = machine('linux', { 'docker ps': 'ab12\n' });
  writeFile(join(root, 'var', 'run', 'docker.sock'), '');
  const mounts = [{ Type: 'bind', Source: folder(home, '.openclaw'), Destination: '/home/node/.openclaw' }];
  const ports = { '18789/tcp': [{ HostPort: '28789' }] };
  const restartWith = async (containers) => {
    answers['docker inspect'] = Object.entries(containers)
      .map(([name, running]) => JSON.stringify({ name, running, mounts, ports }))
      .join('\n');
    return restartCommand((await find())[0], platform).command;
  };
  expect(await restartWith({ old: false })).toBe('docker restart old');
  expect(await restartWith({ old: false, new: true })).toBe('docker restart new');
  writeFile(
    join(home, '.config', 'systemd', 'user', 'openclaw-gateway.service'),
    '[Service]\nExecStart=node index.js gateway\n',
  );
  expect(await restartWith({ old: false })).toBe('openclaw gateway restart');
  expect(await restartWith({ new: true })).toBe('docker restart new');
});
