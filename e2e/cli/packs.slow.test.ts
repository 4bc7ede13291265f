import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { sha256 } from '../../app/engine/hash';
import { appDataDir } from '../../app/manager';
import { findOnPath } from '../../scripts/programs';
import { writeFile } from '../support/home';
import { managerIn, value } from '../support/manager';
import { lacks } from '../support/needs';
import { scratchHome } from '../support/scratch';
import { hiddenBeside, json, snapshot, updatePlugin } from './helpers';

const PATCH = 'patches/2026.11.1/card.patch';

/** A pack for the plugin's bundle, which is made a build that we do not know unless `known`. */
async function setUp({ known = false } = {}) {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const original = Buffer.from(`${known ? '' : '// a later build\n'}${plugin.pristine}`);
  const patched = Buffer.from(
    `${original}`.replace('function createFeishuReplyDispatcher', '/* 别人的补丁 */\n$&'),
  );
  writeFileSync(plugin.bundle, original);
  writeFile(join(home.path, 'original.mjs'), original);
  writeFile(join(home.path, 'patched.mjs'), patched);
  const diff = spawnSync('diff', ['-u', 'original.mjs', 'patched.mjs'], { cwd: home.path }).stdout;
  const filesWith = (changes = {}, patch = diff) => {
    const hashes = {
      original_sha256: sha256(original),
      patched_sha256: sha256(patched),
      patch_sha256: sha256(patch),
    };
    const entry = {
      version: '2026.11.1',
      ...hashes,
      patch: '2026.11.1/card.patch',
      status: 'supported',
      ...changes,
    };
    return {
      'patches/MANIFEST.json': Buffer.from(JSON.stringify({ schema: 1, versions: [entry] })),
      [PATCH]: patch,
    };
  };
  const folder = (files = filesWith()) => {
    for (const [name, bytes] of Object.entries(files)) writeFile(join(home.path, 'pack', name), bytes);
    return join(home.path, 'pack');
  };
  const zip = (files = filesWith()) =>
    writeFile(join(home.path, 'pack.zip'), zipSync({ 'repo-main': files }));
  return { home, plugin, original, patched, diff, filesWith, folder, zip };
}

