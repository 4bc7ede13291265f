// Each operation does only what was asked, and its records say what happened.
import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { hiddenBeside, updatePlugin, withRevision } from '../../../e2e/cli/helpers';
import { writeFile } from '../../../e2e/support/home';
import { managerIn, value } from '../../../e2e/support/manager';
import { scratchHome } from '../../../e2e/support/scratch';
import { leavePatchReport, lock, makePack, runningGateway } from '../../../e2e/window/states';
import { isDismissed } from '../../../patches/card/contract/dismissal';
import { appDataDir, keepOnFolder } from '../stores/app-data';

const { intercept } = createRequire(import.meta.url)('../../../e2e/cli/inject.cjs');

async function setUp({ version = '2026.9.5', running = false } = {}) {
  const home = scratchHome();
  const gateway = running ? await runningGateway() : undefined;
  onTestFinished(() => gateway?.close());
  const plugin = await home.addPlugin({ version, config: gateway?.config });
  const app = managerIn(home);
  const run = async (method, more) => app.manager[method]({ ...(await app.target()), ...more });
  const bot = async () => (await app.scan()).bots[0];
  const logged = async () =>
    (await value(run('activity'))).map(({ action, outcome }) => `${action} ${outcome}`);
  const importPack = async (target) =>
    (
      await value(
        app.manager.importPack({
          name: 'pack',
          zipBase64: makePack(target, '// A pack.\n').zip.toString('base64'),
          consent: true,
        }),
      )
    ).id;
  return {
    ...app,
    home,
    plugin,
    gateway,
    run,
    bot,
    logged,
    importPack,
    data: (name) => join(plugin.stateDir, 'feishu-patch', name),
  };
}

describe('a pack', () => {
  it('is put back if it fits, and is never swapped for our card unasked', async () => {
    const { home, plugin, run, importPack, inUse } = await setUp({ version: '2026.9.4' });
    await value(run('install', { patchId: await importPack(plugin) }));
    writeFileSync(plugin.bundle, plugin.pristine);
    expect((await value(run('repair'))).install.patch).toMatchObject({ by: 'pack' });

    const updated = await updatePlugin(home, plugin, '2026.9.5');
    expect(await inUse()).toMatchObject({
      situation: { kind: 'lost-pack', action: 'install' },
      firstInstall: true,
    });
    for (const unattended of [true, false])
      expect(await run('repair', { unattended })).toMatchObject({ problem: { code: 'pack-does-not-fit' } });
    expect(readFileSync(updated.bundle).equals(updated.pristine)).toBe(true);
  });

  it('leaves the check on offer for an unseen build, and can be deleted once it is off', async () => {
    const { plugin, manager, run, importPack, inUse } = await setUp();
    appendFileSync(plugin.bundle, '// A later build.\n');
    const packId = await importPack({ ...plugin, pristine: readFileSync(plugin.bundle) });
    expect((await inUse()).situation.others).toContain('adopt');
    await value(run('install'));
    expect(await manager.deletePack({ packId })).toMatchObject({ problem: { code: 'pack-in-use' } });
    await value(run('rollback'));
    expect(await value(manager.deletePack({ packId }))).toEqual([]);
    expect(await manager.deletePack({ packId: '..' })).toMatchObject({ problem: { code: 'no-such-pack' } });
  });
});

it('keeps a pack that a bot outside the search carries', async () => {
  const { home, manager, importPack } = await setUp();
  const far = await home.addPlugin({ stateDir: 'far/away' });
  const packId = await importPack(far);
  const named = managerIn(home, { stateDir: far.stateDir });
  await value(named.manager.install({ ...(await named.target()), patchId: packId }));
  const refusal = { problem: { code: 'pack-in-use' } };
  expect(await named.manager.deletePack({ packId })).toMatchObject(refusal);
  await value(manager.addFolder({ path: far.stateDir }));
  await value(manager.forgetFolder({ path: far.stateDir }));
  expect(await manager.deletePack({ packId })).toMatchObject(refusal);
});

