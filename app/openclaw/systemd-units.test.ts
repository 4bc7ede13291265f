// A real systemd starts each unit, and what we read of the unit is held against what its process was really given.
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { Home, writeFile } from '../../e2e/support/home';
import { lacksSystemd, startSystemd, unitPath, type Systemd } from '../../e2e/support/systemd';
import { coreOfService } from './launcher';
import { findServices, flagOf } from './services';

/** Says what it was started with, and stays. */
const OPENCLAW = `#!/usr/bin/env node
import { renameSync, writeFileSync } from 'node:fs';
const { HOME, OPENCLAW_STATE_DIR } = process.env;
writeFileSync(HOME + '/starting', JSON.stringify({ argv: process.argv, stateDir: OPENCLAW_STATE_DIR }));
renameSync(HOME + '/starting', HOME + '/started.json');
setInterval(() => {}, 1000);
`;
const START_SCRIPT = `#!/bin/bash
# Once: openclaw gateway --port 1
set -euo pipefail
HERE="$(cd "$(dirname "\${BASH_SOURCE[0]}")" && pwd)"
cat >/dev/null <<END
openclaw gateway --port 2
END
set -a; . "$HERE/bot.env"; set +a
NAME=$1
export OPENCLAW_STATE_DIR="\${DATA:-$HOME/data}/$NAME"
cd "$HERE/src" || exit 1
openclaw() { :; }
exec node --max-old-space-size=512 \\
  main.mjs gateway --port "$PORT" >>~/log 2>&1
`;

/** By the name of the unit that is started: the text of files in systemd's folder, after `[Service]`. */
const UNITS: Record<string, Record<string, string>> = {
  plain: {
    'plain.service':
      'Environment="OPENCLAW_STATE_DIR=%h/my bot"\nExecStart="%h/bin/openclaw" gateway --port 19001',
  },
  env: {
    'env.service':
      'ExecStart=/usr/bin/env "OPENCLAW_STATE_DIR=%h/env" nice -n 5 openclaw gateway run --port=19002',
  },
  shell: {
    'shell.service': `ExecStart=/bin/sh -ec 'export OPENCLAW_STATE_DIR=~/"a b"; exec openclaw --profile ops gateway'`,
  },
  relative: {
    'relative.service': 'WorkingDirectory=%h/src\nExecStart=/usr/bin/env node main.mjs gateway --port 19004',
  },
  wrapper: { 'wrapper.service': 'ExecStart="%h/start.sh" sales' },
  npm: { 'npm.service': 'WorkingDirectory=%h/src\nExecStart=/usr/bin/env npm run serve -- --port 19006' },
  npx: {
    'npx.service':
      'WorkingDirectory=%h/project\nExecStart=/usr/bin/env npx --no -- openclaw gateway --port 19007',
  },
  variables: {
    'variables.service':
      'Environment=PORT=1 "MORE=--profile ops"\nEnvironmentFile=-%h/bot.env\nExecStart=-@/usr/bin/env bot openclaw $MORE gateway --port ${PORT}',
  },
  'bot@sales': {
    'bot@.service': 'ExecStart=/usr/bin/env openclaw --profile %i gateway',
    'bot@.service.d/10-dir.conf': 'Environment=OPENCLAW_STATE_DIR=/all',
    'bot@sales.service.d/20-dir.conf': 'Environment="OPENCLAW_STATE_DIR=%h/%p/%i"',
  },
  'my-bot': {
    'my-bot.service': 'Environment=OPENCLAW_STATE_DIR=/old\nExecStart=/bin/sleep 1000',
    'my-.service.d/run.conf':
      'Environment=\nExecStart=\nExecStart=/usr/bin/env openclaw \\\n# why\n gateway --port 19010',
  },
};

