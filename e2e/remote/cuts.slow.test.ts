// A connection that is cut at each step of an install, against the real sshd.
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { sha256 } from '../../app/engine/hash';
import { leftoversBeside } from '../cli/helpers';
import { value } from '../support/manager';
import { scratchHome } from '../support/scratch';
import { patchedHash } from '../window/states';
import { adminIn, byKey, eventually } from './admin';
import { addHeldBot } from '../support/held-bot';
import { lineTo } from './line';
import { lacksSshd, startServer } from './sshd';

describe.skipIf(lacksSshd())('an install whose connection is cut', () => {
  let server, sshd, bot;
  beforeAll(async () => {
    server = await startServer();
    ({ sshd } = server);
    bot = await addHeldBot(server);
    await sshd.own();
  });
  afterAll(async () => {
    bot?.close();
    await server?.close();
  });

  /** The operation cannot end before `release` is called. */
  async function cutAt(step) {
    const line = await lineTo(sshd.port);
    onTestFinished(line.close);
    const admin = adminIn(scratchHome());
    const { manager, target, machine } = admin;
    await value(manager.addServer({ ...byKey(sshd), port: line.port }));
    await value(manager.rollback(await target()));
    bot.unload();
    let release = bot.hold('restart');
    const stop = manager.subscribe((event) => {
      if (event.type !== 'step') return;
      if (event.step === step) return line.cut();
      // Lets it on to the next step, but no further. An undo restarts again.
      const next = { restart: 'health', health: 'restart' }[event.step];
      if (!next || line.isDown) return;
      const held = release;
      release = bot.hold(next);
      held();
    });
    const reply = await manager.install({ ...(await target()), restart: true });
    stop();
    expect(reply).toMatchObject({ ok: false, problem: { code: 'connection-lost' } });
    await eventually(machine).toMatchObject({ state: 'offline', wasBusy: true });
    const reconnect = async () => {
      line.isDown = false;
      await eventually(async () => manager.reconnect({ machineId: (await machine()).id })).toMatchObject({
        ok: true,
      });
    };
    return { ...admin, release, reconnect };
  }

  it.each(['check', 'backup', 'patch', 'verify', 'wait', 'restart', 'health'])(
    'at %s finishes there, and its outcome waits with no process left',
    async (step) => {
      const { release, reconnect, farBot } = await cutAt(step);
      release();
      await eventually(() => sshd.managers()).toEqual([]);
      expect(bot.plugin.hash()).toBe(patchedHash(bot.plugin));
      expect(leftoversBeside(bot.plugin)).toEqual([]);
      await reconnect();
      const { operation } = await farBot();
      expect(operation).toMatchObject({ kind: 'install', outcome: { undo: { seen: bot.plugin.hash() } } });
      expect(operation.begun.at(-1)).toBe('health');
      expect(operation.outcome.problem).toBeUndefined();
    },
  );

  it('is found still running by the next connection', async () => {
    const { release, reconnect, farBot } = await cutAt('restart');
    await reconnect();
    expect((await farBot()).operation).toMatchObject({ kind: 'install', outcome: null });
    release();
    await eventually(farBot).toMatchObject({
      operation: { outcome: { undo: {} } },
      situation: { kind: 'untried' },
    });
  });

  it('is shown as interrupted, with what is left, if the manager there dies while it waits', async () => {
    const { manager, target, farBot } = adminIn(scratchHome());
    await value(manager.addServer(byKey(sshd)));
    await value(manager.rollback(await target()));
    await value(manager.restart({ id: (await target()).id }));
    onTestFinished(bot.hold('wait'));
    const installing = manager.install({ ...(await target()), restart: true });
    await eventually(async () => (await farBot()).operation.begun.at(-1)).toBe('wait');
    // They are this test's own, under the account that it made.
    for (const pid of await sshd.managers()) process.kill(pid, 'SIGKILL');
    expect(await installing).toMatchObject({ problem: { code: 'connection-lost' } });
    await eventually(farBot).toMatchObject({
      operation: {
        by: { client: 'window' },
        outcome: { problem: { code: 'interrupted', action: 'restart' } },
      },
    });
  });

  it('is not forgotten when "remove everything" is cancelled while it works there', async () => {
    const { manager, target, machine, events } = adminIn(scratchHome());
    await value(manager.addServer(byKey(sshd)));
    await value(manager.install(await target()));
    // An earlier card needs a restart to stop.
    bot.loadByHand(1);
    await sshd.own();
    onTestFinished(bot.hold('wait'));
    const removing = manager.remove({ restart: true });
    await eventually(() => events.some(({ step }) => step === 'wait')).toBe(true);
    await value(manager.controlOperation({ command: 'cancel' }));
    expect(await value(removing)).toMatchObject({
      complete: false,
      bots: [{ problem: { code: 'restart-cancelled' } }],
    });
    expect(await machine()).toMatchObject({ state: 'online' });
  });

  it.each(['restart', 'undo'])(
    'at %s is rolled back there if it breaks the bot, and says so to every admin until one dismisses it',
    async (step) => {
      bot.makeFragile();
      const { release, reconnect, farBot } = await cutAt(step);
      release();
      await eventually(() => sshd.managers()).toEqual([]);
      const left = bot.plugin.hash();
      await reconnect();
      expect((await farBot()).operation).toMatchObject({ outcome: { problem: { code: 'rolled-back' } } });
      expect(left).toBe(sha256(bot.plugin.pristine));

      const later = adminIn(scratchHome());
      await value(later.manager.addServer(byKey(sshd)));
      const { id, operation } = await later.farBot();
      expect(operation).toMatchObject({ outcome: { problem: { code: 'rolled-back' } } });
      await value(later.manager.controlOperation({ id, command: 'dismiss' }));
      await eventually(farBot).toMatchObject({ operation: null });
    },
  );
});
