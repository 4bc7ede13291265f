// The joined manager, against the real sshd.
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { sha256 } from '../../app/engine/hash';
import { appDataDir } from '../../app/manager';
import { AGENT_FOLDER } from '../../app/remote/protocol';
import { scratchCrontab } from '../support/crontab';
import { writeFile } from '../support/home';
import { value } from '../support/manager';
import { scratchHome } from '../support/scratch';
import { adminIn, byKey, eventually } from './admin';
import { lineTo } from './line';
import { lacksSshd, startServer } from './sshd';

const refusedFor = (code) => ({ ok: false, problem: { code } });
const storedIn = (home) => readFileSync(join(appDataDir(home.platform), 'servers.json'), 'utf8');

describe.skipIf(lacksSshd())('a server', () => {
  let server, sshd, plugin;
  async function overLine() {
    const line = await lineTo(sshd.port);
    onTestFinished(line.close);
    return { line, request: { ...byKey(sshd), port: line.port } };
  }

  beforeAll(async () => {
    server = await startServer({ hasNode: false });
    ({ sshd } = server);
  });
  afterAll(() => server?.close());

  it('is not added, and is left untouched, while it has no OpenClaw', async () => {
    const { manager, scan } = adminIn(scratchHome());
    expect(await manager.addServer(byKey(sshd))).toMatchObject(refusedFor('no-node-there'));
    expect((await scan()).machines).toEqual([]);
    expect(readdirSync(sshd.home)).toEqual([]);
  });

  it('gets the whole command after a connection that was cut while it was copied', async () => {
    await sshd.addNode();
    const { line, request } = await overLine();
    const { manager, machine, farBot } = adminIn(scratchHome());
    line.cutAfter(200_000);
    expect(await manager.addServer(request)).toMatchObject(refusedFor('cannot-start-there'));
    line.isDown = false;
    await value(manager.addServer(request));
    expect(await machine()).toMatchObject({ state: 'online' });
    expect(await farBot()).toBeUndefined();

    plugin = await server.home.addPlugin();
    await sshd.own();
    await manager.scan({});
    await eventually(farBot).toMatchObject({ stateDir: plugin.stateDir });
  });

  it('has its bots listed after this computer’s, and each call goes to the bot’s own machine', async () => {
    const home = scratchHome();
    const own = await home.addPlugin();
    const { manager, scan, target, farBot, events } = adminIn(home);
    await manager.scan({});
    const { machineId } = await value(manager.addServer(byKey(sshd)));
    expect((await scan()).bots.map((bot) => bot.machineId)).toEqual([undefined, machineId]);

    const far = await target();
    const { after } = await value(manager.preview({ id: far.id }));
    await value(manager.install({ ...far, settings: { panel: 'timeline' } }));
    expect([plugin.hash(), own.hash()]).toEqual([after, sha256(own.pristine)]);
    expect(await target()).toEqual({ id: far.id, seen: after });
    expect(events).toContainEqual({ type: 'step', id: far.id, step: 'backup' });
    expect(await value(manager.settings({ id: far.id }))).toMatchObject({ panel: 'timeline' });

    writeFile(plugin.bundle, plugin.pristine);
    await eventually(farBot).toMatchObject({ situation: { kind: 'lost' } });
    await value(manager.repair({ id: far.id }));
    await value(manager.rollback(await target()));
    expect(plugin.hash()).toBe(sha256(plugin.pristine));
  });

  it('keeps its card on by its own scheduler', async () => {
    const cron = scratchCrontab(server.home);
    symlinkSync(join(sshd.home, 'bin', 'crontab'), join(sshd.bin, 'crontab'));
    await sshd.own();
    const { manager, target } = adminIn(scratchHome());
    await value(manager.addServer(byKey(sshd)));
    const { after, install } = await value(manager.install(await target()));
    expect(await value(manager.keepOn({ id: install.id, on: true }))).toMatchObject({ scheduler: 'cron' });
    writeFile(plugin.bundle, plugin.pristine);
    await cron.tick();
    await sshd.own();
    expect(plugin.hash()).toBe(after);
    await value(manager.keepOn({ id: install.id, on: false }));
    expect(existsSync(cron.path)).toBe(false);
    await value(manager.rollback(await target()));
  });

  it('delays nothing while it is dead, says when it was last seen, and comes back by itself', async () => {
    const home = scratchHome();
    await home.addPlugin();
    const { line, request } = await overLine();
    const { manager, machine, scan, target } = adminIn(home);
    await value(manager.addServer(request));
    const far = await target();
    const before = Date.now();
    await manager.backups({ id: far.id });
    line.cut();
    await eventually(machine).toMatchObject({ state: 'offline', wasBusy: false });
    expect((await machine()).lastSeen).toBeGreaterThanOrEqual(before);
    expect((await scan()).bots).toHaveLength(1);
    expect(await manager.install(far)).toMatchObject({ ok: false, problem: { transient: true } });
    line.isDown = false;
    await eventually(machine).toMatchObject({ state: 'online', problem: null });

    // One that takes the connection, and then says nothing.
    await manager.close();
    line.close();
    const sockets = [];
    const mute = createServer((socket) => sockets.push(socket)).listen(line.port, '127.0.0.1');
    onTestFinished(() => void (mute.close(), sockets.forEach((socket) => socket.destroy())));
    const later = adminIn(home);
    await later.manager.scan({});
    await eventually(() => sockets.length).toBe(1);
    expect(await value(later.manager.scan({}))).toMatchObject({
      bots: [{}],
      machines: [{ state: 'connecting' }],
    });
  });

  it('stays on the list if "remove everything" cannot reach it, and the app keeps its settings', async () => {
    const { line, request } = await overLine();
    const { manager, machine, scan } = adminIn(scratchHome());
    await value(manager.addServer(request));
    await value(manager.preferences({ set: { theme: 'dark' } }));
    line.cut();
    await eventually(machine).toMatchObject({ state: 'offline' });
    const unfinished = { complete: false, bots: [{ problem: { code: 'unreachable' } }] };
    expect(await value(manager.remove({}))).toMatchObject(unfinished);
    expect(await scan()).toMatchObject({ machines: [{}], operation: { outcome: { removal: unfinished } } });
    expect(await value(manager.preferences({}))).toMatchObject({ theme: 'dark' });
  });

  it('is forgotten with the card left on, or with all of ours removed', async () => {
    const home = scratchHome();
    const { manager, target, scan } = adminIn(home);
    const { machineId } = await value(manager.addServer(byKey(sshd)));
    const { after } = await value(manager.install(await target()));
    await value(manager.forgetServer({ machineId }));
    expect(await scan()).toMatchObject({ bots: [], machines: [] });
    expect(storedIn(home)).not.toContain(sshd.host);
    expect(plugin.hash()).toBe(after);

    await value(manager.addServer(byKey(sshd)));
    await value(manager.forgetServer({ machineId, erase: true }));
    expect(plugin.hash()).toBe(sha256(plugin.pristine));
    await eventually(() => sshd.managers()).toEqual([]);
    for (const ours of [AGENT_FOLDER, '.openclaw/feishu-patch'])
      expect(existsSync(join(sshd.home, ours))).toBe(false);
  });
});
