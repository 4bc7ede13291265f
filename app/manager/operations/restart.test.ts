import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { withRevision } from '../../../e2e/cli/helpers';
import { writeFile } from '../../../e2e/support/home';
import { value } from '../../../e2e/support/manager';
import { mockGateway, printed } from '../../../e2e/support/mock-gateway';

const DRAIN_FAILED = printed({ ok: false, error: { message: 'Plugin operation failed during drain' } }, 1);

async function setUp(options) {
  const mock = await mockGateway(options);
  const install = async () => mock.manager.install({ ...(await mock.target()), restart: true });
  const count = (name) => mock.gateway.asked.filter((asked) => asked === name).length;
  const onWait = (order) =>
    mock.manager.subscribe(({ step, id }) => step === 'wait' && void mock.manager.steer({ id, order }));
  return { ...mock, install, count, onWait };
}

it('reloads once the bot is idle, and says what that costs before and after', async () => {
  const { manager, commands, gateway, install } = await setUp();
  const answers = [undefined, false, true];
  commands['gateway call'] = () => printed({ safe: answers.shift() });
  const waiting = [];
  manager.subscribe(
    ({ operation }) => operation?.begun.at(-1) === 'wait' && waiting.push(operation.notice.code),
  );

  expect(await value(install())).toMatchObject({
    restart: { result: 'healthy', by: 'reload', connection: 'connected', advice: { code: 'reloaded' } },
    install: { gateway: 'live', connection: 'connected' },
  });
  expect(gateway.asked).toEqual([...Array(3).fill('gateway call'), 'plugins reload', 'channels status']);
  expect(waiting).toEqual(['will-reload']);
});

it('goes at once when told to, and gives OpenClaw’s own reason if that declines', async () => {
  const { commands, install, count, onWait, inUse } = await setUp();
  commands['plugins reload'] = () => printed({ error: { message: 'still has active retained work' } }, 1);
  onWait('now');
  expect((await install()).problem).toMatchObject({
    code: 'restart-failed',
    action: 'restart',
    what: { en: expect.stringMatching(/still has active retained work.*is still running/) },
  });
  expect([count('gateway call'), (await inUse()).gateway]).toEqual([0, 'restart-needed']);
});

it.each([
  ['restart-cancelled', ({ onWait }) => onWait('cancel')],
  [
    'still-busy',
    ({ commands, gateway }) =>
      (commands['gateway call'] = () => gateway.pass(900_000) && printed({ safe: false })),
  ],
  ['restart-timed-out', ({ commands }) => (commands['gateway call'] = () => 'hangs')],
  ['restart-timed-out', ({ commands }) => (commands['plugins reload'] = () => 'hangs')],
  ['restart-failed', ({ commands }) => (commands['plugins reload'] = () => DRAIN_FAILED)],
  ['not-loaded', ({ commands }) => (commands['plugins reload'] = () => printed({ ok: true }))],
])('keeps the patch after %s, and repair takes the restart up (%#)', async (code, arrange) => {
  const mock = await setUp();
  const { manager, commands, install, inUse } = mock;
  const working = { ...commands };
  const unsubscribe = arrange(mock);
  expect((await install()).problem).toMatchObject({ code, changed: true });
  expect(await inUse()).toMatchObject({ status: 'patched', gateway: 'restart-needed' });

  Object.assign(commands, working);
  if (code === 'restart-cancelled') unsubscribe();
  const repaired = await value(manager.repair({ id: (await inUse()).id, restart: true, unattended: true }));
  expect(repaired).toMatchObject({ restart: { result: 'healthy' }, install: { gateway: 'live' } });
});

it('tries a failed reload again at once, since it leaves the bot offline', async () => {
  const { commands, gateway, install } = await setUp();
  commands['plugins reload'] = () => {
    gateway.failing = gateway.failing.length > 0 ? [] : ['plugin-reload'];
    return gateway.failing.length > 0 ? DRAIN_FAILED : gateway.load();
  };
  expect((await value(install())).install.gateway).toBe('live');
  expect(gateway.asked).toEqual(['gateway call', 'plugins reload', 'plugins reload', 'channels status']);
});

