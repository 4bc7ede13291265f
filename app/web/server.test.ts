import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished, vi } from 'vitest';
import { ROOT, writeFile } from '../../e2e/support/home';
import { scratchFolder, scratchHome } from '../../e2e/support/scratch';
import { addStoppedBot } from '../../e2e/support/stopped-bot';
import { httpBridge } from '../../renderer/bridge/http';
import { sha256 } from '../engine/hash';
import { createManager } from '../manager';
import { MAX_REQUEST_BYTES } from '../common/limits';
import { serveWindow } from './server';

async function serve() {
  const home = scratchHome();
  const plugin = await addStoppedBot(home);
  const manager = createManager({ root: ROOT, platform: home.platform });
  const root = scratchFolder();
  writeFile(join(root, 'dist', 'renderer', 'index.html'), 'the page');
  const served = await serveWindow({ manager, root, port: 0 });
  onTestFinished(() => served.close());
  const { origin, hash } = new URL(served.url);
  const token = hash.replace('#token=', '');
  const bridge = httpBridge(origin, () => token);
  const [{ id, sha256: seen }] = (await bridge.call('scan', {})).value.installs;

  /** Asks for an install, as the page would but for the given differences. */
  async function post({ headers = {}, body = JSON.stringify({ id, seen }) }) {
    const asking = request(`${origin}/api/call/install`, {
      method: 'POST',
      agent: false,
      headers: { authorization: `Bearer ${token}`, origin, ...headers },
    }).end(body);
    const [response] = await once(asking, 'response');
    const answer = { status: response.statusCode, body: await text(response) };
    asking.destroy();
    return answer;
  }
  const isUntouched = () => plugin.hash() === sha256(plugin.pristine);
  return { ...served, manager, origin, token, bridge, plugin, write: { id, seen }, post, isUntouched };
}

it('lets its own page install, and tells it each step', async () => {
  const { bridge, manager, write, plugin } = await serve();
  const subscribed = vi.spyOn(manager, 'subscribe');
  const events = [];
  onTestFinished(bridge.subscribe((event) => events.push(event.step ?? event.type)));
  await vi.waitFor(() => expect(subscribed).toHaveBeenCalled(), 10_000);

  const { value } = await bridge.call('install', write);
  expect(value).toMatchObject({ changed: true, after: plugin.hash() });
  await vi.waitFor(() => expect(events).toContain('changed'), 10_000);
  expect(events.filter((event) => !['changed', 'operation'].includes(event))).toEqual([
    'check',
    'backup',
    'patch',
    'verify',
  ]);
});

it('listens on loopback, with a new token each time, which the page itself does not hold', async () => {
  const [first, second] = [await serve(), await serve()];
  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{43}$/);
  expect(await second.post({ headers: { authorization: `Bearer ${first.token}` } })).toMatchObject({
    status: 401,
  });
  expect(await (await fetch(first.origin)).text()).toBe('the page');
  expect((await fetch(`${first.origin}/api/events`)).status).toBe(401);
});

it.each([
  ['no token', 401, { headers: { authorization: '' } }],
  ['another site’s Origin', 403, { headers: { origin: 'http://other.test' } }],
  ['another Host', 403, { headers: { host: 'other.test', origin: 'http://other.test' } }],
  ['no stated length', 411, { headers: { 'transfer-encoding': 'chunked' } }],
  [
    'too great a length, before the body comes',
    413,
    { headers: { 'content-length': MAX_REQUEST_BYTES + 1 } },
  ],
  ['a body that is not JSON', 400, { body: '{' }],
])('refuses a request with %s', async (_, status, difference) => {
  const { post, isUntouched } = await serve();
  expect(await post(difference)).toMatchObject({ status });
  expect(isUntouched()).toBe(true);
  expect(await post({})).toMatchObject({ status: 200 });
  expect(isUntouched()).toBe(false);
});

it('puts each refusal in words for the page', async () => {
  const { bridge, origin, write, close } = await serve();
  const codeOf = async (reply) => (await reply).problem.code;
  expect(await codeOf(httpBridge(origin, () => 'stale').call('scan', {}))).toBe('wrong-address');
  expect(await codeOf(bridge.call('install', { ...write, path: 'elsewhere' }))).toBe('bad-request');
  expect(await codeOf(bridge.call('watch', {}))).toBe('bad-request');
  const zipBase64 = 'A'.repeat(MAX_REQUEST_BYTES);
  expect(await codeOf(bridge.call('importPack', { name: 'big.zip', zipBase64 }))).toBe('too-large');
  await close();
  expect(await codeOf(bridge.call('scan', {}))).toBe('disconnected');
});

it('finishes a write, and answers it, before it closes', async () => {
  const { bridge, manager, write, plugin, close, isUntouched } = await serve();
  // A lock with no owner holds the write up for three seconds.
  mkdirSync(join(dirname(plugin.bundle), '.monitor-install.lock'));
  const install = vi.spyOn(manager, 'install');
  const reply = bridge.call('install', write);
  await vi.waitFor(() => expect(install).toHaveBeenCalled(), 10_000);
  await close();
  expect(isUntouched()).toBe(false);
  expect(await reply).toMatchObject({ ok: true });
});