describe.skipIf(lacks(Boolean(findOnPath('diff')), 'diff'))('a patch pack', () => {
  it.each(['folder', 'zip'])(
    'is imported from a %s with consent, then installs and rolls back as ours does',
    async (form) => {
      const pack = await setUp();
      const { home, plugin } = pack;
      const path = pack[form]();
      const before = snapshot(home.path);
      const asked = { code: 'consent-needed', message: expect.stringContaining(path) };
      expect(await json(home, 'import', path)).toMatchObject({ exitCode: 1, error: asked });
      expect(snapshot(home.path)).toEqual(before);

      expect(await json(home, 'import', path, '--yes')).toMatchObject({
        changed: true,
        pack: { versions: ['2026.11.1'] },
      });
      expect(await json(home, 'import', path, '--yes')).toMatchObject({ changed: false });
      rmSync(path, { recursive: true });
      expect((await home.cli('diff')).stdout).toContain('+/* 别人的补丁 */');
      expect(await json(home, 'install')).toMatchObject({
        install: { status: 'patched', patch: { by: 'pack', name: 'pack' } },
      });
      expect(plugin.hash()).toBe(sha256(pack.patched));

      for (const name of hiddenBeside(plugin)) rmSync(join(dirname(plugin.bundle), name));
      await home.cli('rollback');
      expect(readFileSync(plugin.bundle).equals(pack.original)).toBe(true);
    },
  );

  it('is second to our patch, unless it is chosen', async () => {
    const { home, plugin, patched, folder } = await setUp({ known: true });
    const { pack } = await json(home, 'import', folder(), '--yes');
    expect(await json(home, 'install')).toMatchObject({
      install: { patch: { by: 'us' }, packs: [{ id: pack.id }] },
    });
    await home.cli('install', '--pack', pack.id);
    expect(plugin.hash()).toBe(sha256(patched));
    expect(await json(home, 'install')).toMatchObject({ changed: false });
    expect(await json(home, 'install', '--pack', 'other')).toMatchObject({ error: { code: 'no-such-pack' } });
  });

  it('is the default only for a build that is no known release, and the scan says so', async () => {
    const { home, plugin, folder } = await setUp();
    const { pack } = await json(home, 'import', folder(), '--yes');
    const { manager } = managerIn(home);
    expect((await value(manager.scan({}))).installs).toMatchObject([{ defaultPatch: pack.id }]);
    expect((await home.cli('--dry-run', plugin.bundle)).stdout).toContain(`patch=pack:${pack.id}`);
    writeFileSync(plugin.bundle, plugin.pristine);
    expect((await value(manager.scan({}))).installs).toMatchObject([{ defaultPatch: 'us' }]);
  });

  describe('whose code is in the bundle', () => {
    async function installed({ known = true } = {}) {
      const pack = await setUp({ known });
      const { home } = pack;
      const { id } = (await json(home, 'import', pack.folder(), '--yes')).pack;
      await home.cli('install', '--pack', id);
      const status = async () => (await json(home, 'status')).installs.find(({ active }) => active !== false);
      const restore = async (bytes: Buffer) => {
        const { backups } = await json(home, 'backups');
        const { name } = backups.find((backup) => backup.sha256 === sha256(bytes));
        expect(await json(home, 'rollback', '--backup', name)).toMatchObject({ changed: true });
      };
      const deletePack = async () =>
        expect(await json(home, 'packs', '--delete', id)).toMatchObject({ changed: true, packs: [] });
      return { ...pack, id, status, restore, deletePack };
    }
    const EDITED = { lost: false, situation: { kind: 'edited', action: 'backups' } };

    it.each([true, false])(
      'is known after the pack is deleted, and is removed (known build: %s)',
      async (known) => {
        const { home, plugin, original, patched, status, restore, deletePack } = await installed({ known });
        await home.cli('rollback');
        await deletePack();
        expect(
          Object.keys(snapshot(appDataDir(home.platform))).filter((name) => /\.patch$/.test(name)),
        ).toEqual([]);
        await restore(patched);
        expect(await status()).toMatchObject({
          patch: { by: 'pack', name: 'pack' },
          packs: [],
          canRollBack: true,
        });
        expect(await json(home, 'install')).toMatchObject({ exitCode: 0, changed: false });

        expect(await json(home, 'remove')).toMatchObject({ exitCode: 0, changed: true });
        expect(plugin.hash()).toBe(sha256(original));
        expect(hiddenBeside(plugin)).toEqual([]);
      },
    );

    it('is not called removed when the pack and the backups are gone', async () => {
      const { home, plugin, patched, restore, deletePack } = await installed();
      await home.cli('rollback');
      await deletePack();
      await restore(patched);
      for (const name of hiddenBeside(plugin)) rmSync(join(dirname(plugin.bundle), name));
      expect(await json(home, 'remove')).toMatchObject({ exitCode: 3, error: { code: 'no-original' } });
    });

    it.each([
      ['a line is added', (code: string) => `${code}// mine\n`],
      ['its own line is changed', (code: string) => code.replace('别人的补丁', 'mine')],
    ])('is edited, and not lost, when %s', async (_, edit) => {
      const { home, plugin, original, patched, status, restore } = await installed();
      writeFileSync(plugin.bundle, edit(`${patched}`));
      expect(await status()).toMatchObject(EDITED);
      expect(await json(home, 'repair')).toMatchObject({ exitCode: 0, results: [] });
      expect(await json(home, 'remove')).toMatchObject({ exitCode: 1, error: { code: 'edited-patch' } });
      await restore(original);
      expect(await json(home, 'remove')).toMatchObject({ exitCode: 0 });
    });

    it('is still edited when a backup brings the edit back after the pack is deleted', async () => {
      const { home, plugin, original, status, restore, deletePack } = await installed();
      appendFileSync(plugin.bundle, '// mine\n');
      const edited = readFileSync(plugin.bundle);
      await restore(original);
      await deletePack();
      await restore(edited);
      expect(await status()).toMatchObject(EDITED);
      expect(await json(home, 'remove')).toMatchObject({ exitCode: 1, error: { code: 'edited-patch' } });
    });

    it('is lost, and not edited, when an update brings a build that nobody knows', async () => {
      const { home, plugin, status } = await installed();
      const updated = await updatePlugin(home, plugin, '2026.9.4');
      appendFileSync(updated.bundle, '// A later build.\n');
      expect(await status()).toMatchObject({ lost: true, situation: { kind: 'lost-pack' } });
    });
  });

  it('can be dropped on the window as bytes', async () => {
    const { home, zip } = await setUp();
    const { manager } = managerIn(home);
    await value(
      manager.importPack({ name: 'theirs.zip', zipBase64: readFileSync(zip(), 'base64'), consent: true }),
    );
    expect(await value(manager.packs({}))).toMatchObject([{ name: 'theirs', origin: 'theirs.zip' }]);
  });

  it.each([
    ['gives another hash than it promises', ({ filesWith }) => filesWith({ patched_sha256: sha256('') })],
    [
      'needs fuzz',
      ({ filesWith, diff }) => filesWith({}, Buffer.from(`${diff}`.replace(/^ (.+)$/m, ' $1 '))),
    ],
  ])('is not installed if it %s', async (_, make) => {
    const pack = await setUp();
    expect(await json(pack.home, 'import', pack.folder(make(pack)), '--yes')).toMatchObject({
      changed: true,
    });
    expect(await json(pack.home, 'install')).toMatchObject({ exitCode: 1, error: { code: 'bad-pack' } });
    expect(pack.plugin.hash()).toBe(sha256(pack.original));
  });

  const manifest = (text) => ({ 'patches/MANIFEST.json': Buffer.from(text) });
  it.each([
    ['has no patches/MANIFEST.json', ({ folder }) => folder({ 'README.md': Buffer.from('') })],
    ['is not JSON', ({ folder }) => folder(manifest('{"schema":'))],
    ['schema: must be 1', ({ folder }) => folder(manifest('{"schema":2,"versions":[]}'))],
    [
      'original_sha256: must be a SHA-256',
      ({ folder, filesWith }) => folder(filesWith({ original_sha256: 'abc' })),
    ],
    ['does not have the hash', ({ folder, filesWith }) => folder(filesWith({ patch_sha256: sha256('') }))],
    ['is not a unified diff', ({ folder, filesWith }) => folder(filesWith({}, Buffer.from('hello')))],
    ['leads outside the pack', ({ folder, filesWith }) => folder(filesWith({ patch: '../../original.mjs' }))],
    ['leads outside the pack', ({ zip, filesWith }) => zip(filesWith({ patch: 'C:\\original.mjs' }))],
    ['leads outside the pack', ({ zip, filesWith }) => zip({ ...filesWith(), '../../out': Buffer.from('') })],
    [
      'is a link',
      ({ zip, filesWith }) =>
        zip({ ...filesWith(), link: [Buffer.from('x'), { os: 3, attrs: 0o120777 * 2 ** 16 }] }),
    ],
    ['is larger than 4 MiB', ({ zip, filesWith }) => zip(filesWith({}, Buffer.alloc(5 * 2 ** 20)))],
    ['larger than 20 MiB', ({ home }) => writeFile(join(home.path, 'big.zip'), Buffer.alloc(21 * 2 ** 20))],
    [
      'locked with a password',
      ({ zip, filesWith }) => {
        const path = zip(filesWith());
        const bytes = readFileSync(path);
        // The first bit of an entry's flags, in the zip's directory.
        for (let at = bytes.indexOf('PK\x01\x02'); at >= 0; at = bytes.indexOf('PK\x01\x02', at + 1))
          bytes[at + 8] |= 1;
        return writeFile(path, bytes);
      },
    ],
    [
      'it is not a zip file, or it is damaged',
      ({ home }) => writeFile(join(home.path, 'text.zip'), 'not a zip'),
    ],
    [
      'is a link',
      ({ home, folder, diff }) => {
        const path = folder();
        rmSync(join(path, PATCH));
        symlinkSync(writeFile(join(home.path, 'elsewhere.patch'), diff), join(path, PATCH));
        return path;
      },
    ],
  ])('is refused: %s', async (detail, make) => {
    const pack = await setUp();
    const path = make(pack);
    const before = snapshot(pack.home.path);
    const result = await managerIn(pack.home).manager.importPack({ path, consent: true });
    expect(result).toMatchObject({
      problem: { code: 'bad-pack', what: { en: expect.stringContaining(detail) } },
    });
    expect(result.problem.what.zh.replace(path, '')).not.toMatch(/[a-z]{2,} [a-z]{2,} [a-z]{2,}/);
    expect(snapshot(pack.home.path)).toEqual(before);
  });
});