it('says that the bot is offline if every reload fails, and does not blame the patch', async () => {
  const { commands, gateway, install } = await setUp();
  commands['plugins reload'] = () => gateway.failing.push('plugin-reload') && DRAIN_FAILED;
  expect((await install()).problem).toMatchObject({
    what: { en: expect.stringMatching(/during drain.*not answering/) },
    command: 'openclaw gateway run',
  });
  expect(gateway.isPatched()).toBe(true);
});

it('takes back a patch that OpenClaw could not activate, which would break its next start', async () => {
  const { commands, gateway, install } = await setUp();
  commands['plugins reload'] = () =>
    printed({ error: { message: 'Plugin operation failed during activate' } }, 1);
  expect([(await install()).problem.code, gateway.isPatched()]).toEqual(['rolled-back', false]);
});

it('says that the bot is down if that patch cannot be taken back', async () => {
  const { commands, plugin, install } = await setUp();
  commands['plugins reload'] = () => {
    appendFileSync(plugin.bundle, '// edited meanwhile\n');
    return printed({ error: { message: 'Plugin operation failed during activate' } }, 1);
  };
  expect((await install()).problem).toMatchObject({
    code: 'rollback-failed',
    changed: true,
    what: { en: expect.stringMatching(/did not come back.*could not be rolled back\. \w/) },
  });
});

it.each([
  ['the earlier card, after "update, restart later"', false],
  ['the original, if that card was rolled back meanwhile', true],
])('goes back to %s', async (_, wasRolledBack) => {
  const { commands, gateway, manager, plugin, target } = await setUp();
  const earlier = withRevision(plugin.pristine, 1);
  writeFileSync(plugin.bundle, earlier);
  writeFile(join(plugin.stateDir, 'feishu-patch', 'state.json'), '{ "version": 1, "wanted": "us" }');
  if (wasRolledBack) await manager.rollback(await target());
  await manager.install(await target());
  commands['plugins reload'] = () =>
    printed({ error: { message: 'Plugin operation failed during activate' } }, 1);
  gateway.pass(1_000);
  expect(await manager.restart(await target())).toMatchObject({ problem: { code: 'rolled-back' } });
  expect(readFileSync(plugin.bundle).equals(wasRolledBack ? plugin.pristine : earlier)).toBe(true);
  expect((await manager.activity(await target())).value.map(({ action }) => action)).toContain(
    'auto-rollback',
  );
});

it('keeps the patch when Feishu refuses the connection', async () => {
  const { gateway, install, inUse } = await setUp();
  gateway.account = { accountId: 'default', running: true, lifecycle: 'starting' };
  expect((await install()).problem).toMatchObject({ code: 'not-connected', changed: true });
  expect(await inUse()).toMatchObject({ connection: 'disconnected', situation: { kind: 'hindered' } });
});

it.each([
  [[], 'rolled-back', false],
  [['feishu'], 'unhealthy', true],
])(
  'takes back a patch on which the channel crashes, unless %j was failing before',
  async (failing, code, isKept) => {
    const { commands, gateway, install } = await setUp();
    gateway.failing = failing;
    commands['plugins reload'] = () => {
      gateway.account = { running: !gateway.isPatched(), connected: !gateway.isPatched() };
      return gateway.load();
    };
    expect([(await install()).problem.code, gateway.isPatched()]).toEqual([code, isKept]);
  },
);

it('does not claim a connection that the plugin does not report', async () => {
  const { gateway, install } = await setUp({ version: '2026.6.11' });
  gateway.account = { running: true };
  expect((await value(install())).restart).toMatchObject({ result: 'healthy', connection: 'unknown' });
});

it('leaves a gateway that cannot reload to its owner', async () => {
  const { gateway, install } = await setUp({ hostVersion: '2026.7.35' });
  expect([(await value(install())).restart.result, gateway.asked]).toEqual(['manual', []]);
});

it('does not restart on a config that does not parse', async () => {
  const { plugin, gateway, install } = await setUp();
  writeFileSync(join(plugin.stateDir, 'openclaw.json'), '{ gateway: ');
  expect([(await install()).problem.code, gateway.asked]).toEqual(['broken-config', []]);
});
