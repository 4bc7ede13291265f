import { rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { value } from '../../../e2e/support/manager';
import { mockGateway } from '../../../e2e/support/mock-gateway';

async function setUp(options) {
  const mock = await mockGateway(options);
  async function doctor(options = {}) {
    const { connection, findings } = await value(
      mock.manager.doctor({ id: (await mock.inUse()).id, ...options }),
    );
    return [connection, ...findings.map(({ code }) => code).filter((code) => code !== 'not-patched')];
  }
  return { ...mock, doctor };
}

it('asks OpenClaw for the doctor alone, once for calls at the same time, and again for each later one', async () => {
  const { gateway, inUse, doctor } = await setUp();
  expect([(await inUse()).connection, gateway.asked]).toEqual(['unknown', []]);
  expect(await Promise.all([doctor(), doctor()])).toEqual([['connected'], ['connected']]);
  expect([await doctor({ cached: true }), (await inUse()).connection]).toEqual([['connected'], 'connected']);
  expect(gateway.asked).toEqual(['channels status']);

  gateway.account = { accountId: 'default', running: true, connected: false };
  expect(await doctor()).toEqual(['disconnected', 'not-connected']);
});

it('drops a reading once the config has been saved', async () => {
  const { plugin, inUse, doctor } = await setUp();
  await doctor();
  utimesSync(join(plugin.stateDir, 'openclaw.json'), new Date(), new Date());
  expect((await inUse()).connection).toBe('unknown');
});

it.each([
  ['the gateway', ({ gateway }, isDown) => (gateway.isFrozen = isDown)],
  [
    '`openclaw`',
    ({ gateway }, isDown) => (gateway.account = { enabled: !isDown, running: true, connected: true }),
  ],
])(
  'asks again by itself while a client watches and %s does not answer',
  async (_, setDown) => {
    const mock = await setUp();
    const { manager, inUse, doctor } = mock;
    setDown(mock, true);
    expect(await doctor()).toEqual(['unknown', 'no-answer']);
    const seen = [await inUse()];
    let scanning = Promise.resolve();
    const scan = async () => void seen.push(await inUse());
    const unsubscribe = manager.subscribe(() => {
      scanning = scanning.then(scan);
    });
    const stopWatching = manager.watch();
    onTestFinished(() => {
      stopWatching();
      unsubscribe();
      return scanning;
    });
    const last = () => [seen.at(-1).connection, ...seen.at(-1).situation.findings.map(({ code }) => code)];
    // The first check finds it no better, so a second is needed.
    await expect.poll(() => seen.length, { timeout: 30_000 }).toBeGreaterThan(1);
    expect(last()).toEqual(['unknown', 'no-answer']);
    setDown(mock, false);
    await expect.poll(last, { timeout: 60_000 }).toEqual(['connected']);
  },
  120_000,
);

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