describe('the desired patch', () => {
  it('stops a rollback that it cannot be recorded for', async () => {
    const { plugin, run, data } = await setUp();
    const { after } = await value(run('install'));
    const backups = hiddenBeside(plugin);
    const refuse = () => Promise.reject(Object.assign(new Error('EACCES'), { code: 'EACCES' }));
    onTestFinished(intercept((name, [, to]) => name === 'rename' && to === data('state.json') && refuse()));
    expect(await run('rollback')).toMatchObject({ problem: { code: 'read-only', changed: false } });
    expect([plugin.hash(), hiddenBeside(plugin)]).toEqual([after, backups]);
  });

  it('follows the file, from whichever change on the disk is full', async () => {
    const outcomes = new Set();
    for (let step = 1; !outcomes.has(true) || step < 40; step += 3) {
      const { home, plugin, manager, run, target, inUse } = await setUp({ version: '2026.9.4' });
      await value(run('install'));
      const [request, backups] = [await target(), hiddenBeside(plugin)];
      let count = 0;
      const full = () => Promise.reject(Object.assign(new Error('ENOSPC'), { code: 'ENOSPC' }));
      const restore = intercept((name) => name !== 'rm' && name !== 'unlink' && ++count >= step && full());
      const { ok } = await manager.rollback(request).finally(restore);
      if (!ok)
        expect(
          hiddenBeside(plugin).filter((name) => /backup/.test(name)),
          `step ${step}`,
        ).toEqual(backups);
      await updatePlugin(home, plugin, '2026.9.5');
      expect((await inUse()).lost, `step ${step}`).toBe(!ok);
      outcomes.add(ok);
    }
    expect(outcomes.size).toBe(2);
  });
});

it.each([
  ['as the new file is flushed', (name, [path]) => name === 'sync' && path.includes('.monitor.patch.')],
  [
    'just after the rename',
    (name, [path, flag]) => name === 'rename' && !path.includes('lock') && /account-/.test(flag),
  ],
])('leaves alone an update that lands %s', async (when, isTheMoment) => {
  const { plugin, run } = await setUp();
  const update = `${plugin.pristine}// A later build.\n`;
  let moments = when.includes('flushed') ? -1 : 0;
  // The first flush is the backup's. What is written to the temp file is what the rename puts in place.
  onTestFinished(
    intercept(
      (name, args) =>
        isTheMoment(name, args) &&
        moments++ === 0 &&
        writeFileSync(name === 'rename' ? args[0] : plugin.bundle, update),
    ),
  );
  expect(await run('install')).toMatchObject({ problem: { code: 'changed-since-preview', changed: false } });
  expect([readFileSync(plugin.bundle, 'utf8') === update, hiddenBeside(plugin)]).toEqual([true, []]);
});

describe('on a running bot', () => {
  it('a rollback dismisses the card with no restart, and Undo brings it back', async () => {
    const { plugin, manager, run, bot, data } = await setUp({ running: true });
    await value(run('install'));
    const loadedAt = Date.now() + 1;
    leavePatchReport(plugin, { loadedAt });
    const isAside = () => isDismissed(JSON.parse(readFileSync(data('state.json'), 'utf8')), loadedAt);
    expect(await value(run('rollback', { restart: true }))).toMatchObject({
      restart: null,
      install: { gateway: 'running', runningRevision: null, situation: { kind: 'off' } },
    });
    expect(isAside()).toBe(true);

    const { undo } = (await bot()).operation.outcome;
    const clicks = await Promise.all([manager.rollback(undo), manager.rollback(undo)]);
    expect(clicks).toMatchObject([{ value: { install: { gateway: 'live' } } }, { ok: true }]);
    expect(await value(manager.rollback(undo))).toMatchObject({ changed: false });
    expect(isAside()).toBe(false);
  });

  it.each(['ours', 'a pack’s'])('no restart is owed for a patch that it never loaded: %s', async (whose) => {
    const { plugin, run, importPack } = await setUp({ running: true });
    const patchId = whose === 'ours' ? undefined : await importPack(plugin);
    expect((await value(run('install', { patchId }))).install.situation.action).toBe('restart');
    expect((await value(run('rollback'))).install).toMatchObject({
      gateway: 'running',
      situation: { action: 'install' },
    });
  });

  it('remove keeps the settings for as long as revision 1 runs', async () => {
    const { plugin, gateway, manager, run, data } = await setUp({ running: true });
    writeFileSync(plugin.bundle, withRevision(plugin.pristine, 1));
    leavePatchReport(plugin, { revision: 1 });
    await value(run('settings', { set: { toolDetail: 'never' } }));
    for (let time = 0; time < 2; time++)
      expect((await value(manager.remove({}))).bots).toMatchObject([
        { restartNeeded: true, keptSettings: data('settings.json') },
      ]);
    expect(await value(run('settings'))).toMatchObject({ toolDetail: 'never' });

    leavePatchReport(plugin, { revision: 1, loadedAt: Date.now() - 60_000 });
    gateway.restart();
    expect((await value(manager.remove({}))).bots).toMatchObject([
      { restartNeeded: false, keptSettings: null },
    ]);
    expect(existsSync(data(''))).toBe(false);
  });
});

