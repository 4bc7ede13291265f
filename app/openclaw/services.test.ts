import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { writeFile } from '../../e2e/support/home';
import { machine } from '../../e2e/support/made-up-machine';
import { restartCommand } from './restart';
import { findServices } from './services';

const signInAs = (uid: number) => process.getuid && vi.spyOn(process, 'getuid').mockReturnValue(uid);
beforeEach(() => void signInAs(0));
afterEach(() => void vi.restoreAllMocks());

it('reads systemd units, and keeps none of their secrets', async () => {
  const { root, home, platform, find } = machine('linux');
  writeFile(join(home, 'bot.env'), 'OPENCLAW_GATEWAY_TOKEN=s3cret\nexport OPENCLAW_GATEWAY_PORT="19100"\n');
  writeFile(
    join(home, '.config/systemd/user/openclaw-gateway-x.service'),
    '[Service]\nExecStart=/usr/bin/node /opt/openclaw/dist/index.js \\\n gateway\nEnvironment="OPENCLAW_STATE_DIR=%h/my bot" KEY=s3cret\nEnvironmentFile=-%h/bot.env\n',
  );
  writeFile(
    join(root, 'etc/systemd/system/openclaw-gateway.service'),
    '[Service]\nUser=bot\nExecStart=/usr/bin/openclaw --profile ops gateway --port=19200 --token s3cret\n',
  );
  const dirs = await find();
  expect(dirs.slice(1)).toMatchObject([
    { path: join(home, 'my bot'), source: 'service', port: 19100 },
    { path: join(root, 'home', 'bot', '.openclaw-ops'), source: 'service', port: 19200 },
  ]);
  expect(JSON.stringify(dirs)).not.toContain('s3cret');
  expect(restartCommand(dirs[2], platform).command).toBe('sudo systemctl restart openclaw-gateway.service');
});