describe.skipIf(lacksSystemd())('under a real systemd', () => {
  let home: Home, systemd: Systemd, core: string;
  const started: string[] = [];

  const find = (env: NodeJS.ProcessEnv, run = home.platform.run) =>
    findServices({ ...home.platform, env: { ...home.env, PATH: process.env.PATH, ...env }, run });
  /** As where the session's bus is gone, but systemd's folders can be seen. */
  const unanswered = () => Promise.resolve({ exitCode: 1, timedOut: false, stdout: '', stderr: '' });
  const namesOf = (services) => services.map(({ env }) => env.OPENCLAW_SYSTEMD_UNIT);
  const write = (name: string, text: string) => writeFile(unitPath(home.path, name), `[Service]\n${text}\n`);

  async function start(name: string) {
    const report = join(home.path, 'started.json');
    rmSync(report, { force: true });
    await systemd.systemctl('daemon-reload');
    await systemd.systemctl('start', name);
    started.push(name);
    await expect.poll(() => existsSync(report), { timeout: 50_000 }).toBe(true);
    return JSON.parse(readFileSync(report, 'utf8'));
  }

  beforeAll(async () => {
    home = new Home();
    core = join(home.path, 'src');
    const manifest = {
      name: 'openclaw',
      scripts: { serve: 'OPENCLAW_STATE_DIR=/npm node main.mjs gateway' },
    };
    writeFile(join(core, 'package.json'), JSON.stringify(manifest));
    writeFile(join(core, 'main.mjs'), OPENCLAW);
    chmodSync(writeFile(join(core, 'openclaw.mjs'), OPENCLAW), 0o755);
    chmodSync(writeFile(join(home.path, 'start.sh'), START_SCRIPT), 0o755);
    writeFile(join(home.path, 'bot.env'), 'PORT=19005\n');
    writeFile(join(home.path, 'project', 'package.json'), '{}');
    for (const bin of ['bin', 'project/node_modules/.bin'].map((folder) => join(home.path, folder))) {
      mkdirSync(bin, { recursive: true });
      symlinkSync(join(core, 'openclaw.mjs'), join(bin, 'openclaw'));
    }
    systemd = await startSystemd(home.path, { ...home.env, PATH: process.env.PATH });
    const path = [join(home.path, 'bin'), dirname(process.execPath), '/usr/bin', '/bin'].join(':');
    await systemd.systemctl(
      'set-environment',
      `PATH=${path}`,
      'npm_config_offline=true',
      'npm_config_update_notifier=false',
    );
  });
  afterEach(async () => {
    for (const name of started.splice(0)) await systemd.systemctl('stop', name);
    rmSync(unitPath(home.path), { recursive: true, force: true });
  });
  afterAll(async () => {
    await systemd?.close();
    home?.remove();
  });

  it.each(Object.keys(UNITS))('reads the unit “%s” as it runs, from systemd and from files', async (name) => {
    for (const [file, text] of Object.entries(UNITS[name])) write(file, text);
    const actual = await start(name);
    const facts = (service, stateDir) => [stateDir, flagOf(service, '--port'), flagOf(service, '--profile')];
    for (const services of [await find(systemd.env), await find({})]) {
      expect(namesOf(services)).toEqual([`${name}.service`]);
      expect(facts(services[0], services[0].env.OPENCLAW_STATE_DIR)).toEqual(facts(actual, actual.stateDir));
    }
  });

  it('finds the OpenClaw that a relative script belongs to', async () => {
    write('relative.service', UNITS.relative['relative.service']);
    await start('relative');
    expect((await find(systemd.env)).map(coreOfService)).toEqual([core]);
  });

  it('goes by what systemd has loaded, which is what a restart would run', async () => {
    const unit = (port: number) => `ExecStart=/bin/sh -c 'exec openclaw gateway --port ${port}'`;
    write('bot.service', unit(19001));
    await start('bot');
    write('bot.service', unit(19002));
    const ports = async (env) => (await find(env)).map((service) => flagOf(service, '--port'));
    expect([await ports(systemd.env), await ports({})]).toEqual([['19001'], ['19002']]);
  });

  it('puts the running instance before an enabled one, and names each by its own name', async () => {
    const copied = 'Environment=OPENCLAW_SYSTEMD_UNIT=openclaw-gateway.service';
    const unit = `${copied}\nExecStart=/usr/bin/env openclaw gateway\n[Install]\nWantedBy=default.target`;
    write('a.service', unit);
    write('bot@.service', unit);
    await systemd.systemctl('enable', 'bot@enabled');
    await start('bot@running');
    for (const services of [await find(systemd.env), await find(systemd.env, unanswered)])
      expect(namesOf(services)).toEqual(['bot@running.service', 'bot@enabled.service', 'a.service']);
  });
});
