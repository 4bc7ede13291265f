import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeFile } from '../../e2e/support/home';
import { scratchHome } from '../../e2e/support/scratch';
import { findLauncher } from './launcher';
import { reloadGateway } from './restart';

const SERVICE = { env: {}, argv: [] };

/** An `openclaw` that only prints what it is given. A service manager cannot be had in a test. */
async function launcherFor(version, { stateDir = '.openclaw', service = SERVICE } = {}) {
  const home = scratchHome();
  const core = join(home.path, 'lib; $(x)', 'openclaw');
  writeFile(
    join(core, 'package.json'),
    JSON.stringify({ name: 'openclaw', version, engines: { node: '>=18' } }),
  );
  writeFile(
    join(core, 'openclaw.mjs'),
    'console.log(JSON.stringify([process.env.OPENCLAW_STATE_DIR, ...process.argv.slice(2)]))',
  );
  const plugin = join(home.path, stateDir, 'extensions', 'feishu');
  mkdirSync(join(plugin, 'node_modules'), { recursive: true });
  symlinkSync(core, join(plugin, 'node_modules', 'openclaw'), 'junction');

  const seen = [];
  const run = async (command, options) => {
    const finished = await home.platform.run(command, options);
    if (finished.stdout.startsWith('[')) seen.push(JSON.parse(finished.stdout).filter(Boolean).join(' '));
    return finished;
  };
  const env = { ...home.env, PATH: '', OPENCLAW_STATE_DIR: 'another gateway’s' };
  const host = { path: join(home.path, stateDir), home: home.path, source: 'default', service };
  return { seen, host, launcher: await findLauncher({ ...home.platform, env, run }, host, [plugin]) };
}

it.each([
  ['2026.7.35', true, 'gateway restart --json'],
  ['2026.9.4', true, 'gateway restart --json --preserve-definition'],
  ['2026.9.5', true, 'plugins reload feishu --json'],
  ['2026.11.10', true, 'plugins reload feishu --json'],
  ['2026.9.5', false, 'gateway restart --json --preserve-definition'],
])('asks OpenClaw %s (running: %s) with no PATH for `%s`', async (version, isRunning, command) => {
  const { launcher, seen } = await launcherFor(version);
  await reloadGateway(launcher, isRunning);
  expect(seen).toEqual([command]);
});

it('names a profile by its flag, and any other state dir by its variable', async () => {
  const [profile, other] = [
    await launcherFor('2026.9.5', { stateDir: '.openclaw-work' }),
    await launcherFor('2026.9.5', { stateDir: 'bot' }),
  ];
  for (const { launcher } of [profile, other]) await reloadGateway(launcher, true);
  expect([...profile.seen, ...other.seen]).toEqual([
    '--profile work plugins reload feishu --json',
    `${other.host.path} plugins reload feishu --json`,
  ]);
});

it.each([null, { ...SERVICE, systemUnit: 'openclaw.service' }])(
  'leaves an older gateway alone whose service is %j',
  async (service) => {
    const { launcher, seen } = await launcherFor('2026.7.35', { service });
    expect([await reloadGateway(launcher, true), seen]).toEqual(['refused', []]);
  },
);
