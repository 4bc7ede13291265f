// Bots in real containers: Podman, behind Docker's client.
import { existsSync, writeFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { json, withRevision } from '../cli/helpers';
import { addAccountBot, addContainerBot } from '../linux/light-bot';
import { lacksLinux } from '../linux/linux';
import { value } from '../support/manager';
import { scratchHome } from '../support/scratch';
import { adminIn, byKey, eventually } from './admin';
import { lineTo } from './line';
import { overSsh, scratchLinux } from './places';

const isPristine = (bot) => bot.bytes().equals(bot.pristine);
const healthy = { exitCode: 0, restart: { result: 'healthy', by: 'service' } };
const rolledBack = {
  exitCode: 1,
  changed: false,
  error: { code: 'rolled-back', message: expect.stringContaining('The channel is up') },
};

describe.skipIf(lacksLinux())('containers', () => {
  it('on this computer are listed once each, and reached by name or by a mount’s path', async () => {
    const linux = await scratchLinux({ hasDocker: true });
    const [one, two] = [
      await addContainerBot(linux, { name: 'one', state: 'volume' }),
      await addContainerBot(linux, { name: 'two', state: 'volume' }),
    ];
    const bound = await addContainerBot(linux, { name: 'bound' });
    await linux.mustRun('ln -s /srv/bound /root/.openclaw');
    // Compose's second service, which shares the gateway's mount.
    await linux.docker(
      'run',
      '-d',
      '--network=host',
      '--name=a-cli',
      '--volume=/srv/bound:/home/node/.openclaw',
      bound.image,
      'sleep',
      'infinity',
    );

    const { installs } = await json(linux, 'status');
    expect(installs.map(({ place }) => place.name)).toEqual(['bound', 'one', 'two']);
    expect((await linux.cli('status')).stdout).toMatch(/next +feishu-patch install --in two\n/);
    expect(await json(linux, 'install', '--in', 'two')).toMatchObject({ changed: true });
    expect([one, two, bound].map(isPristine)).toEqual([true, false, true]);
    expect(await json(linux, 'install', '--state-dir', installs[1].stateDir)).toMatchObject({
      changed: true,
    });
    expect(await json(linux, 'install', '--restart', installs[0].bundle)).toMatchObject(healthy);
    expect([one, bound].map(isPristine)).toEqual([false, false]);
  });

  it.each([
    ['loses its channel', 'lose-channel', {}],
    ['stops', 'crash', { restart: 'no', state: 'volume' }],
    ['crashes again and again', 'crash', {}],
    [
      'stops, with the plugin among its own files',
      'crash-when-asked',
      { restart: 'no', state: 'volume', bundled: true },
    ],
  ])('take back a patch on which the bot %s', async (_, fault, options) => {
    const linux = await scratchLinux({ hasDocker: true });
    const bot = await addContainerBot(linux, { name: 'bot', ...options });
    bot.onPatch(fault);
    expect(await json(linux, 'install', '--restart')).toMatchObject(rolledBack);
    expect(isPristine(bot)).toBe(true);
    expect(await json(linux, 'status')).toMatchObject({ installs: [{ gateway: 'running', lost: false }] });
    expect((await json(linux, 'activity')).activity.map(({ action }) => action)).toEqual([
      'restart',
      'auto-rollback',
      'install',
    ]);
  });

  it('are rolled back and started while they are stopped, by a helper that leaves nothing', async () => {
    const linux = await scratchLinux({ hasDocker: true });
    const bot = await addContainerBot(linux, { name: 'bot', state: 'volume' });
    await json(linux, 'install');
    await bot.stop();
    expect(await json(linux, 'status')).toMatchObject({
      installs: [{ status: 'patched', gateway: 'not-running' }],
    });
    expect(await json(linux, 'rollback')).toMatchObject({ exitCode: 0, changed: true });
    expect([isPristine(bot), bot.starts()]).toEqual([true, 1]);
    expect(await json(linux, 'restart')).toMatchObject(healthy);
    await eventually(() => linux.docker('ps', '--all', '--format', '{{.Names}}')).toBe('bot');
  });

  it('finish a restart and its rollback on a server with no Node, after the connection has gone', async () => {
    const linux = await scratchLinux({ hasNode: false, hasDocker: true });
    const bot = await addContainerBot(linux, { name: 'bot', state: 'volume' });
    bot.onPatch('crash');
    const line = await lineTo(linux.port);
    onTestFinished(line.close);
    const { manager, target, farBot, machine } = adminIn(scratchHome());
    await value(manager.addServer({ ...byKey(linux), port: line.port }));

    const release = bot.hold('busy');
    const reply = manager.install({ ...(await target()), restart: true });
    await eventually(async () => (await farBot()).operation?.begun).toContain('wait');
    line.cut();
    expect(await reply).toMatchObject({ problem: { code: 'connection-lost' } });
    await eventually(machine).toMatchObject({ state: 'offline', wasBusy: true });
    release();
    await eventually(() => bot.loads().join()).toMatch(/^pristine,(patched,)+pristine$/);

    line.isDown = false;
    await eventually(async () => (await farBot())?.operation?.outcome?.problem?.code).toBe('rolled-back');
    expect(isPristine(bot)).toBe(true);
  });

  it('keep their bot locked, and its steps shown to others, through the restart', async () => {
    const linux = await scratchLinux({ hasDocker: true });
    const bot = await addContainerBot(linux, { name: 'bot' });
    const { manager, target, farBot } = adminIn(scratchHome());
    await value(manager.addServer(byKey(linux)));
    const release = bot.hold('ready');
    const reply = manager.install({ ...(await target()), restart: true });
    await eventually(async () => (await farBot()).operation?.begun).toContain('health');

    expect(await json(linux, 'status')).toMatchObject({
      bots: [{ running: { kind: 'install', step: 'health', by: { client: 'window' } } }],
    });
    expect(await json(linux, 'rollback')).toMatchObject({ error: { code: 'locked' } });
    release();
    expect(await value(reply)).toMatchObject({ restart: healthy.restart });
    expect((await farBot()).operation.outcome).toMatchObject({ undo: { backup: expect.any(String) } });

    await bot.stop();
    await eventually(async () => (await farBot())?.situation.kind).toBe('stopped');
    await bot.start();
    await eventually(async () => (await farBot())?.situation.kind).toBe('untried');
  });

  it('say when recreating loses the card, and Keep it on puts it back from the host', async () => {
    const linux = await scratchLinux({ hasDocker: true });
    const bot = await addContainerBot(linux, { name: 'bot', state: 'volume', bundled: true });
    await addContainerBot(linux, { name: 'bare', state: 'none' });
    const codes = (await json(linux, 'status')).bots.map(({ situation }) =>
      situation.findings.map(({ code }) => code),
    );
    expect(codes).toEqual([['state-lost-on-recreation'], ['lost-on-recreation']]);
    expect(await json(linux, 'install', '--all', '--restart')).toMatchObject({ exitCode: 0 });
    expect(await json(linux, 'watch', 'on', '--in', 'bot')).toMatchObject({ on: true, scheduler: 'cron' });

    await bot.recreate();
    expect(await linux.runCron()).toMatchObject([{ exitCode: 0 }]);
    expect(bot.loads()).toEqual(['pristine', 'patched', 'pristine', 'patched']);
    expect(await json(linux, 'watch', '--in', 'bot')).toMatchObject({
      on: true,
      lastRunAt: expect.any(Number),
    });

    // While it is stopped, only the image's plugin can be seen, and nothing acts on that.
    await bot.stop();
    expect(await json(linux, 'repair', '--in', 'bot')).toMatchObject({ exitCode: 0, changed: false });
    for (const command of ['rollback', 'remove'])
      expect((await json(linux, command, '--in', 'bot')).error.code).toBe('plugin-in-stopped-container');

    // A card that breaks the bot is tried once.
    bot.onPatch('lose-channel');
    await bot.recreate();
    await linux.runCron();
    await linux.runCron();
    expect(bot.loads().slice(4)).toEqual(['pristine', 'patched', 'pristine']);

    expect(await json(linux, 'remove', '--in', 'bot')).toMatchObject({ exitCode: 0 });
    expect(await linux.runCron()).toEqual([]);
  });

  it('leave a job that was switched on through the bind mount in charge, until it is switched off', async () => {
    const linux = await scratchLinux({ hasDocker: true });
    const bot = await addContainerBot(linux, { name: 'bot' });
    const folder = ['--state-dir', '/srv/bot'];
    const throughFolder = linux.as({ env: { FEISHU_PATCH_HOME_ONLY: '1' } });
    await json(throughFolder, 'install', ...folder);
    await json(throughFolder, 'watch', 'on', ...folder);
    writeFileSync(bot.pathOutside(bot.bundle), bot.pristine);
    await linux.runCron();
    expect(isPristine(bot)).toBe(false);
    expect(await json(linux, 'watch', ...folder)).toMatchObject({ on: true });
    expect(await json(linux, 'watch', 'off', ...folder)).toMatchObject({ on: false, changed: true });
    expect(await linux.runCron()).toEqual([]);
  });

  it('that are left from before a service took the folder are not started beside it', async () => {
    const linux = await scratchLinux({ hasDocker: true });
    const old = await addContainerBot(linux, { name: 'old' });
    await old.stop();
    const bot = await addAccountBot(linux, await linux.addAccount('claw', { systemd: true, uid: 1000 }));
    await linux.docker('rm', 'old');
    await linux.docker(
      'create',
      '--name=old',
      '--network=host',
      `--volume=${bot.stateDir}:/home/node/.openclaw`,
      old.image,
    );
    await bot.stop();
    expect(await json(linux, 'status')).toMatchObject({ bots: [{ place: { name: 'claw' } }] });
    expect(await json(linux, 'restart')).toMatchObject(healthy);
    expect(await linux.docker('ps', '--filter=name=old', '--quiet')).toBe('');
  });

  it('that a restart would remove are asked to restart themselves', async () => {
    const linux = await scratchLinux({ hasDocker: true });
    const bot = await addContainerBot(linux, { name: 'bot', restart: 'no', args: ['--rm'] });
    const startedAt = () => linux.docker('inspect', '--format', '{{.State.StartedAt}}', 'bot');
    const before = await startedAt();
    expect(await json(linux, 'install', '--restart')).toMatchObject({
      restart: { result: 'healthy', by: 'reload' },
    });
    expect([bot.loads(), await startedAt()]).toEqual([['pristine', 'patched'], before]);
  });

  it('on a server are listed once, though the mount goes through a link', async () => {
    const linux = await scratchLinux({ hasDocker: true });
    const bot = await addContainerBot(linux, { name: 'bot' });
    await bot.stop();
    await linux.mustRun('mv /srv/bot /srv/disk && ln -s disk /srv/bot && ln -s /srv/disk /root/.openclaw');
    await bot.start();
    const listed = { bots: [{ stateDir: '/srv/disk', place: { name: 'bot' } }] };
    for (const scope of [[], ['--state-dir', '/srv/bot']])
      expect(await json(overSsh(linux), 'status', ...scope)).toMatchObject(listed);
  });

  it('report the restart of a removal, and leave nothing after it', async () => {
    const linux = await scratchLinux({ hasDocker: true });
    const bot = await addContainerBot(linux, { name: 'bot' });
    writeFileSync(bot.pathOutside(bot.bundle), withRevision(bot.pristine, 1));
    await bot.stop();
    await bot.start();
    expect(await json(linux, 'remove', '--restart')).toMatchObject({
      changed: true,
      restartNeeded: [],
      restarts: [{ result: 'healthy' }],
    });
    expect(bot.loads()).toEqual(['pristine', 'patched', 'pristine']);
    await eventually(() => linux.mustRun('find /srv -name "*feishu-patch*"')).toBe('');
  });

  it('keep the packs that an earlier release stored in their own files', async () => {
    const linux = await scratchLinux({ hasDocker: true });
    const bot = await addContainerBot(linux, { name: 'bot', state: 'volume' });
    const pack = '/home/node/.config/feishu-patch-manager/packs/ab12';
    const hash = bot.hash();
    const stored = JSON.stringify({
      version: 1,
      name: 'theirs',
      origin: 'pack.zip',
      importedAt: 1,
      entries: [{ version: '2026.9.6', pristineSha256: hash, patchedSha256: hash, patchSha256: hash }],
    });
    await linux.docker('exec', 'bot', 'sh', '-c', `mkdir -p ${pack} && echo '${stored}' >${pack}/pack.json`);
    expect(await json(linux, 'packs', '--in', 'bot')).toMatchObject({ packs: [{ name: 'theirs' }] });
    await bot.recreate();
    expect(existsSync(bot.pathOutside(pack))).toBe(false);
    expect(await json(linux, 'packs', '--in', 'bot')).toMatchObject({ packs: [{ name: 'theirs' }] });
  });

  it('name Docker as the cause for an account that may not use it', async () => {
    const linux = await scratchLinux({ hasNode: false, hasDocker: true });
    await linux.addAccount('admin', { node: false });
    expect(await json(overSsh(linux, 'admin'), 'status')).toMatchObject({
      error: { code: 'docker-refused', message: expect.stringContaining('permission denied') },
    });
  });
});
