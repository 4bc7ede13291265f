import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { readManifest } from '../../patches/tools/artifacts';
import { findOnPath } from '../../scripts/programs';
import { lacks } from '../support/needs';
import { scratchHome } from '../support/scratch';
import { copyPackage, hiddenBeside, json, snapshot, withRevision } from './helpers';

it.each(readManifest().builds)('patches and restores $version exactly', async (build) => {
  const home = scratchHome();
  const plugin = await home.addPlugin({ version: build.version });
  const { stateDir, bundle } = plugin;
  const pristine = {
    stateDir,
    bundle,
    version: build.version,
    sha256: build.pristineSha256,
    status: 'pristine',
    active: true,
  };
  expect(await json(home, 'status')).toMatchObject({ exitCode: 0, installs: [pristine] });

  expect(await json(home, 'install')).toMatchObject({
    exitCode: 0,
    changed: true,
    install: { status: 'patched' },
  });
  expect(plugin.hash()).toBe(build.patchedSha256);

  const patched = snapshot(home.path);
  expect(await json(home, 'install')).toMatchObject({ exitCode: 0, changed: false });
  expect(snapshot(home.path)).toEqual(patched);

  expect(await json(home, 'rollback')).toMatchObject({ exitCode: 0, changed: true });
  expect(readFileSync(bundle).equals(plugin.pristine)).toBe(true);
  expect(await json(home, 'rollback')).toMatchObject({ exitCode: 0, changed: false });
});

it('refuses a bundle with one byte more, logs no more than that, and names the next step', async () => {
  const home = scratchHome();
  const { bundle, pristine, root } = await home.addPlugin();
  writeFileSync(bundle, `${pristine};`);
  const before = snapshot(root);

  const { exitCode, stderr } = await home.cli('install');
  expect(exitCode).toBe(1);
  expect(stderr).toContain('Nothing was changed.');
  expect(stderr).toContain('add --yes');
  expect(await json(home, 'rollback')).toMatchObject({ exitCode: 1, error: { code: 'name-a-backup' } });
  expect(snapshot(root)).toEqual(before);
  expect((await json(home, 'activity')).activity).toMatchObject([
    { action: 'rollback', outcome: 'name-a-backup' },
    { action: 'install', outcome: 'unknown-build' },
  ]);
});

it('writes nothing in a scan, a preview or a dry run', async () => {
  const home = scratchHome();
  await home.addPlugin();
  const before = snapshot(home.path);
  for (const args of ['status', 'doctor', 'diff', 'backups', 'settings', 'repair', 'install --dry-run']) {
    expect(await home.cli(...args.split(' '))).toMatchObject({ exitCode: 0 });
  }
  expect(snapshot(home.path)).toEqual(before);
});

it.skipIf(lacks(Boolean(findOnPath('patch')), 'GNU patch')).each(['pristine', 'outdated'])(
  'prints a diff from which GNU patch makes what install writes over a %s bundle',
  async (status) => {
    const home = scratchHome();
    const plugin = await home.addPlugin();
    if (status === 'outdated') writeFileSync(plugin.bundle, withRevision(plugin.pristine, 0));
    const { stdout } = await home.cli('diff');
    const viaPatch = join(home.path, 'out.mjs');
    execFileSync('patch', ['--binary', '-p0', '-o', viaPatch], {
      cwd: dirname(plugin.bundle),
      input: stdout,
    });
    expect(await json(home, 'install')).toMatchObject({ changed: true });
    expect(readFileSync(viaPatch).equals(readFileSync(plugin.bundle))).toBe(true);
  },
);

it('updates an earlier revision with no backup, and then rolls back to the original', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  writeFileSync(plugin.bundle, withRevision(plugin.pristine, 0));
  expect(await json(home, 'status')).toMatchObject({ installs: [{ status: 'outdated', next: 'update' }] });
  expect(await json(home, 'install')).toMatchObject({ changed: true, install: { status: 'patched' } });
  await home.cli('rollback');
  expect(readFileSync(plugin.bundle).equals(plugin.pristine)).toBe(true);
});

it('never downgrades a later revision', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  writeFileSync(plugin.bundle, withRevision(plugin.pristine, 999));
  expect(await json(home, 'install')).toMatchObject({
    exitCode: 0,
    changed: false,
    install: { status: 'patched' },
  });
});

it('refuses to write a payload that was altered', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const { root, run } = copyPackage(home);
  writeFileSync(join(root, 'patches', 'payload.js'), '// something else\n');
  expect(JSON.parse((await run('install', '--json')).stdout)).toMatchObject({
    error: { code: 'patch-damaged' },
  });
  expect(hiddenBeside(plugin)).toEqual([]);
});

it('lists several installs and changes none, unless told which or --all', async () => {
  const home = scratchHome();
  const work = await home.addPlugin({ stateDir: '.openclaw-work' });
  const edited = await home.addPlugin();
  const dev = await home.addPlugin({ stateDir: '.openclaw-dev', version: '2026.7.1' });
  writeFileSync(edited.bundle, 'export {};');
  const before = snapshot(home.path);
  expect(await json(home, 'install')).toMatchObject({
    exitCode: 1,
    error: { code: 'several-installs' },
    installs: { length: 3 },
  });
  expect(snapshot(home.path)).toEqual(before);

  expect(await json(home, 'install', '--state-dir', work.stateDir)).toMatchObject({ changed: true });
  for (const target of [work.bundle, work.root, work.stateDir]) {
    expect(await json(home, 'status', target)).toMatchObject({
      installs: [{ profile: 'work', status: 'patched', active: true }],
    });
  }
  expect(await json(home, 'install', '--all')).toMatchObject({
    exitCode: 1,
    changed: true,
    results: [
      { error: { code: 'unknown-build' } },
      { changed: true, install: { bundle: dev.bundle } },
      { changed: false },
    ],
  });
});

it('logs each write with its hashes, also after a line that was cut short', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const { before, after } = await json(home, 'install');
  writeFileSync(join(plugin.stateDir, 'feishu-patch', 'activity.jsonl'), '{"version":1,"at', { flag: 'a' });
  await home.cli('rollback');
  expect((await json(home, 'activity')).activity).toMatchObject([
    { action: 'rollback', before: after, after: before, outcome: 'done', bundle: plugin.bundle },
    { action: 'install', before, after, outcome: 'done', at: expect.any(Number) },
  ]);
});
