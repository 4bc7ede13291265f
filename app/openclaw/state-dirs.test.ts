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

it('reads systemd units, and keeps none of their secrets', async () => {
  const { root, home, platform, find } = machine('linux');
  writeFile(join(home, 'bot.env'), 'OPENCLAW_GATEWAY_TOKEN=s3cret\nexport OPENCLAW_GATEWAY_PORT="19100"\n');
  writeFile(
    join(home, '.config/systemd/user/openclaw-gateway-x.service'),
    '[Service]\nExecStart=/usr/bin/node /opt/openclaw/dist/index.js \\\n gateway\nEnvironment="OPENCLAW_STATE_DIR=%h/my bot" KEY=s3cret\nEnvironmentFile=-%h/bot.env\n',
  );
  writeFile(
    join(root, 'etc/systemd/system/openclaw-gateway.service'),
    '[Service]\nUser=bot\nExecStart=/usr/bin/openclaw --profile ops gateway --port=19200\n',
  );
  const dirs = await find();
  expect(dirs.slice(1)).toMatchObject([
    { path: join(home, 'my bot'), source: 'service', port: 19100 },
    { path: join(root, 'home', 'bot', '.openclaw-ops'), source: 'service', port: 19200 },
  ]);
  expect(JSON.stringify(dirs)).not.toContain('s3cret');
  expect(restartCommand(dirs[2], platform).command).toBe('sudo systemctl restart openclaw-gateway.service');
});

it('reads a launchd agent and the file of variables that it names', async () => {
  const { home, find } = machine('darwin');
  const file = writeFile(join(home, 'R&D.env'), `export OPENCLAW_STATE_DIR='${join(home, 'R&D')}'\n`);
  const strings = ['/bin/sh', 'wrapper.sh', file.replace('&', '&amp;'), 'node', 'gateway'].map(
    (word) => `<string>${word}</string>`,
  );
  writeFile(
    join(home, 'Library/LaunchAgents/ai.openclaw.gateway.plist'),
    `<plist><dict><key>ProgramArguments</key>\n<array>${strings.join('\n')}</array></dict></plist>`,
  );
  expect((await find())[1]).toMatchObject({ path: join(home, 'R&D'), source: 'service' });
});

it('follows a scheduled task to its gateway.cmd, and looks under both HOME and USERPROFILE', async () => {
  const { root, home, answers, platform, find } = machine('win32');
  const state = join(root, 'D', 'Bot Data');
  writeFile(
    join(state, 'gateway.cmd'),
    `@echo off\r\nset "OPENCLAW_STATE_DIR=${state}"\r\n"node.exe" index.js gateway --port 19300\r\n`,
  );
  answers['schtasks.exe /Query'] =
    `<Exec><Command>wscript.exe</Command><Arguments>"${join(state, 'gateway.vbs')}"</Arguments></Exec>`;
  const dirs = await find({ HOME: join(root, 'git-bash'), USERPROFILE: home });
  expect(dirs).toMatchObject([
    { path: join(root, 'git-bash', '.openclaw') },
    { path: join(home, '.openclaw') },
    { path: state, source: 'service', port: 19300 },
  ]);
  expect(restartCommand(dirs[2], platform).command).toBe(
    `$env:OPENCLAW_STATE_DIR='${state}'; openclaw gateway restart`,
  );
});

it.each([
  [936, 'gbk', '张三', '\xd5\xc5\xc8\xfd'],
  [850, 'cp850', 'Jürgen', 'J\x81rgen'],
  [866, 'cp866', 'Иван', '\x88\xa2\xa0\xad'],
])('reads a gateway.cmd that OpenClaw saved in code page %i', async (page, encoding, name, bytes) => {
  const { root, find } = machine('win32');
  const home = join(root, name);
  const state = join(home, '.openclaw');
  const script = [
    `@chcp ${page} >nul`,
    `@rem openclaw-launcher-encoding=${encoding}`,
    `set "OPENCLAW_STATE_DIR=${state}"`,
    `set "OPENCLAW_WINDOWS_TASK_NAME=Bot of ${name}"`,
    'node index.js gateway --port 19300 < NUL',
  ].join('\r\n');
  writeFile(join(state, 'gateway.cmd'), Buffer.from(script.replaceAll(name, bytes), 'latin1'));
  expect(await find({ USERPROFILE: home })).toMatchObject([
    { path: state, port: 19300, service: { env: { OPENCLAW_WINDOWS_TASK_NAME: `Bot of ${name}` } } },
  ]);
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
