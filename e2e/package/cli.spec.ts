// The command as npm installs it into an empty folder, from a tarball and from a git URL.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, expect, test } from '@playwright/test';
import { sha256 } from '../../app/engine/hash';
import { chromiumOptions } from '../../scripts/programs';
import { previewInstallRollBack } from '../electron/journey';
import { mustRun } from '../rig/cache';
import { Home, ROOT } from '../support/home';
import { lacks } from '../support/needs';
import { addStoppedBot } from '../support/stopped-bot';
import { Screen } from '../window/screen';
import { serve } from '../window/serve';
import { patchedHash } from '../window/states';
import { addNewBuild } from './new-build';

const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** Each makes, in a scratch folder, what `npm install` is given. */
const SOURCES = {
  async 'a tarball'(scratch) {
    await mustRun(['npm', 'pack', '--pack-destination', scratch], { cwd: ROOT });
    return join(scratch, `feishu-patch-manager-${version}.tgz`);
  },

  // A repository of its own, so that it holds the files as they are now, committed or not.
  async 'a git URL'(scratch) {
    const repository = join(scratch, 'source.git');
    const author = [
      '-c',
      'user.name=Test',
      '-c',
      'user.email=test@example.invalid',
      '-c',
      'commit.gpgSign=false',
    ];
    const git = (...args) =>
      mustRun(['git', '--git-dir', repository, '--work-tree', ROOT, ...author, ...args]);
    await mustRun(['git', 'init', '--bare', repository]);
    await git('add', '--all');
    await git('commit', '--message', 'The working tree');
    return `git+${pathToFileURL(repository)}`;
  },
};

test.skip(() => lacks(process.platform !== 'win32', 'Linux or macOS, where npm links the command'));

for (const [source, prepare] of Object.entries(SOURCES)) {
  test.describe(`from ${source}`, () => {
    let scratch, modules, command, home;
    const cli = (args, env = {}) =>
      mustRun([command, ...args], { cwd: home.path, env: { ...home.env, ...env } });
    const json = async (args, env) => JSON.parse(await cli([...args, '--json'], env));

    test.beforeAll(async () => {
      scratch = mkdtempSync(join(tmpdir(), 'fpm-'));
      const folder = join(scratch, '空 folder');
      mkdirSync(folder);
      const spec = await prepare(scratch);
      await mustRun(['npm', 'install', '--prefix', folder, '--no-audit', '--no-fund', spec], { cwd: folder });
      modules = join(folder, 'node_modules');
      command = join(modules, '.bin', 'feishu-patch');
    });
    test.afterAll(() => rmSync(scratch, { recursive: true }));
    test.beforeEach(() => void (home = new Home()));
    test.afterEach(() => home.remove());

    test('brings no other package with it', async () => {
      expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual(['feishu-patch-manager']);
      expect(readdirSync(join(modules, 'feishu-patch-manager'))).not.toContain('node_modules');
      expect(await cli(['--version'])).toBe(`${version}\n`);
    });

    test('does the main job', async () => {
      const plugin = await addStoppedBot(home);
      expect(await json(['status'])).toMatchObject({ installs: [{ status: 'pristine' }] });
      expect(await json(['install'])).toMatchObject({ changed: true });
      expect(plugin.hash()).toBe(patchedHash(plugin));
      expect(await json(['install'])).toMatchObject({ changed: false });
      expect(await json(['rollback'])).toMatchObject({ changed: true });
      expect(plugin.hash()).toBe(sha256(plugin.pristine));
      expect(await json(['skill', 'add'])).toMatchObject({ changed: true });
    });

    test('serves the window', async () => {
      test.skip(lacks(chromiumOptions.executablePath !== undefined, 'Chromium or Chrome'));
      const browser = await chromium.launch(chromiumOptions);
      const page = await browser.newPage({ locale: 'en-US' });
      const plugin = await addStoppedBot(home);
      const served = await serve(home.env, [], command);
      try {
        await page.goto(served.url);
        await previewInstallRollBack(new Screen(page), plugin);
      } finally {
        await browser.close();
        await served.stop();
      }
    });

    test('adopts a new build', async () => {
      const { plugin, env } = await addNewBuild(home);
      const unknown = plugin.hash();
      expect(await json(['adopt', '--yes'], env)).toMatchObject({ changed: true });
      expect(await json(['install'])).toMatchObject({ changed: true });
      expect(await json(['status'])).toMatchObject({ installs: [{ status: 'patched' }] });
      await cli(['rollback']);
      expect(plugin.hash()).toBe(unknown);
    });
  });
}