describe.skipIf(process.platform === 'win32')('systemd’s files', () => {
  const GATEWAY = '[Service]\nExecStart=/usr/bin/openclaw gateway\n';
  const PASSWD =
    'root:x:0:0::/root:/bin/sh\nbot:x:1000:1000::/srv/bot:/bin/sh\nann:x:1001:1001::/home/ann:/bin/sh\n';

  function linux() {
    const parts = machine('linux');
    const { root, home, platform } = parts;
    writeFile(join(root, 'etc/passwd'), PASSWD);
    const services = (env = {}) => findServices({ ...platform, env });
    const names = async (env = {}) => (await services(env)).map(({ env }) => env.OPENCLAW_SYSTEMD_UNIT);
    const link = (path: string, target: string) => {
      mkdirSync(join(path, '..'), { recursive: true });
      symlinkSync(target, path);
    };
    const [user, system] = [join(home, '.config/systemd/user'), join(root, 'etc/systemd/system')];
    return { ...parts, services, names, link, user, system };
  }

  it.each([
    ['~/.local/share/systemd/user', undefined],
    ['~/.config/systemd/user.control', undefined],
    ['/etc/systemd/user', undefined],
    ['/usr/lib/systemd/user', undefined],
    ['/usr/lib/systemd/system', 'sales.service'],
    ['/usr/local/lib/systemd/system', 'sales.service'],
    ['/run/systemd/transient', 'sales.service'],
  ])('finds a unit in %s', async (folder, systemUnit) => {
    const { root, home, services } = linux();
    const isInHome = folder.startsWith('~');
    writeFile(join(isInHome ? home : root, folder.slice(1), 'sales.service'), GATEWAY);
    expect((await services()).map((service) => service.systemUnit)).toEqual([systemUnit]);
    expect(await services({ FEISHU_PATCH_HOME_ONLY: '1' })).toHaveLength(isInHome ? 1 : 0);
  });

  it.each([
    '/usr/bin/tar czf /backup/openclaw.tgz /home/bot/.openclaw gateway',
    '/usr/bin/openclaw node run --host gateway',
    '/usr/bin/openclaw gateway restart',
    '/usr/bin/openclaw gateway --port 18789 status',
    '/usr/bin/openclaw --container bot gateway',
    '/usr/bin/openclaw --container openclaw gateway',
    '/usr/bin/screen -DmS oc docker run --rm openclaw gateway',
    `/usr/bin/tmux new -d 'podman run --rm openclaw gateway'`,
    '/usr/bin/systemd-nspawn -D /srv/box openclaw gateway',
    '/usr/bin/docker run --rm openclaw/openclaw node dist/index.js gateway',
    '/usr/bin/nice -n 5 podman run --rm openclaw gateway',
    '/usr/bin/ssh -N bot@example.invalid openclaw gateway',
    `/bin/sh -c 'while :; do pgrep -f "openclaw gateway" || openclaw gateway start; done'`,
    `/bin/sh -c 'echo openclaw gateway # openclaw gateway'`,
    `/bin/sh -c 'OPENCLAW_STATE_DIR=$(cat /etc/bot) openclaw gateway'`,
    '/usr/bin/openclaw gateway\nType=oneshot',
  ])('passes over ExecStart=%s, and asks nobody', async (command) => {
    const { root, system, ran, folder, names } = linux();
    folder(root, 'run/systemd/system');
    writeFile(
      join(system, 'openclaw.service'),
      `[Unit]\nDescription=openclaw gateway\n[Service]\nExecStart=${command}\n`,
    );
    expect([await names(), ran]).toEqual([[], []]);
  });

  it('takes an unknown program for the gateway only where the unit says so', async () => {
    const { home, user, names } = linux();
    const unit = (program: string, more = '') =>
      `[Service]\nExecStart="${program}" gateway --port 1\n${more}`;
    writeFile(join(user, 'api.service'), unit('/opt/wrapper'));
    writeFile(join(user, 'web.service'), '[Service]\nExecStart=/usr/bin/node /srv/api/index.js gateway\n');
    writeFile(
      join(user, 'marked.service'),
      unit('/opt/wrapper', 'Environment=OPENCLAW_SERVICE_KIND=gateway'),
    );
    writeFile(join(user, 'openclaw-gateway.service'), unit('/opt/wrapper'));
    const inContainer = writeFile(join(home, 'openclaw'), '#!/bin/sh\nexec docker run --rm openclaw "$@"\n');
    writeFile(join(user, 'openclaw-gateway-box.service'), unit(inContainer));
    expect(await names()).toEqual(['marked.service', 'openclaw-gateway.service']);
    expect(await names({ OPENCLAW_SYSTEMD_UNIT: 'api' })).toContain('api.service');
  });

  it.each([
    '/usr/bin/screen -DmS oc openclaw gateway --port 1',
    '/usr/bin/pm2-runtime start openclaw -- gateway --port 1',
    '/usr/bin/infisical run -- openclaw gateway --port 1',
    `/usr/bin/tmux new -d -s oc 'openclaw gateway --port 1'`,
    `/bin/bash -lc 'echo openclaw gateway; infisical run -- openclaw gateway --port 1'`,
  ])('looks behind the unknown wrapper in %s, where the unit says that it is a gateway', async (command) => {
    const { user, services } = linux();
    for (const name of ['openclaw', 'openclaw-gateway', 'other'])
      writeFile(join(user, `${name}.service`), `[Service]\nExecStart=${command}\n`);
    expect(await services()).toMatchObject(
      ['openclaw-gateway.service', 'openclaw.service'].map((name) => ({
        env: { OPENCLAW_SYSTEMD_UNIT: name },
        argv: ['openclaw', 'gateway', '--port', '1'],
      })),
    );
  });

  it('follows fish, and the variables that it exports', async () => {
    const { user, services } = linux();
    const script = 'set -gx OPENCLAW_STATE_DIR /srv/sales; openclaw gateway';
    writeFile(join(user, 'bot.service'), `[Service]\nExecStart=/usr/bin/fish -lc "${script}"\n`);
    expect(await services()).toMatchObject([{ env: { OPENCLAW_STATE_DIR: '/srv/sales' } }]);
  });

  const WATCHDOG =
    'while sleep 60; do curl -f localhost || systemctl restart openclaw-gateway || nohup openclaw gateway &\ndone';

  it.each([
    ['a-watchdog', '', WATCHDOG, false],
    ['rc-local', 'Type=forking\nRemainAfterExit=yes', 'nohup openclaw gateway >/tmp/log 2>&1 &', false],
    ['update', '', 'sleep 1 & wait\n(cd /; openclaw gateway 2>&1 | tee log) &', false],
    ['bot', '', 'openclaw gateway &\ntrap "kill $!" TERM\nwait $!', true],
    ['bot', '', 'sleep 1 & openclaw gateway &>log && echo ended', true],
    ['bot', '', 'openclaw gateway |& tee log', true],
    ['bot', 'Type=forking', 'nohup openclaw gateway &', true],
    ['openclaw', 'Type=oneshot\nRemainAfterExit=yes', 'nohup openclaw gateway &', true],
  ])('%s.service with %j and the script %j is a gateway’s: %s', async (name, settings, text, isListed) => {
    const { home, user, names } = linux();
    const script = writeFile(join(home, 'run.sh'), `#!/bin/bash\n${text}\n`);
    writeFile(join(user, `${name}.service`), `[Service]\nExecStart="${script}"\n${settings}\n`);
    expect(await names()).toEqual(isListed ? [`${name}.service`] : []);
  });

  it('passes over a unit that a timer repeats, but not one that a timer only delays', async () => {
    const { user, link, names } = linux();
    const timers = { daily: 'OnCalendar=daily', 'each@': 'OnUnitActiveSec=60', late: 'OnBootSec=30' };
    for (const [name, setting] of Object.entries(timers)) {
      writeFile(join(user, `${name}.service`), GATEWAY);
      writeFile(join(user, `${name}.timer`), `[Timer]\n${setting}\n`);
    }
    link(join(user, 'default.target.wants/each@one.service'), '../each@.service');
    expect(await names()).toEqual(['late.service']);
  });

  it('puts the gateway’s own unit before others that may start one', async () => {
    const { home, user, names } = linux();
    const script = writeFile(join(home, 'watch.sh'), `#!/bin/sh\n${WATCHDOG}\n`);
    writeFile(join(user, 'openclaw-gateway-watchdog.service'), `[Service]\nExecStart="${script}"\n`);
    for (const name of ['a', 'openclaw-gateway']) writeFile(join(user, `${name}.service`), GATEWAY);
    expect((await names())[0]).toBe('openclaw-gateway.service');
  });

  it('comes to an end with scripts that call themselves', async () => {
    const { home, user, names } = linux();
    const script = writeFile(join(home, 'loop.sh'), `#!/bin/sh\n${'. "$0"; nice nice "$0"\n'.repeat(50)}`);
    writeFile(join(user, 'loop.service'), `[Service]\nExecStart="${script}"\n`);
    expect(await names()).toEqual([]);
  });

  it('lists no masked unit, and an alias’s unit once', async () => {
    const { root, system, link, names } = linux();
    for (const name of ['masked', 'sales'])
      writeFile(join(root, `usr/lib/systemd/system/${name}.service`), GATEWAY);
    link(join(system, 'masked.service'), '/dev/null');
    writeFile(join(system, 'masked.service.d/run.conf'), GATEWAY);
    link(join(system, 'alias.service'), join(root, 'usr/lib/systemd/system/sales.service'));
    expect(await names()).toEqual(['sales.service']);
  });

  it('puts a running unit first and an enabled one next, whichever systemd has it', async () => {
    const { root, user, system, folder, link, names } = linux();
    folder(root, 'run/systemd/system');
    for (const file of [join(user, 'a.service'), join(user, 'b.service'), join(system, 'c.service')])
      writeFile(file, GATEWAY);
    link(join(user, 'default.target.wants/b.service'), '../b.service');
    link(join(root, 'run/systemd/units/invocation:c.service'), '0123');
    expect(await names()).toEqual(['c.service', 'b.service', 'a.service']);
  });

  it('shows root every system unit, and another account only its own', async () => {
    const { root, system, link, services } = linux();
    const units = {
      'a-name': `${GATEWAY}User=bot`,
      'b-number': `${GATEWAY}User=1000`,
      'c-su': `[Service]\nExecStart=/bin/su - bot -c 'openclaw gateway'`,
      'd-sudo': '[Service]\nExecStart=/usr/bin/sudo -u ann openclaw gateway',
      'e-root': GATEWAY,
      'f@': `${GATEWAY}User=%i`,
    };
    for (const [name, text] of Object.entries(units)) writeFile(join(system, `${name}.service`), text);
    link(join(system, 'multi-user.target.wants/f@ann.service'), '../f@.service');
    const listed = async () =>
      (await services()).map(({ systemUnit, home }) => [systemUnit, home.slice(root.length)]);
    const bots = ['a-name', 'b-number', 'c-su'].map((name) => [`${name}.service`, '/srv/bot']);
    expect(await listed()).toEqual([
      ['f@ann.service', '/home/ann'],
      ...bots,
      ['d-sudo.service', '/home/ann'],
      ['e-root.service', '/root'],
    ]);
    signInAs(1000);
    expect(await listed()).toEqual(bots);
  });

  it.each([
    ['"HOME=~"', true],
    ['"OPENCLAW_HOME=~"', true],
    ['"OPENCLAW_STATE_DIR=~/.openclaw"', true],
    ['"HOME=~" OPENCLAW_STATE_DIR=/srv/other', false],
    ['"HOME=~2"', false],
  ])('shows an account root’s unit with %s, if that serves its folder', async (variables, isListed) => {
    const { home, system, platform, find } = linux();
    writeFile(join(system, 'bot.service'), `${GATEWAY}Environment=${variables.replace('~', home)}\n`);
    signInAs(1000);
    expect((await find()).map((dir) => restartCommand(dir, platform).command)).toEqual([
      isListed ? 'sudo systemctl restart bot.service' : 'openclaw gateway run',
    ]);
  });

  it('reads the units of the user behind sudo, without asking their systemd', async () => {
    const { root, ran, services } = linux();
    writeFile(join(root, 'srv/bot/.config/systemd/user/sales.service'), GATEWAY);
    expect(await services({ SUDO_USER: 'bot' })).toMatchObject([{ home: join(root, 'srv/bot') }]);
    expect(ran).toEqual([]);
  });

  it('asks no systemd outside the home, when told to stay in it', async () => {
    const { root, user, ran, folder, names } = linux();
    writeFile(join(user, 'sales.service'), GATEWAY);
    const XDG_RUNTIME_DIR = join(folder(root, 'session', 'systemd'), '..');
    expect([await names({ XDG_RUNTIME_DIR, FEISHU_PATCH_HOME_ONLY: '1' }), ran]).toEqual([
      ['sales.service'],
      [],
    ]);
    await names({ XDG_RUNTIME_DIR });
    expect(ran).toEqual([expect.stringMatching(/^systemctl --user show .* -- sales.service$/)]);
  });

  it('gives a script’s secrets only on request, and only from files that may be read', async () => {
    const { home, user, services } = linux();
    const script = writeFile(
      join(home, 'start'),
      '#!/bin/sh\nexport B=s3cret\nenv C=s3cret openclaw gateway --password=s3cret\n',
    );
    writeFile(join(user, 'bot.service'), `[Service]\nEnvironment=A=s3cret\nExecStart="${script}"\n`);
    const [service] = await services();
    expect(JSON.stringify(service)).not.toContain('s3cret');
    const secrets = (mayRead: boolean) =>
      Object.keys(service.fullEnv(() => mayRead)).filter((key) => key.length === 1);
    expect([secrets(true), secrets(false)]).toEqual([['A', 'B', 'C'], ['A']]);
  });
});