describe('remove', () => {
  it('on a copy that is out of use touches only that copy', async () => {
    const { home, plugin, manager, run, target, inUse } = await setUp({ version: '2026.9.4' });
    await value(run('install', { settings: { toolDetail: 'never' } }));
    const { id } = await target();
    await updatePlugin(home, plugin, '2026.9.5');
    await value(run('repair'));
    await value(manager.remove({ id }));
    expect([readFileSync(plugin.bundle).equals(plugin.pristine), hiddenBeside(plugin)]).toEqual([true, []]);
    expect([(await inUse()).status, (await value(run('settings'))).toolDetail]).toEqual(['patched', 'never']);
  });

  it('gives each bot a result: one locked, one cut short, one forgotten', async () => {
    const { home, manager, scan } = await setUp();
    const add = (stateDir) => home.addPlugin({ stateDir });
    const [locked, cut, forgotten] = [
      await add('.openclaw-locked'),
      await add('.openclaw-cut'),
      await add('far/away'),
    ];
    await value(manager.addFolder({ path: forgotten.stateDir }));
    for (const { id, sha256: seen } of (await scan()).installs) await value(manager.install({ id, seen }));
    await value(manager.forgetFolder({ path: forgotten.stateDir }));
    writeFileSync(cut.bundle, cut.pristine.subarray(0, 5000));
    const unlock = lock(locked);

    const { bots, complete } = await value(manager.remove({}));
    expect(Object.fromEntries(bots.map(({ name, problem }) => [name, problem?.code ?? 'done']))).toEqual({
      default: 'done',
      away: 'done',
      locked: 'locked',
      cut: 'cut-short',
    });
    expect([
      complete,
      readFileSync(forgotten.bundle).equals(forgotten.pristine),
      hiddenBeside(cut).length,
    ]).toEqual([false, true, 1]);
    unlock();
  });

  it('leaves a bot that it cannot roll back kept on, and says that nothing changed', async () => {
    const { home, plugin, run, bot } = await setUp();
    await value(run('install'));
    const job = writeFile(
      join(keepOnFolder(appDataDir(home.platform), (await bot()).id), 'keep-on.json'),
      '{}',
    );
    const refuse = () => Promise.reject(Object.assign(new Error('EIO'), { code: 'EIO' }));
    onTestFinished(intercept((name, [, to]) => name === 'rename' && to === plugin.bundle && refuse()));
    expect(await run('remove')).toMatchObject({ problem: { code: 'file-error', changed: false } });
    expect(existsSync(job)).toBe(true);
  });

  it('stops before the next bot once it is cancelled', async () => {
    const { home, manager, scan } = await setUp();
    await home.addPlugin({ stateDir: '.openclaw-work' });
    for (const { id, sha256: seen } of (await scan()).installs) await value(manager.install({ id, seen }));
    manager.subscribe(({ step }) => step === 'backup' && manager.controlOperation({ command: 'cancel' }));
    expect((await value(manager.remove({}))).bots).toMatchObject([
      { changed: true },
      { problem: { code: 'cancelled' } },
    ]);
    expect((await scan()).installs.map(({ status }) => status)).toEqual(['pristine', 'patched']);
  });
});

describe('the runner', () => {
  it('shows an operation to every scan, and drops the outcome with its cause', async () => {
    const { plugin, manager, target, bot, logged } = await setUp();
    const request = await target();
    const unlock = lock(plugin);
    const refused = manager.install(request);
    await expect
      .poll(async () => (await bot()).operation, { timeout: 30_000 })
      .toMatchObject({ kind: 'install', begun: ['check'], outcome: null });
    await refused;
    expect((await bot()).operation.outcome.problem).toMatchObject({
      code: 'locked',
      subject: { bot: (await bot()).id },
    });
    unlock();
    expect((await bot()).operation).toBeNull();
    expect(await logged()).toEqual(['install locked']);
  });

  it('looks again at one bot without starting another program', async () => {
    const { home, plugin } = await setUp();
    const run = vi.fn(async () => ({ exitCode: 1, stdout: '', stderr: '' }));
    const env = {
      ...home.env,
      FEISHU_PATCH_HOME_ONLY: '',
      PATH: join(writeFile(join(home.path, 'bin', 'docker'), ''), '..'),
    };
    const { manager, scan } = managerIn(home, {
      platform: { ...home.platform, os: 'win32', env, systemRoot: home.path, run },
    });
    const [{ id }] = (await scan()).bots;
    expect(run).toHaveBeenCalled();
    run.mockClear();
    const listener = vi.fn();
    manager.subscribe(listener);
    onTestFinished(manager.watch());
    leavePatchReport(plugin);
    await vi.waitFor(() => expect(listener).toHaveBeenCalledWith({ type: 'changed', bots: [id] }), 30_000);
    writeFileSync(plugin.bundle, withRevision(plugin.pristine, 1));
    expect((await value(manager.scan({ bots: [id] }))).bots).toMatchObject([
      { situation: { kind: 'outdated' } },
    ]);
    expect(run).not.toHaveBeenCalled();
  });
});

