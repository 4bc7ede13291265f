import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { writeFile } from '../../../e2e/support/home';
import { managerIn, value } from '../../../e2e/support/manager';
import { scratchHome } from '../../../e2e/support/scratch';
import { REVISION } from '../../../patches/card/contract/revision';

const SECRETS = { appId: 'cli_x', appSecret: 's3cret-1', encryptKey: 's3cret-2' };

/** A patched install, beside a server that answers `/readyz` as a gateway does. e2e/gateway has the real one. */
async function setUp({ feishu = {}, config = {}, version = '2026.9.5' } = {}) {
  const gateway = { ready: true, failing: [], uptimeMs: 60_000 };
  const server = createServer((_, response) => response.end(JSON.stringify(gateway)));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const home = scratchHome();
  const whole = {
    gateway: { port: server.address().port, auth: { token: 's3cret-3' } },
    channels: { feishu: { ...SECRETS, ...feishu } },
    ...config,
  };
  const plugin = await home.addPlugin({ version, config: whole });
  const app = managerIn(home);
  await value(app.manager.install(await app.target()));
  const prove = (more = {}) =>
    writeFile(
      join(plugin.stateDir, 'feishu-patch', 'alive.json'),
      JSON.stringify({ version: 1, revision: REVISION, pid: process.pid, loadedAt: Date.now(), ...more }),
    );
  prove();
  const diagnose = async () => value(app.manager.doctor(await app.target()));
  const codes = async () => (await diagnose()).findings.map(({ code }) => code);
  return { ...app, home, plugin, whole, gateway, server, prove, diagnose, codes };
}

it('finds nothing wrong with a live patch', async () => {
  const { inUse, codes } = await setUp();
  expect([(await inUse()).gateway, await codes()]).toEqual(['live', []]);
});

it('tells a gateway that was not restarted from one that did not load the patch, and from none', async () => {
  const { gateway, server, prove, codes } = await setUp();
  prove({ loadedAt: Date.now() - 3_600_000 });
  expect(await codes()).toEqual(['restart-needed']);
  gateway.uptimeMs = 0;
  expect(await codes()).toEqual(['not-loaded']);
  Object.assign(gateway, { ready: false, failing: ['feishu'] });
  expect(await codes()).toEqual(['unhealthy']);
  await new Promise((resolve) => server.close(resolve));
  expect(await codes()).toEqual(['not-running']);
});

it('knows that revision 1 runs on after a rollback, until a restart', async () => {
  const { manager, target, prove, codes } = await setUp();
  prove({ revision: 1 });
  expect((await value(manager.rollback(await target()))).install).toMatchObject({
    gateway: 'restart-needed',
    next: 'restart',
  });
  expect(await codes()).toEqual(['not-patched', 'restart-needed']);
});

it('does not call a patch live on the proof of one that an update removed', async () => {
  const { manager, plugin, target, prove, inUse } = await setUp();
  prove({ loadedAt: Date.now() - 5_000 });
  writeFileSync(plugin.bundle, plugin.pristine);
  const { install } = await value(manager.repair(await target()));
  expect(install).toMatchObject({ gateway: 'restart-needed', next: 'restart' });
  prove();
  expect((await inUse()).gateway).toBe('live');
});

it.each([
  ['2026.9.5', { mode: 'off' }, 'streaming.mode partial'],
  ['2026.7.35', false, 'streaming true'],
])('names each account that gets no card, with the command for %s', async (version, streaming, setting) => {
  const { diagnose } = await setUp({
    version,
    feishu: { accounts: { sales: { streaming }, ops: { renderMode: 'raw' } } },
  });
  expect((await diagnose()).findings).toMatchObject([
    { code: 'streaming-off', command: `openclaw config set channels.feishu.accounts.sales.${setting}` },
    { code: 'render-raw', command: 'openclaw config set channels.feishu.accounts.ops.renderMode auto' },
  ]);
});

it.each([{ entries: { feishu: { enabled: false } } }, { deny: ['feishu'] }, { allow: ['other'] }])(
  'sees that %j disables the plugin',
  async (plugins) => {
    expect(await (await setUp({ config: { plugins } })).codes()).toEqual(['plugin-disabled']);
  },
);

it.each([
  [99991672, 'scope-missing'],
  [99991403, 'quota-spent'],
  [230002, 'feishu-refused'],
])('explains Feishu’s refusal %i', async (code, finding) => {
  const { prove, codes } = await setUp();
  prove({ lastError: { at: Date.now(), code, account: 'default' } });
  expect(await codes()).toEqual([finding]);
});

it('warns of a second Feishu plugin', async () => {
  const { plugin, diagnose } = await setUp();
  const root = join(plugin.stateDir, 'extensions', 'lark');
  writeFile(join(root, 'package.json'), '{ "name": "@larksuite/openclaw-lark" }');
  writeFile(join(root, 'openclaw.plugin.json'), '{ "id": "openclaw-lark" }');
  expect((await diagnose()).findings).toMatchObject([
    { code: 'two-plugins', command: 'openclaw plugins disable openclaw-lark' },
  ]);
});

it('sees that the patch is on a copy that is not in use', async () => {
  const { home, plugin, whole, manager, target, codes } = await setUp();
  await value(manager.rollback(await target()));
  const spare = await home.addPlugin({ at: 'extensions/feishu', config: whole });
  const onSpare = managerIn(home, { target: spare.bundle });
  const [{ id, sha256: seen }] = (await onSpare.scan()).installs;
  await value(onSpare.manager.install({ id, seen }));
  expect((await codes())[0]).toBe('wrong-copy');
  expect((await value(manager.doctor({ id }))).findings).toMatchObject([{ code: 'not-in-use' }]);
  expect(plugin.hash()).toBe(seen);
});

it('sees converted line endings, and does not take them for an update', async () => {
  const { plugin, inUse, codes } = await setUp();
  writeFileSync(plugin.bundle, `${plugin.pristine}`.replaceAll('\n', '\r\n'));
  expect([(await codes())[0], (await inUse()).lost]).toEqual(['line-endings', false]);
});

it('writes a report with no secret and no home folder in it', async () => {
  const { home, plugin, diagnose } = await setUp({ feishu: { renderMode: 'raw' } });
  const diagnosis = await diagnose();
  expect(diagnosis.report).toContain(plugin.hash());
  expect(diagnosis.report).not.toContain(home.path);
  expect(JSON.stringify(diagnosis)).not.toContain('s3cret');
});

it.each([
  ['{ "version": 1, "toolDetail": "Never" }', '“toolDetail”'],
  ['{ "version": 1, "toolDetail": "never", }', 'not valid JSON'],
])('warns of settings that the card passes over, until they are saved again: %s', async (text, cause) => {
  const { manager, plugin, scan, target, diagnose, codes } = await setUp();
  writeFile(join(plugin.stateDir, 'feishu-patch', 'settings.json'), text);
  const expected = [{ code: 'broken-settings', what: { en: expect.stringContaining(cause) } }];
  expect((await diagnose()).findings).toMatchObject(expected);
  expect((await scan()).warnings).toMatchObject(expected);
  await value(manager.settings({ id: (await target()).id, set: { toolDetail: 'never' } }));
  expect(await codes()).toEqual([]);
});