describe.skipIf(process.platform === 'win32')('launchd', () => {
  /** As OpenClaw writes it. */
  const WRAPPER =
    '#!/bin/sh\nset -eu\nenv_file="$1"\nshift\nif [ -f "$env_file" ]; then\n  . "$env_file"\nfi\nexec "$@"\n';

  function addAgent(home: string, file: string, argv: string[], keys = '') {
    const strings = argv.map((word) => `<string>${word.replace('&', '&amp;')}</string>`).join('\n');
    writeFile(
      join(home, 'Library/LaunchAgents', `${file}.plist`),
      `<plist><dict>${keys}<key>ProgramArguments</key>\n<array>${strings}</array></dict></plist>`,
    );
  }

  it('reads an agent and the file of variables that it names', async () => {
    const { home, find } = machine('darwin');
    const file = writeFile(join(home, 'R&D.env'), `export OPENCLAW_STATE_DIR='${join(home, 'R&D')}'\n`);
    const wrapper = writeFile(join(home, 'wrapper.sh'), WRAPPER);
    addAgent(home, 'ai.openclaw.gateway', [
      '/bin/sh',
      wrapper,
      file,
      'node',
      '/lib/openclaw/dist/index.js',
      'gateway',
    ]);
    expect((await find())[1]).toMatchObject({ path: join(home, 'R&D'), source: 'service' });
  });

  it('passes over an agent that runs on a schedule, unless it is also kept alive', async () => {
    const { home, platform } = machine('darwin');
    const interval = '<key>StartInterval</key><integer>60</integer>';
    const agents = {
      'ai.openclaw.watchdog': interval,
      commented: `<!-- ${interval} -->`,
      daily: '<key>StartCalendarInterval</key><dict></dict>',
      kept: `${interval}<key>KeepAlive</key><true/>`,
    };
    for (const [name, keys] of Object.entries(agents)) addAgent(home, name, ['openclaw', 'gateway'], keys);
    const labels = (await findServices(platform)).map(({ env }) => env.OPENCLAW_LAUNCHD_LABEL);
    expect(labels).toEqual(['commented', 'kept']);
  });

  it('knows an agent by its program, and names it by its label', async () => {
    const { home, platform } = machine('darwin');
    addAgent(home, 'a-old', ['openclaw', 'gateway'], '<key>Disabled</key><true/>');
    addAgent(home, 'ai.openclaw.node', ['openclaw', 'node', 'run', '--host', 'gateway']);
    addAgent(home, 'com.example.api', ['/usr/local/bin/api', 'gateway']);
    addAgent(
      home,
      'mine',
      ['/bin/zsh', '-lc', 'openclaw gateway run'],
      '<key>Label</key><string>com.example.bot</string>',
    );
    const labels = (await findServices(platform)).map(({ env }) => env.OPENCLAW_LAUNCHD_LABEL);
    expect(labels).toEqual(['com.example.bot', 'a-old']);
  });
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
