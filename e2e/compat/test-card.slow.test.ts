// "Test with Feishu" and "Send me a sample", on bots that are set up in the less usual ways.
import { chmodSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { json } from '../cli/helpers';
import { listen } from '../rig/serve';
import { writeFile } from '../support/home';
import { value } from '../support/manager';
import { feishuApp, meteredCalls, SECRET } from './feishu-app';

const fromEnv = (id) => ({ source: 'env', provider: 'default', id });

/** Passes on to the stand-in, whatever it is asked for. */
async function proxyTo(port) {
  const asked = [];
  const server = createServer().on('connect', ({ url }, near) => {
    asked.push(url);
    const far = connect(port, '127.0.0.1', () => near.write('HTTP/1.1 200 OK\r\n\r\n'));
    for (const end of [near, far]) end.on('error', () => {});
    near.pipe(far).pipe(near);
  });
  const listening = await listen(server);
  onTestFinished(listening.close);
  return { asked, url: `http://127.0.0.1:${listening.port}` };
}

it.each(['2026.9.5', '2026.7.35'])(
  'tests each account of %s by itself, through the proxy, and keeps every secret',
  async (version) => {
    const app = await feishuApp({ version });
    const { feishu, home, plugin, manager, inUse } = app;
    const proxy = await proxyTo(app.server.port);
    const secretFile = writeFile(join(home.path, 'secret'), SECRET);
    chmodSync(secretFile, 0o600);
    app.configure({
      proxy: { enabled: true, proxyUrl: proxy.url },
      secrets: { providers: { vault: { source: 'file', path: secretFile, mode: 'singleValue' } } },
      channel: {
        appSecret: { source: 'file', provider: 'vault', id: 'value' },
        accounts: {
          service: { appId: 'cli_service', appSecret: fromEnv('ONLY_IN_THE_SERVICE') },
          swapped: { appId: SECRET, appSecret: 'cli_swapped' },
          unset: { appId: 'cli_unset', appSecret: fromEnv('NOWHERE') },
          spent: { appId: 'cli_spent' },
          picky: { appId: 'cli_picky' },
          off: { appId: 'cli_off', enabled: false },
        },
      },
    });
    writeFile(
      join(home.path, '.config/systemd/user/openclaw-gateway.service'),
      `[Service]\nEnvironment=ONLY_IN_THE_SERVICE=${SECRET}\nExecStart=node openclaw gateway\n`,
    );
    const argumentsFile = join(home.path, 'arguments');
    const spy = `require('fs').appendFileSync(${JSON.stringify(argumentsFile)}, process.argv.join(' '));`;
    home.env.NODE_OPTIONS += ` --require ${JSON.stringify(writeFile(join(home.path, 'spy.cjs'), spy))}`;
    const wrongSecret = feishu.fault;
    feishu.fault = (call) => {
      if (call.appId === 'cli_spent') return { kind: 'refuse', code: 99991403 };
      if (call.appId === 'cli_picky' && call.op === 'card.settings') return { kind: 'refuse', code: 300122 };
      return wrongSecret(call);
    };

    const { id } = await inUse();
    const test = await value(manager.testFeishu({ id }));
    expect(test.accounts.map(({ account, appId, passed }) => [account, appId, passed])).toEqual([
      ['default', 'cli_main', true],
      ['service', 'cli_service', true],
      ['swapped', null, false],
      ['unset', null, false],
      ['spent', 'cli_spent', false],
      ['picky', 'cli_picky', false],
    ]);
    expect(test.findings.map(({ code }) => code)).toEqual([
      'credentials-refused',
      'secret-unread',
      'quota-spent',
      'card-refused',
    ]);
    expect(test).toMatchObject({ passed: false, calls: meteredCalls(feishu) });
    expect(new Set(proxy.asked)).toEqual(new Set(['127.0.0.1:443']));
    const seenArguments = readFileSync(argumentsFile, 'utf8');
    expect(seenArguments).toContain('swapped');
    expect(JSON.stringify([test, seenArguments, await manager.activity({ id })])).not.toContain(SECRET);
    expect(plugin.hash()).toBe((await inUse()).expected.pristine);
  },
);

it('says that OpenClaw does not accept its config, and quotes none of it', async () => {
  const { cli, configure } = await feishuApp();
  configure({ [SECRET]: true });
  const { stdout, stderr, exitCode } = await cli('test-card');
  expect([exitCode, stdout + stderr]).toEqual([1, expect.stringContaining('does not accept its config')]);
  expect(stdout + stderr).not.toContain(SECRET);
});

it('sends a sample to a person whom the bot knows, and to nobody else', async () => {
  const { feishu, cli, inOpenClaw, manager, inUse } = await feishuApp({
    channel: { allowFrom: ['ou_listed', 'user:ou_li', '*'] },
  });
  await inOpenClaw(`
    import * as store from 'openclaw/plugin-sdk/session-store-runtime';
    await store.recordSessionMetaFromInbound({
      storePath: store.resolveStorePath(undefined, { agentId: 'main' }),
      sessionKey: 'agent:main:main',
      ctx: { Provider: 'feishu', ChatType: 'direct', From: 'feishu:ou_li', To: 'user:ou_li', SenderName: '李雷' },
    });`);
  expect((await json({ cli }, 'test-card', '--people')).people).toEqual([
    { account: 'default', openId: 'ou_li', name: '李雷' },
    { account: 'default', openId: 'ou_listed', name: null },
  ]);
  expect(await json({ cli }, 'test-card', '--to', 'ou_other')).toMatchObject({
    error: { code: 'unknown-person' },
    exitCode: 1,
  });
  expect(feishu.calls).toEqual([]);

  const { id } = await inUse();
  await value(manager.settings({ id, set: { language: 'en' } }));
  const sample = await json({ cli }, 'test-card', '--to', 'ou_li');
  expect(sample).toMatchObject({ passed: true, calls: meteredCalls(feishu), exitCode: 0 });
  expect(sample.calls).toBeLessThanOrEqual((await value(manager.feishuCosts({ id }))).sample);
  expect(feishu.calls.find(({ op }) => op === 'message.send').body.receive_id).toBe('ou_li');
  expect(feishu.visible()).toMatchObject([
    { text: expect.stringContaining('The weekly report is ready'), card: { streaming: false } },
  ]);
  expect((await value(manager.activity({ id })))[0]).toMatchObject({ action: 'sample', outcome: 'done' });
});
