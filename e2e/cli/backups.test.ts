import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { pluginBuild } from '../../patches/tools/builds';
import { managerIn, value } from '../support/manager';
import { scratchHome } from '../support/scratch';
import { hiddenBeside, json, withRevision, writeBackup } from './helpers';

it.each(['missing', 'truncated'])('rolls back though the backup is %s', async (fate) => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const backup = join(dirname(plugin.bundle), (await json(home, 'install')).backup);
  if (fate === 'missing') rmSync(backup);
  else writeFileSync(backup, plugin.pristine.subarray(0, 1000));
  expect(await json(home, 'rollback')).toMatchObject({ exitCode: 0, changed: true });
  expect(readFileSync(plugin.bundle).equals(plugin.pristine)).toBe(true);
});

it('gives writes in the same second a backup each, and keeps the newest three', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const { manager, target } = managerIn(home);
  const made = [];
  for (let i = 0; i < 8; i++)
    made.push((await value(manager[i % 2 ? 'rollback' : 'install'](await target()))).backup);
  expect(new Set(made).size).toBe(8);
  expect(hiddenBeside(plugin).sort()).toEqual(made.slice(-3));
});

it('never prunes the newest original, nor someone’s own edits', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const olderOriginal = writeBackup(plugin, '20250101T000000Z', plugin.pristine);
  const original = writeBackup(plugin, '20250102T000000Z', plugin.pristine);
  const edited = writeBackup(plugin, '20250103T000000Z', `${plugin.pristine}// my fix\n`);
  for (const day of [4, 5, 6]) writeBackup(plugin, `2025010${day}T000000Z`, withRevision(plugin.pristine, 0));
  writeFileSync(plugin.bundle, withRevision(plugin.pristine, 0));
  expect((await json(home, 'install')).pruned).toEqual([
    '.monitor.backup-20250104T000000Z.mjs',
    basename(olderOriginal),
  ]);
  expect([original, edited].map(existsSync)).toEqual([true, true]);
});

it('says what each backup is, and restores only one that the bot can run', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const restore = (path) => json(home, 'rollback', '--backup', basename(path));
  const truncated = writeBackup(plugin, '20250101T000000Z', plugin.pristine.subarray(0, 90_000));
  const otherBuild = writeBackup(plugin, '20250102T000000Z', (await pluginBuild('2026.7.1')).bytes);
  const earlier = writeBackup(plugin, '20250103T000000Z', withRevision(plugin.pristine, 0));
  expect((await json(home, 'backups')).backups).toMatchObject([
    { kind: 'earlier-patch', version: '2026.9.5', at: Date.UTC(2025, 0, 3) },
    { kind: 'original', version: '2026.7.1' },
    { kind: 'damaged' },
  ]);
  expect(await restore(truncated)).toMatchObject({ exitCode: 1, error: { code: 'damaged-backup' } });
  expect(await restore(otherBuild)).toMatchObject({ exitCode: 1, error: { code: 'backup-of-other-build' } });
  expect(await restore('package.json')).toMatchObject({ exitCode: 1, error: { code: 'no-such-backup' } });
  expect(await restore(earlier)).toMatchObject({ exitCode: 0, install: { status: 'outdated' } });
});

it('can undo a rollback, even one over a hand-edited patch', async () => {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const { backup: original } = await json(home, 'install');
  writeFileSync(plugin.bundle, '// my fix\n', { flag: 'a' });
  const edited = plugin.hash();
  expect(await json(home, 'install')).toMatchObject({ exitCode: 1, error: { code: 'edited-patch' } });
  const { backup } = await json(home, 'rollback', '--backup', original);
  expect(readFileSync(plugin.bundle).equals(plugin.pristine)).toBe(true);
  await home.cli('rollback', '--backup', backup);
  expect(plugin.hash()).toBe(edited);
});
