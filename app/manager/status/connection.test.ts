import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { value } from '../../../e2e/support/manager';
import { mockGateway } from '../../../e2e/support/mock-gateway';

async function setUp(options) {
  const mock = await mockGateway(options);
  async function doctor() {
    const { connection, findings } = await value(mock.manager.doctor({ id: (await mock.inUse()).id }));
    return [connection, ...findings.map(({ code }) => code).filter((code) => code !== 'not-patched')];
  }
  return { ...mock, doctor };
}

it('asks OpenClaw for the doctor alone, once for many calls, and again in a while', async () => {
  const { gateway, inUse, doctor } = await setUp();
  expect([(await inUse()).connection, gateway.asked]).toEqual(['unknown', []]);
  expect(await Promise.all([doctor(), doctor()])).toEqual([['connected'], ['connected']]);
  expect([await doctor(), (await inUse()).connection]).toEqual([['connected'], 'connected']);
  expect(gateway.asked).toEqual(['channels status']);

  gateway.account = { accountId: 'default', running: true, connected: false };
  gateway.pass(300_000);
  expect((await inUse()).connection).toBe('unknown');
  expect(await doctor()).toEqual(['disconnected', 'not-connected']);
});

it('believes the gateway’s own bad news over an earlier answer', async () => {
  const { gateway, doctor } = await setUp();
  await doctor();
  gateway.failing = ['feishu'];
  expect(await doctor()).toEqual(['disconnected', 'unhealthy']);
});

it.each([
  ['no-answer', ({ gateway }) => (gateway.isFrozen = true)],
  ['another-gateway', ({ lock }) => rmSync(lock)],
  ['broken-config', ({ plugin }) => writeFileSync(join(plugin.stateDir, 'openclaw.json'), '{ gateway: ')],
])('cannot tell after %s', async (code, arrange) => {
  const mock = await setUp();
  arrange(mock);
  expect([(await mock.inUse()).gateway, await mock.doctor()]).toEqual(['unknown', ['unknown', code]]);
});

it('cannot tell if `openclaw` hangs', async () => {
  const { commands, doctor } = await setUp();
  commands['channels status'] = () => 'hangs';
  expect(await doctor()).toEqual(['unknown', 'no-answer']);
});

it.each([
  ['2026.9.6', '2026.9.5', true],
  ['2026.9.5', '2026.9.5', true],
  ['2026.9.6', '2026.9.4', false],
  ['2026.11.10', '2026.9.5', false],
])('says whether OpenClaw %s was tested with plugin %s', async (hostVersion, version, testedTogether) => {
  const { scan } = await setUp({ hostVersion, version });
  expect(await scan()).toMatchObject({
    bots: [{ hostVersion }],
    installs: [{ support: 'tested', testedTogether }],
  });
});
