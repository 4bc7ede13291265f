// The Linux package, as a user gets it: unpacked from the tar.gz, far from the checkout.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium, expect } from '@playwright/test';
import { extract } from 'tar';
import { desktopEnv, ELECTRON_FLAGS } from '../electron/desktop';
import { test as base } from '../electron/fixtures';
import { previewInstallRollBack } from '../electron/journey';
import { scratchCrontab } from '../support/crontab';
import { lacks } from '../support/needs';
import { Screen } from '../window/screen';
import { patchedHash } from '../window/states';
import { buildLinuxApp } from './build-app';
import { addNewBuild } from './new-build';

const PROGRAM = 'feishu-patch-manager';

const test = base.extend({
  folder: [
    async ({ electron }, use) => {
      const scratch = mkdtempSync(join(tmpdir(), 'fpm 应用-'));
      const file = await buildLinuxApp(electron, join(scratch, 'release'));
      await extract({ file, cwd: scratch, strip: 1 });
      rmSync(join(scratch, 'release'), { recursive: true });
      await use(scratch);
      rmSync(scratch, { recursive: true });
    },
    { scope: 'worker', timeout: 600_000 },
  ],

  // The fuses leave no inspector for `_electron.launch`, so the page is driven as a browser's is.
  async open({ folder, home }, use) {
    let child, exited;
    await use(async (env = {}) => {
      child = spawn(join(folder, PROGRAM), [...ELECTRON_FLAGS, '--remote-debugging-port=0'], {
        cwd: home.path,
        env: { ...desktopEnv(home), ...env },
        stdio: ['ignore', 'ignore', 'pipe'],
      });
      exited = once(child, 'exit');
      let log = '';
      child.stderr.on('data', (text) => (log += text));
      await expect.poll(() => log).toMatch(/ws:\S+\n/);
      const [endpoint] = /ws:\S+/.exec(log);
      // Playwright hangs if it attaches while the window is being made.
      await expect
        .poll(async () => (await fetch(`http://${new URL(endpoint).host}/json/list`)).json())
        .toMatchObject([{ title: 'Feishu Patch Manager' }]);
      const browser = await chromium.connectOverCDP(endpoint, { noDefaults: true });
      return new Screen(browser.contexts()[0].pages()[0]);
    });
    child?.kill();
    await exited;
  },
});

test.skip(() => lacks(process.platform === 'linux', 'Linux'));
test.skip(({ electron }) => !electron);

test('our own part is under 5 MB, with no dependency beside it', ({ folder }) => {
  const resources = join(folder, 'resources');
  const names = readdirSync(resources, { recursive: true });
  const bytes = names.reduce((sum, name) => sum + statSync(join(resources, name)).size, 0);
  console.log(`Our own part: ${(bytes / 1e6).toFixed(2)} MB`);
  expect(bytes).toBeLessThan(5e6);
  // Electron's own default app stays only in a build around a local Electron, as this one is.
  expect(
    readdirSync(resources)
      .filter((name) => name !== 'default_app.asar')
      .sort(),
  ).toEqual(['LICENSE', 'THIRD-PARTY-NOTICES.txt', 'app-update.yml', 'app.asar', 'app.asar.unpacked']);
  expect(names.filter((name) => name.includes('node_modules'))).toEqual([]);
});

test('knows the feed of the repository that released it', ({ folder }) => {
  expect(readFileSync(join(folder, 'resources', 'app-update.yml'), 'utf8')).toContain(
    'url: http://127.0.0.1:1/owner/name/releases/latest/download',
  );
});

test('schedules a copy of the command that works with no app', async ({ home, plugin, open }) => {
  const cron = scratchCrontab(home);
  await home.cli('install');
  const ui = await open();
  await ui.panel.getByRole('radio', { name: 'On', exact: true }).click();
  await expect(ui.panel).toContainText('Not yet');
  writeFileSync(plugin.bundle, plugin.pristine);
  await cron.tick();
  expect(plugin.hash()).toBe(patchedHash(plugin));
});

test('its fuses are set', async ({ folder }) => {
  const wire = await getCurrentFuseWire(join(folder, PROGRAM));
  const [off, on] = [...'01'].map((digit) => digit.charCodeAt(0));
  expect(wire).toMatchObject({
    [FuseV1Options.RunAsNode]: off,
    [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: off,
    [FuseV1Options.EnableNodeCliInspectArguments]: off,
    [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: on,
    [FuseV1Options.OnlyLoadAppFromAsar]: on,
  });
  // An older Electron lacks this one.
  expect(wire[FuseV1Options.GrantFileProtocolExtraPrivileges]).not.toBe(on);
});

test('previews, installs and rolls back', async ({ plugin, open }) => {
  // An editor's terminal leaves this set. Without the fuse, no window would open.
  await previewInstallRollBack(await open({ ELECTRON_RUN_AS_NODE: '1' }), plugin);
});

test('checks a new build with the user’s own Node, then installs', async ({ home, open }) => {
  const { plugin, env } = await addNewBuild(home);
  const unknown = plugin.hash();
  const ui = await open(env);
  await ui.action('Check compatibility').click();
  await ui.button('Continue anyway').click();
  await expect(ui.outcome).toHaveText('This version is compatible', { timeout: 120_000 });
  expect(plugin.hash()).toBe(unknown);
  await ui.install();
  await expect(ui.headline).toHaveText('The card is installed');
  expect(plugin.hash()).not.toBe(unknown);
});
