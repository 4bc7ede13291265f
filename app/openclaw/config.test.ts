import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeFile } from '../../e2e/support/home';
import { scratchFolder } from '../../e2e/support/scratch';
import { readConfig } from './config';
import { keyOf } from './config-edit';
import { feishuAccounts, gatewayPort } from './config-facts';
import { channelFaults } from './config-faults';

function read(files) {
  const folder = join(scratchFolder(), 'state');
  for (const [name, content] of Object.entries(files)) writeFile(join(folder, name), content);
  return readConfig(join(folder, 'openclaw.json'));
}

const JSON5_TEXT = "// 备注\n{\n  name: '小助手',\n  port: 0x10,\n}\n";
const utf16 = (text) => Buffer.from(text, 'utf16le');

it.each([
  ['JSON5', JSON5_TEXT],
  ['a byte order mark', `\uFEFF${JSON5_TEXT}`],
  ['CRLF', JSON5_TEXT.replaceAll('\n', '\r\n')],
  ['UTF-16', utf16(`\uFEFF${JSON5_TEXT}`)],
  ['big-endian UTF-16', utf16(`\uFEFF${JSON5_TEXT}`).swap16()],
])('reads a config saved with %s', (_, content) => {
  expect(read({ 'openclaw.json': content })).toMatchObject({
    value: { name: '小助手', port: 16 },
    error: undefined,
  });
});

it('merges includes in order, and lets sibling keys win', () => {
  const { value } = read({
    'openclaw.json': "{ $include: ['a.json5', 'parts/b.json5'], own: 1, shared: { x: 'top' } }",
    'a.json5': "{ shared: { x: 'a', y: 'a', z: 'a' }, list: [1] }",
    'parts/b.json5': "{ shared: { $include: './c.json5' }, list: [2] }",
    'parts/c.json5': "{ y: 'c' }",
  });
  expect(value).toEqual({ own: 1, list: [1, 2], shared: { x: 'top', y: 'c', z: 'a' } });
});

it('looks for the includes of a linked file beside the link, as OpenClaw does', () => {
  const folder = scratchFolder();
  symlinkSync(
    writeFile(join(folder, 'parts', 'a.json5'), "{ $include: 'b.json5' }"),
    join(folder, 'a.json5'),
  );
  writeFile(join(folder, 'b.json5'), '{ b: 1 }');
  const path = writeFile(join(folder, 'openclaw.json'), "{ $include: 'a.json5' }");
  expect(readConfig(path).value).toEqual({ b: 1 });
});

const chain = Object.fromEntries(
  Array.from({ length: 12 }, (_, i) => [`${i}.json`, `{ $include: '${i + 1}.json' }`]),
);

it.each([
  [{ fault: 'syntax', line: 3 }, { 'openclaw.json': '{\r\n  a: 1,\r\n  b: oops,\r\n}' }],
  [{ fault: 'syntax', line: 1 }, { 'openclaw.json': '[]' }],
  [{ fault: 'syntax', line: 1 }, { 'openclaw.json': '' }],
  [{ fault: 'missing' }, { 'openclaw.json': "{ $include: 'gone.json' }" }],
  [{ fault: 'circular' }, { 'openclaw.json': "{ a: { $include: 'openclaw.json' } }" }],
  [{ fault: 'outside' }, { 'openclaw.json': "{ $include: '../other.json' }", '../other.json': '{}' }],
  [{ fault: 'too-deep' }, { 'openclaw.json': "{ $include: '0.json' }", ...chain }],
  [{ fault: 'too-deep' }, { 'openclaw.json': `{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}` }],
  [
    { fault: 'too-many' },
    { 'openclaw.json': JSON.stringify({ $include: Array(101).fill('a.json') }), 'a.json': '{}' },
  ],
  [{ fault: 'too-large' }, { 'openclaw.json': `{}${' '.repeat(3 * 2 ** 20)}` }],
])('reports %j', (error, files) => {
  expect(read(files).error).toMatchObject(error);
});

it('gives each account the channel’s settings, unless it has its own', () => {
  const accounts = {
    sales: { streaming: { block: {} } },
    'ops.cn': { renderMode: 'raw' },
    off: { enabled: false },
  };
  const config = { channels: { feishu: { appId: 'x', streaming: { mode: 'off' }, accounts } } };
  expect(feishuAccounts(config)).toEqual(['default', 'sales', 'ops.cn']);
  expect(
    [...channelFaults(config, true)].map(({ cause, account, edit }) => [cause, account, keyOf(edit.path)]),
  ).toEqual([
    ['streaming-off', 'default', 'channels.feishu.streaming.mode'],
    ['streaming-off', 'ops.cn', 'channels.feishu.streaming.mode'],
    ['render-raw', 'ops.cn', 'channels.feishu.accounts["ops.cn"].renderMode'],
    ['account-off', 'off', 'channels.feishu.accounts.off.enabled'],
  ]);
});

it('knows the gateway’s default ports', () => {
  // FNV-1a of "a" is 0xe40c292c.
  expect([undefined, 'dev', 'a'].map((profile) => gatewayPort({}, profile))).toEqual([
    18789,
    19001,
    20000 + (0xe40c292c % 40000),
  ]);
});
