// "Check for updates", against a feed on loopback. The app is told that it is an AppImage, which is one file to replace.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { listen } from '../rig/serve';
import { ROOT, writeFile } from '../support/home';
import { lacks } from '../support/needs';
import { Screen } from '../window/screen';
import {
  GOOD_TURN,
  leavePatchReport,
  lock,
  makeUnknown,
  patch,
  patchedHash,
  runningGateway,
} from '../window/states';
import { test as base } from './fixtures';

const OLD = '#!/bin/sh\n';
const NEW = '#!/bin/sh\ntouch "$0.started"\n';
const CHANNELS = { feishu: { appId: 'cli_x', appSecret: 'made-up' } };
const PAGE = 'http://127.0.0.1:1/releases';

const test = base.extend({
  async feed({ home }, use) {
    const feed = {
      version: '9.0.0',
      served: NEW,
      requests: [],
      image: writeFile(join(home.path, 'app.AppImage'), OLD),
    };
    const sha512 = createHash('sha512').update(NEW).digest('base64');
    const server = await listen(
      createServer((request, response) => {
        feed.requests.push(request);
        const listing = { version: feed.version, files: [{ url: 'new.AppImage', sha512 }] };
        response.end(request.url.includes('.yml') ? JSON.stringify(listing) : feed.served);
      }),
    );
    await use(Object.assign(feed, server));
    server.close();
  },

  async appFolder({ home, feed }, use) {
    const folder = join(home.path, 'app');
    for (const part of ['dist', 'patches']) cpSync(join(ROOT, part), join(folder, part), { recursive: true });
    const manifest = { name: 'app', version: '1.0.0', main: 'dist/main/main.cjs', downloadPage: PAGE };
    writeFile(join(folder, 'package.json'), JSON.stringify(manifest));
    writeFile(join(folder, 'dev-app-update.yml'), `provider: generic\nurl: http://127.0.0.1:${feed.port}\n`);
    Object.assign(home.env, { APPIMAGE: feed.image, XDG_CACHE_HOME: join(home.path, 'cache') });
    await use(folder);
  },
});

test.skip(() => lacks(process.platform === 'linux', 'Linux'));

/** The system's dialogs cannot be clicked from here, so each is noted and its first button chosen. */
async function answerDialogs(app) {
  await app.firstWindow();
  await app.evaluate(({ dialog, shell }) => {
    globalThis.said = [];
    dialog.showMessageBox = async (...args) => (globalThis.said.push(args.at(-1).message), { response: 0 });
    shell.openExternal = async (url) => void globalThis.said.push(url);
  });
  return {
    check: () =>
      app.evaluate(({ Menu }) => void Menu.getApplicationMenu().getMenuItemById('updates').click()),
    last: () => app.evaluate(() => globalThis.said.at(-1) ?? ''),
  };
}

test('looks only on a click, and keeps the app when the download is wrong or the feed is gone', async ({
  app,
  feed,
}) => {
  const { check, last } = await answerDialogs(app);
  await new Screen(await app.firstWindow()).headline.waitFor();
  expect(feed.requests).toEqual([]);

  feed.version = '1.0.0';
  await check();
  await expect.poll(last).toContain('newest version');
  expect(feed.requests.map(({ headers }) => headers['x-user-staging-id'])).toEqual(['none']);

  Object.assign(feed, { version: '9.0.0', served: `${NEW}# changed on the way\n` });
  await check();
  await expect.poll(last).toContain('damaged');

  feed.close();
  await check();
  await expect.poll(last).toContain('could not be reached');
  expect(readFileSync(feed.image, 'utf8')).toBe(OLD);
});

test('replaces the app and starts the new one, but not until a write has ended', async ({
  app,
  ui,
  feed,
  plugin,
  home,
}) => {
  const { check } = await answerDialogs(app);
  // The write waits for this lock.
  const unlock = lock(plugin);
  await ui.page.evaluate(async () => {
    const [{ id, sha256: seen }] = (await window.feishuPatch.call('scan', {})).value.installs;
    void window.feishuPatch.call('install', { id, seen });
  });
  await check();
  await expect
    .poll(() => existsSync(join(home.path, 'cache', 'app', 'pending', 'update-info.json')))
    .toBe(true);
  await app.evaluate(() => new Promise((resolve) => setTimeout(resolve, 200)));
  expect(readFileSync(feed.image, 'utf8')).toBe(OLD);

  const closed = app.waitForEvent('close');
  unlock();
  await closed;
  expect(plugin.hash()).toBe(patchedHash(plugin));
  expect(readFileSync(feed.image, 'utf8')).toBe(NEW);
  await expect.poll(() => existsSync(`${feed.image}.started`)).toBe(true);
});

test('is offered where the running card finds a signal missing on its OpenClaw', async ({
  launch,
  home,
  plugin,
}) => {
  delete home.env.APPIMAGE;
  await patch(home, plugin);
  const gateway = await runningGateway();
  writeFile(
    join(plugin.stateDir, 'openclaw.json'),
    JSON.stringify({ ...gateway.config, channels: CHANNELS }),
  );
  leavePatchReport(plugin, { ...GOOD_TURN, missing: ['onPartialReply'] });
  const app = await launch();
  const { last } = await answerDialogs(app);
  const ui = new Screen(await app.firstWindow());
  await expect(ui.page.getByText('The card works, but')).toBeVisible();
  await ui.button('Check for updates').click().finally(gateway.close);
  await expect.poll(last).toBe(PAGE);
});

test('is offered after a failed check, and leads a build that cannot replace itself to its page', async ({
  launch,
  home,
  plugin,
}) => {
  delete home.env.APPIMAGE;
  home.env.npm_config_offline = 'true';
  writeFileSync(
    plugin.bundle,
    plugin.pristine.toString().replaceAll('createFeishuReplyDispatcher', 'renamed'),
  );
  makeUnknown(plugin);
  const app = await launch();
  const { last } = await answerDialogs(app);
  const ui = new Screen(await app.firstWindow());
  await ui.action('Check compatibility').click();
  await ui.button('Continue anyway').click();
  await ui.button('Check for updates').click();
  await expect.poll(last).toBe(PAGE);
});