describe('the list', () => {
  it('keeps a bot’s id through an update, tells namesakes apart, and gives a broken config to its own bot', async () => {
    const { home, plugin, manager, scan, bot } = await setUp({ version: '2026.9.4' });
    const { id } = await bot();
    await updatePlugin(home, plugin, '2026.9.5');
    const other = await home.addPlugin({ stateDir: 'sales/.openclaw' });
    await value(manager.addFolder({ path: other.stateDir }));
    const file = writeFile(join(other.stateDir, 'openclaw.json'), '{ "a": }');
    const { bots } = await scan();
    expect(bots).toMatchObject([
      { id, name: 'default', situation: { findings: [] } },
      {
        name: 'default',
        hint: 'sales',
        situation: { findings: [{ code: 'broken-config', subject: { bot: bots[1].id, file } }] },
      },
    ]);
  });

  it('says what an added folder holds, and when it has gone', async () => {
    const { home, plugin, manager, scan } = await setUp();
    const [bare, lark] = ['bare', 'lark'].map((name) =>
      join(writeFile(join(home.path, name, 'openclaw.json'), '{}'), '..'),
    );
    const larkIn = (folder) =>
      join(writeFile(join(folder, 'package.json'), '{ "name": "@larksuite/openclaw-lark" }'), '..');
    larkIn(join(lark, 'extensions', 'lark'));
    for (const path of [bare, lark]) await value(manager.addFolder({ path }));
    expect((await scan()).bots.map(({ situation }) => situation.kind)).toEqual([
      'off',
      'no-plugin',
      'other-plugin',
    ]);
    expect(await manager.addFolder({ path: larkIn(join(home.path, 'loose')) })).toMatchObject({
      problem: { code: 'other-plugin' },
    });
    expect(
      await managerIn(home, { stateDir: plugin.stateDir }).manager.addFolder({ path: bare }),
    ).toMatchObject({
      problem: { code: 'search-is-fixed' },
    });
    renameSync(bare, `${bare}-moved`);
    expect((await scan()).warnings).toMatchObject([{ code: 'folder-gone', subject: { file: bare } }]);
  });
});

it.each([
  ['line-endings', (text) => text.replaceAll('\n', '\r\n')],
  ['edited-patch', (text) => `${text}// An edit.\n`],
  ['cut-short', (text) => text.slice(0, 9000)],
])('offers the backups for %s only while they hold the original', async (code, spoil) => {
  const { plugin, run, inUse } = await setUp();
  await value(run('install'));
  writeFileSync(plugin.bundle, spoil(readFileSync(plugin.bundle, 'utf8')));
  expect(await inUse()).toMatchObject({ lost: false, situation: { action: 'backups' } });
  for (const name of hiddenBeside(plugin)) rmSync(join(plugin.bundle, '..', name));
  for (const method of ['install', 'rollback'])
    expect(await run(method)).toMatchObject({
      problem: { code, fix: { change: { kind: 'reinstall', version: '2026.9.5' } } },
    });
});

it('gives a profile that OpenClaw cannot name a command that works', async () => {
  const home = scratchHome();
  const { stateDir } = await home.addPlugin({ stateDir: '.openclaw-研发' });
  const { manager, inUse } = managerIn(home);
  const { findings } = await value(manager.doctor(await inUse()));
  const { command } = findings.find(({ code }) => code === 'not-running');
  expect([command.includes('--profile'), command.includes(stateDir)]).toEqual([false, true]);
});

it('reads a log that a later version has added to, and names what is no file', async () => {
  const { run, logged, data } = await setUp();
  const path = writeFile(
    data('activity.jsonl'),
    '{"version":2,"at":5,"action":"teleport","outcome":{}}\n{"at":1e99,"action":"x"}\n',
  );
  expect(await logged()).toEqual(['teleport ']);
  for (const make of [() => mkdirSync(path), () => execFileSync('mkfifo', [path])]) {
    rmSync(path, { recursive: true });
    make();
    expect(await run('activity')).toMatchObject({ problem: { code: 'not-a-file', subject: { file: path } } });
    await value(run('install'));
  }
});
