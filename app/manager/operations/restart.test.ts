import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { withRevision } from '../../../e2e/cli/helpers';
import { writeFile } from '../../../e2e/support/home';
import { value } from '../../../e2e/support/manager';
import { mockGateway, printed } from '../../../e2e/support/mock-gateway';
import { makePack } from '../../../e2e/window/states';

const PREFLIGHT = 'gateway.restart.preflight';
const RESTART = 'gateway.restart.request';
const REFUSED = printed({ ok: false, error: { message: 'missing scope: operator.admin' } }, 1);

async function setUp(options) {
  const mock = await mockGateway(options);
  const install = async () => mock.manager.install({ ...(await mock.target()), restart: true });
  const count = (name) => mock.gateway.asked.filter((asked) => asked === name).length;
  const onWait = (command) =>
    mock.manager.subscribe(
      ({ step, id }) => step === 'wait' && void mock.manager.controlOperation({ id, command }),
    );
  function crashIf(isBroken) {
    mock.commands[RESTART] = () => {
      const isUp = !isBroken();
      mock.gateway.account = { running: isUp, connected: isUp };
      return mock.gateway.load();
    };
  }
  return { ...mock, install, count, onWait, crashIf };
}

it('restarts once the bot is idle', async () => {
  const { commands, gateway, install } = await setUp();
  const answers = [undefined, false, true];
  commands[PREFLIGHT] = () => printed({ safe: answers.shift() });

  const { restart, install: installed } = await value(install());
  expect(restart).toEqual({ result: 'healthy', by: 'reload', connection: 'connected' });
  expect(installed).toMatchObject({ gateway: 'live', connection: 'connected' });
  expect(gateway.asked).toEqual([...Array(3).fill(PREFLIGHT), 'config validate', RESTART, 'channels status']);
});

it('goes at once when told to, and gives OpenClaw’s own reason if that declines', async () => {
  const { commands, install, count, onWait, inUse } = await setUp();
  commands[RESTART] = () => REFUSED;
  onWait('now');
  expect((await install()).problem).toMatchObject({
    code: 'restart-failed',
    action: 'restart',
    what: { en: expect.stringContaining('is still running') },
    detail: expect.stringContaining('missing scope'),
  });
  expect([count(PREFLIGHT), (await inUse()).gateway]).toEqual([0, 'restart-needed']);
});

it.each([
  ['restart-cancelled', ({ onWait }) => onWait('cancel')],
  [
    'still-busy',
    ({ commands, gateway }) =>
      (commands[PREFLIGHT] = () => gateway.pass(900_000) && printed({ safe: false })),
  ],
  ['restart-timed-out', ({ commands }) => (commands[PREFLIGHT] = () => 'hangs')],
  ['restart-timed-out', ({ commands }) => (commands[RESTART] = () => 'hangs')],
  ['restart-failed', ({ commands }) => (commands[RESTART] = () => REFUSED)],
  ['not-loaded', ({ commands, gateway }) => (commands[RESTART] = gateway.restart)],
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

it('goes on if the gateway restarts before its answer arrives', async () => {
  const { commands, gateway, install } = await setUp();
  commands[RESTART] = () => gateway.load() && printed({ error: { message: 'gateway closed (1012)' } }, 1);
  expect((await value(install())).install.gateway).toBe('live');
});

it('does not blame the patch for a gateway that takes the request and never stops', async () => {
  const { commands, gateway, install } = await setUp();
  commands[RESTART] = () => {
    const clock = setInterval(() => gateway.pass(60_000), 20);
    onTestFinished(() => clearInterval(clock));
    return printed({ ok: true });
  };
  expect([(await install()).problem.code, gateway.isPatched()]).toEqual(['restart-timed-out', true]);
});

it('says that the bot is down if a patch that breaks it cannot be taken back', async () => {
  const { crashIf, plugin, install } = await setUp();
  crashIf(() => {
    appendFileSync(plugin.bundle, '// edited meanwhile\n');
    return true;
  });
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
  const { crashIf, gateway, manager, plugin, target } = await setUp();
  const earlier = withRevision(plugin.pristine, 1);
  writeFileSync(plugin.bundle, earlier);
  writeFile(join(plugin.stateDir, 'feishu-patch', 'state.json'), '{ "version": 1, "wanted": "us" }');
  if (wasRolledBack) await manager.rollback(await target());
  await manager.install(await target());
  const installed = readFileSync(plugin.bundle);
  crashIf(() => readFileSync(plugin.bundle).equals(installed));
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
    const { crashIf, gateway, install } = await setUp();
    gateway.failing = failing;
    crashIf(gateway.isPatched);
    expect([(await install()).problem.code, gateway.isPatched()]).toEqual([code, isKept]);
  },
);

it('does not claim a connection that the plugin does not report', async () => {
  const { gateway, install } = await setUp({ version: '2026.6.11' });
  gateway.account = { running: true };
  expect((await value(install())).restart).toMatchObject({ result: 'healthy', connection: 'unknown' });
});

it.each([
  ['would keep its old code', { hostVersion: '2026.7.35' }],
  // As in a terminal that a systemd unit has started.
  ...(process.platform === 'linux' ? [['would exit for good', { env: { SYSTEMD_EXEC_PID: '1' } }]] : []),
])('leaves a gateway that %s to its owner', async (_, options) => {
  const { gateway, install } = await setUp(options);
  expect([(await value(install())).restart.result, gateway.asked]).toEqual(['manual', []]);
});

it('does not restart on a config that does not parse', async () => {
  const { plugin, gateway, install } = await setUp();
  writeFileSync(join(plugin.stateDir, 'openclaw.json'), '{ gateway: ');
  expect([(await install()).problem.code, gateway.asked]).toEqual(['broken-config', []]);
});

it('says that the file has changed, when the way back leads past a pack that was never loaded', async () => {
  const { crashIf, gateway, manager, plugin, target } = await setUp();
  const zipBase64 = makePack(plugin, '// A pack.\n').zip.toString('base64');
  const pack = await value(manager.importPack({ name: 'pack', zipBase64, consent: true }));
  await value(manager.install({ ...(await target()), patchId: pack.id }));
  crashIf(gateway.isPatched);
  const install = async () => manager.install({ ...(await target()), patchId: 'us', restart: true });
  expect((await install()).problem).toMatchObject({ code: 'rolled-back', changed: true });
  expect(gateway.isPatched()).toBe(false);
  expect((await install()).problem).toMatchObject({ code: 'rolled-back', changed: false });
});

it('leaves the file to the manager that took the lock while this one stalled', async () => {
  const { crashIf, gateway, plugin, install } = await setUp();
  crashIf(() => {
    const lock = join(plugin.stateDir, 'feishu-patch', 'operation', 'operation.lock');
    writeFileSync(join(lock, 'claim-2'), `${process.ppid} 0 another`);
    return true;
  });
  expect((await install()).problem).toMatchObject({ code: 'rollback-failed', changed: true });
  expect(gateway.isPatched()).toBe(true);
});
