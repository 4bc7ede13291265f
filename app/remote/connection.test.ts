// What an agent that is broken, or is not ours, can and cannot get into the app.
import { PassThrough } from 'node:stream';
import { afterEach, beforeAll, expect, it, vi } from 'vitest';
import { Home } from '../../e2e/support/home';
import { managerIn } from '../../e2e/support/manager';
import { advise } from '../manager/advice';
import { AgentConnection } from './connection';
import { MAX_LINE_BYTES, readMessages, IDLE_TIMEOUT_MS, PING_EVERY_MS } from './protocol';

let scan;
beforeAll(async () => {
  const home = new Home();
  await home.addPlugin();
  scan = await managerIn(home).scan();
  home.remove();
});
afterEach(() => vi.useRealTimers());

function linked() {
  const [stdin, stdout, events] = [new PassThrough(), new PassThrough(), []];
  const shell = { stdin, stdout, stderr: new PassThrough(), close() {} };
  const connection = new AgentConnection(shell, readMessages(stdout), {
    name: 'far',
    machineId: 'm1',
    onEvent: (event) => events.push(event),
  });
  const say = (message) => stdout.write(`${JSON.stringify(message)}\n`);
  function answered(method, result) {
    const reply = connection.call(method, { id: 'm1:ab' });
    say({ type: 'reply', serial: JSON.parse(stdin.read()).serial, result });
    return reply;
  }
  return { connection, stdout, say, answered, events };
}

const badReply = { ok: false, problem: { code: 'bad-reply' } };
const withBot = (change) => ({ ok: true, value: { ...scan, bots: [{ ...scan.bots[0], ...change }] } });
const running = {
  id: 'ab',
  by: { client: 'window', user: 'admin@laptop' },
  startedAt: 1,
  botId: 'ab',
  kind: 'remove',
  request: { id: 'ab' },
  plan: [],
  begun: [],
  outcome: null,
};

it('puts its own name before every id, and drops what it has no business to say', async () => {
  const { value } = await linked().answered(
    'scan',
    withBot({ operation: running, machineId: 'm2', extra: 1 }),
  );
  expect(value.bots[0]).toMatchObject({
    id: `m1:${scan.bots[0].id}`,
    installId: `m1:${scan.installs[0].id}`,
    operation: { botId: 'm1:ab', request: { id: 'm1:ab' } },
  });
  expect(Object.keys(value.bots[0])).toEqual(expect.not.arrayContaining(['machineId']));
  expect(value.bots[0].extra).toBeUndefined();
});

it('sends no call that is about this computer', async () => {
  expect(await linked().connection.call('addFolder', { path: '/' })).toMatchObject({
    problem: { code: 'bad-request' },
  });
});

it.each([
  ['another machine’s id', { id: 'm2:ab' }],
  ['a name that is no text', { name: { toString: 1 } }],
  ['an endless name', { name: 'x'.repeat(100_000) }],
  ['an endless list', { agents: Array(10_000).fill('a') }],
  [
    'a situation that the window has no words for',
    { situation: { kind: 'constructor', action: 'none', others: [], findings: [] } },
  ],
  ['an operation that "Try again" would repeat on this computer', { operation: { ...running, request: {} } }],
])('refuses a scan with %s', async (_, change) => {
  expect(await linked().answered('scan', withBot(change))).toMatchObject(badReply);
});

it('offers no folder to show, and no link but to Feishu’s console', async () => {
  const failure = (link) => ({
    ok: false,
    problem: { ...advise('busy'), changed: false, action: 'show-folder', link },
  });
  const { answered } = linked();
  const link = 'https://open.feishu.cn/app/cli_1/auth';
  expect((await answered('doctor', failure(link))).problem).toMatchObject({
    action: 'rescan',
    link,
  });
  for (const other of [
    'file:///etc/passwd',
    'https://open.feishu.cn.example.com/',
    'https://open.feishu.cn@example.com/',
  ])
    expect((await answered('doctor', failure(other))).problem.link).toBeUndefined();
});

it.each([
  ['a line that is no message', ({ stdout }) => stdout.write('<html>\n')],
  ['an endless line', ({ stdout }) => stdout.write(Buffer.alloc(MAX_LINE_BYTES + 1, 'a'))],
  [
    'a flood',
    ({ say }) => Array.from({ length: 6_000 }, () => say({ type: 'event', event: { type: 'changed' } })),
  ],
])('hangs up on %s, and fails the call that waits', async (_, misbehave) => {
  const agent = linked();
  const reply = agent.connection.call('scan', {});
  misbehave(agent);
  expect(await reply).toMatchObject(badReply);
});

it('takes a silence for a lost connection, however long a call that is kept alive may take', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const { connection, say } = linked();
  const settled = vi.fn();
  const reply = connection.call('scan', {}).finally(settled);
  for (let ping = 0; ping < 100; ping += 1) {
    say({ type: 'pong' });
    await new Promise(setImmediate);
    vi.advanceTimersByTime(PING_EVERY_MS);
  }
  expect(settled).not.toHaveBeenCalled();
  vi.advanceTimersByTime(IDLE_TIMEOUT_MS);
  expect(await reply).toMatchObject({ ok: false, problem: { code: 'connection-lost', transient: true } });
});

it.each([
  ['https://open.larksuite.com/app/cli_a/event?tab=callback', true],
  ['https://example.com/app', false],
])('passes on a sample’s button, and its link %s only if that is the console', async (link, isKept) => {
  const words = { en: 'Step', zh: '步骤' };
  const guide = { title: words, steps: [words] };
  const button = { account: 'default', sentAt: 1, guide: { ...guide, link } };
  const sample = { passed: true, calls: 1, accounts: [], findings: [], saved: true, report: '', button };
  const { value } = await linked().answered('sendSample', { ok: true, value: sample });
  expect(value.button).toEqual(isKept ? button : { ...button, guide });
});
