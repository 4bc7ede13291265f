// The built command on Windows' Node, in a profile with spaces and Chinese characters.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { sha256 } from '../../app/engine/hash';
import { findOnPath } from '../../scripts/programs';
import { hiddenBeside, json, leftoversBeside, snapshot } from '../cli/helpers';
import { previewInstallRollBack } from '../electron/journey';
import { PACK_LINE, packFor } from '../promises/usage';
import { CLI, writeFile } from '../support/home';
import { lacks } from '../support/needs';
import { addStoppedBot } from '../support/stopped-bot';
import { test as base } from '../window/fixtures';
import { patchedHash } from '../window/states';
import { toWindows, Wine } from './wine';

const test = base.extend({
  wine: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const wine = await Wine.boot();
      await use(wine);
      wine.stop();
    },
    { scope: 'worker', timeout: 600_000 },
  ],
  plugin: async ({ home }, use) => use(await addStoppedBot(home)),
  run: ({ wine, home }, use) =>
    use((...args) =>
      json({ cli: (...words) => wine.node(home, toWindows(CLI), ...words).finished }, ...args),
    ),

  /** Starts another Windows process, which runs `script` on `path` and lives until the returned function is called. */
  hold: ({ wine, home }, use) =>
    use(async (script, path) => {
      const signal = join(home.path, 'let go');
      const wait = `console.log('held'); setInterval(() => fs.existsSync(process.argv[2]) && process.exit(), 50)`;
      const holder = wine.node(home, '--eval', `${script}; ${wait}`, toWindows(path), toWindows(signal));
      await expect.poll(holder.stdout).toContain('held');
      return () => (writeFile(signal, ''), holder.finished);
    }),
});

test.skip(() => lacks(Boolean(findOnPath('wine') && findOnPath('micromamba')), 'Wine and micromamba'));

test('makes the round trip, and leaves no trace', async ({ run, home, plugin }) => {
  const before = snapshot(plugin.stateDir);
  expect(await run('status')).toMatchObject({
    installs: [{ status: 'pristine', bundle: toWindows(plugin.bundle), writable: true }],
    warnings: [],
  });
  expect(await run('install')).toMatchObject({ changed: true });
  expect(plugin.hash()).toBe(patchedHash(plugin));
  expect(await run('settings', 'toolDetail', 'never')).toMatchObject({ changed: true });
  expect(await run('skill', 'add')).toMatchObject({ changed: true });
  expect(await run('doctor')).toMatchObject({ exitCode: 0, report: expect.stringContaining('win32') });
  // As a path is typed there: any case, either slash.
  const typed = toWindows(plugin.stateDir).toLowerCase().replace('\\', '/');
  expect(await run('rollback', typed)).toMatchObject({ changed: true, install: { profile: 'default' } });
  expect(plugin.hash()).toBe(sha256(plugin.pristine));
  expect(await run('remove')).toMatchObject({ changed: true, kept: [] });
  expect(snapshot(plugin.stateDir)).toEqual(before);
  expect(existsSync(join(home.env.APPDATA, 'feishu-patch-manager'))).toBe(false);
});

test('lets exactly one of six processes patch', async ({ run, plugin }) => {
  const results = await Promise.all(Array.from({ length: 6 }, () => run('install')));
  expect(results.filter(({ exitCode }) => exitCode !== 0)).toEqual([]);
  expect(results.filter(({ changed }) => changed)).toHaveLength(1);
  expect(hiddenBeside(plugin)).toHaveLength(1);
  expect(plugin.hash()).toBe(patchedHash(plugin));
});

test('honours a live process’s lock, and takes over a dead one’s', async ({ run, hold, plugin }) => {
  const lock = join(dirname(plugin.bundle), '.monitor-install.lock');
  const letGo = await hold(
    `fs.mkdirSync(process.argv[1]); fs.writeFileSync(process.argv[1] + '/pid', '' + process.pid)`,
    lock,
  );
  expect(await run('install')).toMatchObject({ error: { code: 'locked' }, changed: false });
  await letGo();
  expect(await run('install')).toMatchObject({ changed: true });
  expect(leftoversBeside(plugin)).toEqual([]);
});

test('says so when another process holds the bundle open, and changes nothing', async ({
  run,
  hold,
  plugin,
}) => {
  const letGo = await hold('fs.openSync(process.argv[1])', plugin.bundle);
  expect(await run('install')).toMatchObject({
    error: {
      code: 'file-error',
      message: expect.stringMatching(/\(EPERM\)\. Technical detail: “EPERM: operation not permitted”\.$/),
      next: expect.stringContaining('Close any program that has it open'),
    },
    changed: false,
  });
  expect(plugin.hash()).toBe(sha256(plugin.pristine));
  expect(leftoversBeside(plugin)).toEqual([]);
  await letGo();
  expect(await run('install')).toMatchObject({ changed: true });
});

