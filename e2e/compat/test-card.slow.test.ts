// "Test with Feishu" and "Send me a sample", on bots that are set up in the less usual ways.
import { chmodSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { createContext } from '../../app/manager/context';
import { search } from '../../app/manager/discovery/search';
import { sendNotice } from '../../app/manager/operations/feishu-test';
import { DEFAULT_PAIRING } from '../../app/openclaw/pairings';
import { json } from '../cli/helpers';
import { openclawHost } from '../rig/host';
import { januaryHost } from '../rig/january-host';
import { listen } from '../rig/serve';
import { ROOT, writeFile } from '../support/home';
import { value } from '../support/manager';
import { feishuApp, meteredCalls, SECRET } from './feishu-app';

const HOSTS = [
  { name: 'the newest OpenClaw', host: () => openclawHost(DEFAULT_PAIRING.host) },
  { name: 'January’s OpenClaw', host: januaryHost },
];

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
    const test = await value(manager.runFeishuTest({ id }));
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

it.for(HOSTS)('says that $name does not accept its config, and quotes none of it', async ({ host }) => {
  const { cli, configure } = await feishuApp({ host: await host() });
  configure({ [SECRET]: true });
  const { stdout, stderr, exitCode } = await cli('test-card');
  expect([exitCode, stdout + stderr]).toEqual([1, expect.stringContaining('does not accept its config')]);
  expect(stdout + stderr).not.toContain(SECRET);
});

it.for(HOSTS)('sends a sample to a person whom $name knows, and to nobody else', async ({ host }) => {
  const { feishu, cli, inOpenClaw, manager, inUse } = await feishuApp({
    host: await host(),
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
  expect((await json({ cli }, 'usage')).usage.total).toMatchObject({ calls: meteredCalls(feishu), turns: 0 });
});

it('passes the test on January’s OpenClaw, and delivers the message of Keep it on', async () => {
  const { feishu, cli, home } = await feishuApp({ host: await januaryHost() });
  expect(await json({ cli }, 'test-card')).toMatchObject({ passed: true, findings: [], exitCode: 0 });

  const context = createContext({ root: ROOT, platform: home.platform });
  const [bot] = (await search(context)).bots;
  const admin = { account: 'default', openId: 'ou_admin', name: null };
  expect(await sendNotice(context, bot.copies[0], admin, 'The card is back.')).toBe(true);
  expect(feishu.visible()).toMatchObject([{ card: { summary: 'The card is back.' } }]);
});
