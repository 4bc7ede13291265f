import { cpSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { PROJECT, writeFile } from '../../../e2e/support/home';
import { managerIn, value } from '../../../e2e/support/manager';
import { scratchHome } from '../../../e2e/support/scratch';

const inProject = (name) => `npm/projects/${name}/node_modules/@openclaw/feishu`;
const activity = async (home, options) =>
  Object.fromEntries(
    (await managerIn(home, options).scan()).installs.map(({ pluginRoot, active }) => [pluginRoot, active]),
  );

it.each([
  inProject(PROJECT),
  'npm/node_modules/@openclaw/feishu',
  'extensions/any-name',
  'git/feishu',
  'workspace/.openclaw/extensions/feishu',
])('finds the plugin at %s', async (at) => {
  const home = scratchHome();
  const { root } = await home.addPlugin({ at });
  expect(await activity(home)).toEqual({ [root]: true });
});

it('finds the plugin inside the OpenClaw that a service runs', async () => {
  const home = scratchHome();
  const { root } = await home.addPlugin({ at: '../core/dist/extensions/feishu' });
  writeFile(join(home.path, 'core', 'package.json'), '{ "name": "openclaw" }');
  const script = writeFile(join(home.path, 'core', 'openclaw.mjs'), '');
  const unit = `[Service]\nExecStart=node "${script.replaceAll('\\', '/')}" gateway\n`;
  writeFile(join(home.path, '.config', 'systemd', 'user', 'openclaw-gateway.service'), unit);
  expect(await activity(home, { platform: { ...home.platform, os: 'linux' } })).toEqual({ [root]: true });
});

it('knows a profile by its link, when the folder lies elsewhere', async () => {
  const home = scratchHome();
  const { stateDir } = await home.addPlugin({ stateDir: 'disk/bot' });
  symlinkSync(stateDir, join(home.path, '.openclaw-work'), 'junction');
  const { manager, scan } = managerIn(home, { stateDir });
  const [{ id, name }] = (await scan()).bots;
  expect(name).toBe('work');
  expect((await value(manager.restart({ id }))).advice.command).toBe('openclaw --profile work gateway run');
});

it('passes over staging folders, set-aside copies and decoys', async () => {
  const home = scratchHome();
  const real = await home.addPlugin();
  for (const at of [
    inProject('.openclaw-install-stage-1'),
    'extensions/feishu.bak',
    'extensions/feishu.disabled',
  ])
    await home.addPlugin({ at });
  const decoy = await home.addPlugin({ at: 'extensions/feishu' });
  writeFile(join(decoy.root, 'package.json'), '{ "name": "openclaw" }');
  expect(await activity(home)).toEqual({ [real.root]: true });
});

it('ranks a load path over a managed copy, and that over a hand copy', async () => {
  const home = scratchHome();
  const [managed, byHand] = [await home.addPlugin(), await home.addPlugin({ at: 'extensions/feishu' })];
  expect(await activity(home)).toEqual({ [managed.root]: true, [byHand.root]: false });
  const loaded = await home.addPlugin({
    at: '../src/feishu',
    config: { plugins: { load: { paths: ['~/src/feishu'] } } },
  });
  expect(await activity(home)).toEqual({ [loaded.root]: true, [managed.root]: false, [byHand.root]: false });
  const { bots, installs } = await managerIn(home, { target: loaded.bundle }).scan();
  const bot = bots.find(({ stateDir }) => stateDir === loaded.stateDir);
  expect(installs).toMatchObject([{ botId: bot.id }]);
});

describe('with two generations and no marker', () => {
  async function twoGenerations() {
    const home = scratchHome();
    const newer = await home.addPlugin();
    const older = await home.addPlugin({
      version: '2026.9.4',
      at: inProject(`${PROJECT}__openclaw-generation__g-ff`),
    });
    return { home, newer, older, env: { ...home.env, PATH: '' } };
  }

  it('goes by the install record, even after a downgrade', async () => {
    const { home, newer, older } = await twoGenerations();
    writeFile(
      join(older.stateDir, 'plugins', 'installs.json'),
      JSON.stringify({ installRecords: { feishu: { installPath: older.root } } }),
    );
    expect(await activity(home)).toEqual({ [older.root]: true, [newer.root]: false });
  });

  it('does not guess if there is no OpenClaw to ask', async () => {
    const { home, newer, older, env } = await twoGenerations();
    expect(await activity(home, { platform: { ...home.platform, env } })).toEqual({
      [older.root]: null,
      [newer.root]: null,
    });
  });

  it('asks OpenClaw for its list, and again later if it had no answer', async () => {
    const { home, older, env } = await twoGenerations();
    const core = join(older.root, 'node_modules', 'openclaw');
    writeFile(join(core, 'package.json'), '{ "name": "openclaw" }');
    writeFile(join(core, 'openclaw.mjs'), 'process.exit(1)');
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const { scan, inUse } = managerIn(home, { platform: { ...home.platform, env } });
    expect((await scan()).installs).toMatchObject([{ active: null }, { active: null }]);

    const list = JSON.stringify({ plugins: [{ id: 'feishu', rootDir: older.root }] });
    writeFile(
      join(core, 'openclaw.mjs'),
      `if (process.argv[3] === 'list') console.log(${JSON.stringify(list)})`,
    );
    vi.advanceTimersByTime(60_000);
    expect(await inUse()).toMatchObject({ pluginRoot: older.root, active: true });
  });

  it('does not take the copy that the user left unpatched for one that an update replaced', async () => {
    const { home, env } = await twoGenerations();
    const { manager, target, scan } = managerIn(home, { platform: { ...home.platform, env } });
    await value(manager.install(await target()));
    expect((await scan()).installs).toMatchObject([
      { status: 'patched', lost: false },
      { status: 'pristine', lost: false },
    ]);
  });
});

it('reports a broken config with its line, and still lists the install', async () => {
  const home = scratchHome();
  const { stateDir } = await home.addPlugin();
  writeFile(join(stateDir, 'openclaw.json'), '{\n  gateway: { port: 1 },\n  appSecret: s3cret\n}');
  const scan = await managerIn(home, {
    platform: { ...home.platform, env: { ...home.env, OPENCLAW_GATEWAY_PORT: '1' } },
  }).scan();
  expect(scan).toMatchObject({
    installs: [{ status: 'pristine' }],
    warnings: [{ what: { en: expect.stringContaining('line 3') } }],
  });
  expect(JSON.stringify(scan)).not.toContain('s3cret');
});

it('names a look-alike that shares the plugin’s id', async () => {
  const home = scratchHome();
  const path = join(home.path, '.openclaw', 'extensions', 'feishu');
  writeFile(join(path, 'package.json'), '{ "name": "@m1heng-clawd/feishu", "version": "0.1.0" }');
  expect(await managerIn(home).scan()).toMatchObject({
    installs: [],
    searched: [{ outcome: 'no-plugin' }],
    lookAlikes: [{ packageName: '@m1heng-clawd/feishu', path }],
  });
});

it('warns of a bundle that is missing or too large, and lists the others', async () => {
  const home = scratchHome();
  const { bundle } = await home.addPlugin();
  rmSync((await home.addPlugin({ stateDir: '.openclaw-a' })).bundle);
  writeFile((await home.addPlugin({ stateDir: '.openclaw-b' })).bundle, Buffer.alloc(17 * 2 ** 20));
  expect(await managerIn(home).scan()).toMatchObject({
    installs: [{ bundle }],
    warnings: [{ code: 'no-bundle' }, { what: { en: expect.stringContaining('larger than 16 MiB') } }],
  });
});

describe('a folder that the user adds', () => {
  it.each([
    ['the state dir', ({ stateDir }) => stateDir],
    ['a parent', ({ stateDir }) => dirname(dirname(stateDir))],
    ['a child', ({ bundle }) => dirname(bundle)],
    ['the bundle', ({ bundle }) => bundle],
    ['in quotes', ({ stateDir }) => ` "${stateDir}"\n`],
    ['with a tilde', () => '~/data/my bot'],
    ['with a terminal’s backslashes', ({ stateDir }) => stateDir.replaceAll(' ', '\\ ')],
    ['as a URL', ({ stateDir }) => pathToFileURL(stateDir).href],
  ])('may be %s', async (_, typed) => {
    const home = scratchHome();
    const plugin = await home.addPlugin({ stateDir: 'data/my bot' });
    const { manager } = managerIn(home);
    await value(manager.addFolder({ path: typed(plugin) }));
    expect(await managerIn(home).scan()).toMatchObject({
      bots: [{ name: 'my bot' }],
      installs: [{ bundle: plugin.bundle }],
    });
    await value(manager.forgetFolder({ path: plugin.stateDir }));
    expect((await value(manager.scan({}))).installs).toEqual([]);
  });

  it('may be a plugin that belongs to no state dir', async () => {
    const home = scratchHome();
    const plugin = await home.addPlugin();
    cpSync(plugin.root, join(home.path, 'loose'), { recursive: true });
    rmSync(plugin.stateDir, { recursive: true });
    const { manager, scan } = managerIn(home);
    await value(manager.addFolder({ path: '~/loose' }));
    expect(await scan()).toMatchObject({
      bots: [{ stateDir: null }],
      installs: [{ active: null }],
    });
  });

  it('is refused if it holds nothing, link loop or not', async () => {
    const home = scratchHome();
    const path = join(home.path, 'loop');
    mkdirSync(path);
    symlinkSync(path, join(path, 'again'), 'junction');
    const { manager } = managerIn(home);
    expect(await manager.addFolder({ path })).toMatchObject({ problem: { code: 'nothing-there' } });
    expect(await manager.addFolder({ path: join(path, 'no') })).toMatchObject({
      problem: { code: 'not-found' },
    });
  });
});