for (const [page, encoding, name] of [
  [936, 'gbk', '机器人 数据'],
  [850, 'cp850', 'Jürgen'],
]) {
  test(`follows a Startup item to a gateway.cmd in ${encoding}`, async ({ run, home }) => {
    // Outside the profile, whose name this code page may not hold.
    const { stateDir } = await addStoppedBot(home, { stateDir: join('..', name) });
    const script = [
      `@chcp ${page} >nul`,
      `@rem openclaw-launcher-encoding=${encoding}`,
      `set "OPENCLAW_STATE_DIR=${toWindows(stateDir)}"`,
      '"C:\\Program Files\\nodejs\\node.exe" index.js gateway --port 1 < NUL',
    ];
    const cmd = writeFile(join(stateDir, 'gateway.cmd'), iconv.encode(script.join('\r\n'), encoding));
    writeFile(
      join(home.env.APPDATA, 'Microsoft/Windows/Start Menu/Programs/Startup/OpenClaw Gateway.vbs'),
      Buffer.from(`\uFEFFWScript.Quit shell.Run("""${toWindows(cmd)}""", 0, True)\r\n`, 'utf16le'),
    );
    expect(await run('status')).toMatchObject({ installs: [{ stateDir: toWindows(stateDir) }] });
  });
}

test('installs a pack that was zipped on Windows', async ({ run, home, plugin }) => {
  const { 'patches/MANIFEST.json': manifest, 'patches/card.patch': diff } = packFor(plugin);
  // Compress-Archive writes backslashes, Explorer writes names in the code page, and Notepad adds a mark and CRLF.
  const folder = 'FOLDER';
  const zipped = zipSync({
    [`${folder}\\patches\\MANIFEST.json`]: Buffer.from(`\uFEFF${manifest}`.replaceAll('\n', '\r\n')),
    [`${folder}\\patches\\card.patch`]: diff,
  });
  const name = iconv.encode('补丁包', 'gbk').toString('latin1');
  const bytes = Buffer.from(Buffer.from(zipped).toString('latin1').replaceAll(folder, name), 'latin1');
  const { pack } = await run(
    'import',
    toWindows(writeFile(join(home.path, '下载', '补丁 包.zip'), bytes)),
    '--yes',
  );
  expect(await run('install', '--pack', pack.id)).toMatchObject({ changed: true });
  expect(readFileSync(plugin.bundle, 'utf8')).toBe(plugin.pristine + PACK_LINE);
});

test('puts the card back through the launcher that it gives Task Scheduler', async ({
  run,
  wine,
  home,
  plugin,
}) => {
  await run('install');
  expect(await run('watch', 'on')).toMatchObject({ on: true, scheduler: 'task-scheduler', lastRunAt: null });
  writeFileSync(plugin.bundle, plugin.pristine);
  const jobs = join(home.env.APPDATA, 'feishu-patch-manager', 'keep-on');
  const launcher = join(jobs, readdirSync(jobs)[0], 'launch.js');
  // Wine does not know the task's //E:JScript. It also gives Node no console to print to, which spoils the exit code.
  await wine.start(['wscript.exe', '//B', toWindows(launcher)]).finished;
  expect(plugin.hash()).toBe(patchedHash(plugin));
  expect(await run('watch')).toMatchObject({ lastRunAt: expect.any(Number) });
  expect(await run('watch', 'off')).toMatchObject({ changed: true, on: false });
  expect(existsSync(jobs)).toBe(false);
});

test('serves the window, which installs and rolls back', async ({ wine, home, plugin, ui }) => {
  const served = wine.node(home, toWindows(CLI), 'ui', '--no-open');
  await expect.poll(served.stdout).toMatch(/#token=\S+\s/);
  await ui.page.goto(/http:\S+/.exec(served.stdout())[0]);
  await previewInstallRollBack(ui, plugin);
});

test('remove deletes the login item of an earlier release, and no other', async ({ run, wine }) => {
  const reg = (...args) => wine.start(['reg', ...args]).finished;
  const keys = ['Run', 'Explorer\\StartupApproved\\Run'].map(
    (key) => `HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\${key}`,
  );
  for (const key of keys)
    for (const name of ['app.feishu-patch-manager', 'another-app'])
      expect(await reg('add', key, '/v', name, '/d', 'app.exe', '/f')).toMatchObject({ exitCode: 0 });
  expect(await run('remove')).toMatchObject({ exitCode: 0 });
  for (const key of keys) {
    const { stdout } = await reg('query', key);
    expect(stdout).toContain('another-app');
    expect(stdout).not.toContain('app.feishu-patch-manager');
  }
});
