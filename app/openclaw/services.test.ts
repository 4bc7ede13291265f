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
