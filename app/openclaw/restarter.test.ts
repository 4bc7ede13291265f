import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { holdGatewayLock } from '../../e2e/support/gateway-lock';
import { writeFile } from '../../e2e/support/home';
import { scratchHome } from '../../e2e/support/scratch';
import { findLauncher } from './launcher';
import { findRestarters } from './restarter';

const SERVICE = { env: { OPENCLAW_SYSTEMD_UNIT: 'openclaw-gateway.service' }, argv: [] };
const OPENCLAW = `
const args = process.argv.slice(2);
const invalid = { valid: false, issues: [{ path: 'gateway.bind', message: 'Invalid input' }] };
console.log(JSON.stringify(args.includes('config') ? process.env.INVALID ? invalid : {} : [process.env.OPENCLAW_STATE_DIR, ...args]));`;

/** An `openclaw` that only prints what it is given, and a `systemctl` that only says `unit`. */
async function setUp(version, options = {}) {
  const {
    os = 'linux',
    stateDir = '.openclaw',
    service = SERVICE,
    unit = 'active',
    isRunning = true,
    isBundled = false,
  } = options;
  const home = scratchHome();
  const core = join(home.path, 'lib; $(x)', 'openclaw');
  writeFile(
    join(core, 'package.json'),
    JSON.stringify({ name: 'openclaw', version, engines: { node: '>=18' } }),
  );
  writeFile(join(core, 'openclaw.mjs'), OPENCLAW);
  const plugin = join(home.path, stateDir, 'extensions', 'feishu');
  mkdirSync(join(plugin, 'node_modules'), { recursive: true });
  symlinkSync(core, join(plugin, 'node_modules', 'openclaw'), 'junction');

  const lock = holdGatewayLock(join(home.path, stateDir), 1);
  onTestFinished(lock.release);

  const seen = [];
  const run = async (command, options) => {
    if (command[0] === 'systemctl') {
      if (command.includes('restart')) seen.push(command.join(' '));
      return { exitCode: 0, stdout: `${unit}\n`, stderr: '' };
    }
    const finished = await home.platform.run(command, options);
    if (command.includes('gateway.restart.request')) lock.renew();
    if (finished.stdout.startsWith('[')) {
      const words = JSON.parse(finished.stdout).filter(Boolean).join(' ');
      seen.push(words.replace(/ --params .*/, ''));
    }
    return finished;
  };
  const env = { ...home.env, PATH: '', OPENCLAW_STATE_DIR: 'another gateway’s', ...options.env };
  const platform = { ...home.platform, os, env, run };
  const host = { path: join(home.path, stateDir), home: home.path, source: 'default', service };
  const launcher = await findLauncher(platform, host, [plugin]);
  const ways = await findRestarters({ platform, host, launcher, isRunning, isBundled });
  const attempts = [];
  for (const restarter of ways) attempts.push(await restarter.run());
  return { seen, host, attempts };
}

const SYSTEMCTL = 'systemctl --user restart -- openclaw-gateway.service';
const REQUEST = 'gateway call gateway.restart.request --json';

it.each([
  ['2026.7.35', { os: 'darwin' }, ['gateway restart --json']],
  ['2026.9.4', { os: 'darwin' }, ['gateway restart --json --preserve-definition']],
  ['2026.7.35', {}, [SYSTEMCTL]],
  ['2026.11.10', {}, [SYSTEMCTL, REQUEST]],
  ['2026.9.6', { unit: 'inactive', isRunning: false }, [SYSTEMCTL]],
  ['2026.9.6', { unit: 'inactive' }, [REQUEST]],
  ['2026.9.6', { unit: '', isRunning: false }, []],
  ['2026.9.5', { service: null }, [REQUEST]],
  ['2026.9.4', { service: null }, []],
  ['2026.9.6', { service: null, isBundled: true }, []],
])('restarts OpenClaw %s %j, with no PATH, by %j', async (version, options, commands) => {
  expect((await setUp(version, options)).seen).toEqual(commands);
});

it('names a profile by its flag, and any other state dir by its variable', async () => {
  const profile = await setUp('2026.9.5', { service: null, stateDir: '.openclaw-work' });
  const other = await setUp('2026.9.5', { service: null, stateDir: 'bot' });
  expect([...profile.seen, ...other.seen]).toEqual([
    `--profile work ${REQUEST}`,
    `${other.host.path} ${REQUEST}`,
  ]);
});

it.each([SERVICE, null])(
  'does not stop a gateway that would not start again on its config (%#)',
  async (service) => {
    const { seen, attempts } = await setUp('2026.9.6', { service, env: { INVALID: '1' } });
    expect(seen).toEqual([]);
    expect(attempts.at(-1)).toEqual({ outcome: 'failed', reason: expect.stringContaining('gateway.bind') });
  },
);
