import { chmodSync, linkSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { writeFile } from '../../../e2e/support/home';
import { managerIn, value } from '../../../e2e/support/manager';
import { scratchHome } from '../../../e2e/support/scratch';
import { GATE_REASONS } from '../../../patches/card/contract/gate-reasons';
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
    situation: { action: 'restart' },
  });
  expect(await codes()).toEqual(['not-patched', 'restart-needed']);
});

it('does not call a patch live on the report of one that an update removed', async () => {
  const { manager, plugin, target, prove, inUse } = await setUp();
  prove({ loadedAt: Date.now() - 5_000 });
  writeFileSync(plugin.bundle, plugin.pristine);
  const { install } = await value(manager.repair(await target()));
  expect(install).toMatchObject({ gateway: 'restart-needed', situation: { action: 'restart' } });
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
  prove({ lastAttempts: [{ at: Date.now(), account: 'default', refusal: { code } }] });
  expect(await codes()).toEqual([finding]);
});

it('does not bring back a refusal that a test had ended under release 1.0, but shows a later one', async () => {
  const { plugin, manager, target, prove, codes } = await setUp();
  const file = join(plugin.stateDir, 'feishu-patch', 'state.json');
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), retested: 1000 }));
  // A write of ours must not lose it.
  await value(manager.rollback(await target()));
  await value(manager.install(await target()));
  prove({ lastError: { at: 1000, code: 99991672, account: 'default' } });
  expect(await codes()).toEqual([]);
  prove({ lastError: { at: 2000, code: 99991672, account: 'default' } });
  expect(await codes()).toEqual(['scope-missing']);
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

it('names what the running card has found missing on its OpenClaw, also a signal that only a later card knows', async () => {
  const { prove, diagnose } = await setUp();
  prove({ missing: ['onPartialReply', 'onSomethingNew'] });
  expect((await diagnose()).findings).toMatchObject([
    {
      severity: 'warning',
      what: {
        en: 'The card works, but the answer as it is being written (onPartialReply) and onSomethingNew are missing on this OpenClaw.',
      },
    },
  ]);
});

it('explains every reason for which the running card stayed out, until the config is saved again', async () => {
  const { plugin, prove, codes } = await setUp();
  const explained = {};
  for (const reason of GATE_REASONS) {
    prove({ lastSkip: { at: Date.now(), reason, account: 'default' } });
    explained[reason] = await codes();
  }
  expect(explained).toEqual({
    dismissed: [],
    'not-streaming': ['not-streamed'],
    'rewriting-hook': ['rewriting-hook'],
    'message-tool': ['message-tool'],
    muted: ['chat-muted'],
    'unknown-delivery': ['unknown-delivery'],
    'cannot-check': ['cannot-check'],
  });
  utimesSync(join(plugin.stateDir, 'openclaw.json'), new Date(), new Date());
  expect(await codes()).toEqual([]);
});

it.each([
  [{ messages: { visibleReplies: 'message_tool' } }, 'error message-tool'],
  [{ messages: { groupChat: { visibleReplies: 'message_tool' } } }, 'warning message-tool'],
  [{ session: { sendPolicy: { default: 'deny' } } }, 'error send-policy'],
  [
    { session: { sendPolicy: { rules: [{ action: 'deny', match: { chatType: 'group' } }] } } },
    'warning send-policy',
  ],
  [{ session: { sendPolicy: { rules: [{ action: 'deny', match: { channel: 'slack' } }] } } }, ''],
])('sees in the config %j, before any turn: %s', async (config, expected) => {
  const { findings } = await (await setUp({ config })).diagnose();
  expect(findings.map(({ severity, code }) => `${severity} ${code}`).join()).toBe(expected);
});

it('gives the app and the link for a scope that is missing, from its own config', async () => {
  const { prove, diagnose } = await setUp({ feishu: { domain: 'lark' } });
  prove({
    lastError: {
      at: 1,
      code: 99991672,
      account: 'default',
      scopes: ['im:message'],
      link: 'https://example.com/',
    },
  });
  expect((await diagnose()).findings).toMatchObject([
    {
      what: { en: expect.stringContaining('cli_x') },
      link: 'https://open.larksuite.com/app/cli_x/auth?q=im%3Amessage&op_from=openapi',
    },
  ]);
});

it('finds the app of an account whose name the plugin has put in lower case', async () => {
  const { prove, diagnose } = await setUp({
    feishu: { accounts: { Sales: { appId: 'cli_y', domain: 'lark' } } },
  });
  prove({ lastError: { at: 1, code: 99991672, account: 'sales' } });
  expect((await diagnose()).findings[0].link).toContain('https://open.larksuite.com/app/cli_y/');
});

it('mends a mode for which OpenClaw refuses the plugin, and undoes that', async () => {
  const { manager, plugin, target, diagnose, codes } = await setUp();
  const { id } = await target();
  chmodSync(plugin.root, 0o777);
  const [{ code, fix }] = (await diagnose()).findings;
  expect(code).toBe('plugin-refused');
  expect(await manager.fix({ id, fixId: 'another' })).toMatchObject({ problem: { code: 'no-such-fix' } });
  const { name } = await value(manager.fix({ id, fixId: fix.id }));
  expect([statSync(plugin.root).mode & 0o777, await codes()]).toEqual([0o775, []]);
  await value(manager.undoFix({ id, name }));
  expect(await codes()).toEqual(['plugin-refused']);
  expect((await value(manager.activity({ id }))).slice(0, 2)).toMatchObject([
    { action: 'undo-fix', fix: name },
    { action: 'fix', fix: name },
  ]);
});

it('asks before a fix that undoes someone’s choice, and not for the comments that it keeps', async () => {
  const { manager, plugin, whole, target, diagnose } = await setUp({
    feishu: { renderMode: 'raw' },
    config: { plugins: { allow: ['other'] } },
  });
  const cautions = async () => (await diagnose()).findings.map(({ fix }) => Boolean(fix.caution));
  expect(await cautions()).toEqual([true, false]);
  const fixId = (await diagnose()).findings[0].fix.id;
  expect(await manager.fix({ id: (await target()).id, fixId })).toMatchObject({
    problem: { action: 'consent' },
  });
  writeFileSync(join(plugin.stateDir, 'openclaw.json'), `// Ours.\n${JSON.stringify(whole)}`);
  expect(await cautions()).toEqual([true, false]);
});

it('sees a plugin whose files are hard links', async () => {
  const { home, plugin, diagnose } = await setUp();
  linkSync(join(plugin.root, 'openclaw.plugin.json'), join(home.path, 'store'));
  expect((await diagnose()).findings).toMatchObject([
    { code: 'plugin-linked', fix: { change: { kind: 'reinstall' } } },
  ]);
});
