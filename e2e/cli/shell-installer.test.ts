import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sha256 } from '../../app/engine/hash';
import { ROOT, writeFile } from '../support/home';
import { scratchHome } from '../support/scratch';
import { copyPackage, writeBackup } from './helpers';

const lines = ({ stdout }) => stdout.trimEnd().split('\n');

it('prints the shell installer’s lines', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const file = plugin.bundle;
  const already = `already patched (plugin build 2026.9.5; ${file})`;
  expect(lines(await home.cli('--check', file))).toEqual([`status=pristine version=2026.9.5 target=${file}`]);
  expect(lines(await home.cli('--dry-run', file))).toEqual([
    `would patch (pristine) version=2026.9.5 target=${file} patch=${join(ROOT, 'patches', 'payload.js')}`,
  ]);
  expect(lines(await home.cli('--', file))).toEqual([
    expect.stringMatching(/^backup: .+\.monitor\.backup-\d{8}T\d{6}Z\.mjs$/),
    'applying pristine for plugin build 2026.9.5',
    `patched OK: ${file}`,
    `sha256: ${plugin.hash()}`,
    'Restart the gateway for the change to take effect.',
  ]);
  expect(lines(await home.cli(file, '--check'))).toEqual([
    `status=patched version=2026.9.5 target=${file}`,
    already,
  ]);
  expect(await home.cli(file)).toMatchObject({ exitCode: 0, stdout: `${already}\n` });
});

it('goes by the hash of a file, whatever it is called and wherever it lies', async () => {
  const home = scratchHome();
  const { pristine } = await home.addPlugin();
  writeFile(join(home.path, 'copy'), pristine);
  writeFile(join(home.path, 'notes.txt'), 'hello');
  expect(lines(await home.cli('--check', 'copy'))).toEqual(['status=pristine version=2026.9.5 target=copy']);
  expect(await home.cli('--check', 'notes.txt')).toMatchObject({
    exitCode: 1,
    stdout: `status=unknown sha256=${sha256('hello')} target=notes.txt\n`,
    stderr: expect.stringContaining('2026.9.5'),
  });
});

it.each([
  [['--check'], 2],
  [['--check', 'a.mjs', 'b.mjs'], 2],
  [['--force', 'a.mjs'], 1],
  [['missing.mjs'], 1],
  [['--check', '.'], 1],
])('answers %j with exit code %i', async (args, exitCode) => {
  expect(await scratchHome().cli(...args)).toMatchObject({
    exitCode,
    stdout: '',
    stderr: expect.stringMatching(/^error: /),
  });
});

describe('on a host that it patched', () => {
  // Its own patched bundles are not ours to have, so a made-up one is entered in the history in their place.
  async function patchedHost() {
    const home = scratchHome();
    const plugin = await home.addPlugin();
    writeFileSync(plugin.bundle, `// edited in place\n${plugin.pristine}`);
    const release = {
      versions: ['2026.9.5'],
      pristineSha256: sha256(plugin.pristine),
      patchedSha256: [plugin.hash()],
    };
    const { run } = copyPackage(home, (history) => history.releases.push(release));
    return { home, plugin, run, subject: `version=2026.9.5 target=${plugin.bundle}` };
  }

  it('finds the original by its hash among the backups, and moves on from it', async () => {
    const { plugin, run } = await patchedHost();
    const original = writeBackup(plugin, '20260101T000000Z', plugin.pristine);
    writeBackup(plugin, '20260201T000000Z', readFileSync(plugin.bundle));
    expect(JSON.parse((await run('status', '--json')).stdout).installs).toMatchObject([
      { status: 'outdated', patch: { by: 'shell-installer' } },
    ]);
    expect(lines(await run('--check', plugin.bundle))).toEqual([
      `status=patched version=2026.9.5 outdated=true upgradable=true pristine_backup=${original} target=${plugin.bundle}`,
    ]);
    expect((await run('--dry-run', plugin.bundle)).stdout).toMatch(/^would upgrade \(rebase\) /);
    expect(lines(await run(plugin.bundle)).slice(1, 3)).toEqual([
      `restoring pristine 2026.9.5 from ${basename(original)}`,
      'applying rebase for plugin build 2026.9.5',
    ]);
  });

  it('rolls back from its backup', async () => {
    const { plugin, run } = await patchedHost();
    writeBackup(plugin, '20260101T000000Z', plugin.pristine);
    expect(await run('rollback')).toMatchObject({ exitCode: 0 });
    expect(readFileSync(plugin.bundle).equals(plugin.pristine)).toBe(true);
  });

  it('finds the original by its hash where its forerunner kept it', async () => {
    const { home, plugin, run } = await patchedHost();
    const keep = (time, bytes) =>
      writeFile(join(home.path, '.openclaw/patches', `feishu-tool-aggregation-${time}/original.mjs`), bytes);
    keep('20260101-000000', '// Of an earlier version.');
    expect(await run('install')).toMatchObject({ exitCode: 3 });
    keep('20260201-000000', plugin.pristine);
    expect(await run('install')).toMatchObject({ exitCode: 0 });
    await run('rollback');
    expect(readFileSync(plugin.bundle).equals(plugin.pristine)).toBe(true);
  });

  it('exits 3 with no whole backup, and says how to reinstall', async () => {
    const { plugin, run, subject } = await patchedHost();
    writeBackup(plugin, '20260101T000000Z', plugin.pristine.subarray(0, -1));
    const before = plugin.hash();
    expect((await run('--check', plugin.bundle)).stdout).toContain(
      'upgradable=false pristine_backup=missing',
    );
    expect(await run('--dry-run', plugin.bundle)).toMatchObject({
      exitCode: 3,
      stdout: `would fail: ${subject} reason=no pristine backup (reinstall the plugin, then re-run)\n`,
    });
    for (const command of [plugin.bundle, 'install', 'rollback', 'remove']) {
      const stderr = expect.stringContaining('openclaw plugins install @openclaw/feishu@2026.9.5 --force');
      expect(await run(command)).toMatchObject({ exitCode: 3, stderr });
    }
    expect(plugin.hash()).toBe(before);
  });
});
