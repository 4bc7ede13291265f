// The window, the command and the scheduled job at work on one bot at once.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { sleep } from '../../app/common/process';
import { sha256 } from '../../app/engine/hash';
import { json, withRevision } from '../cli/helpers';
import { writePack } from '../promises/usage';
import { eventually } from '../remote/admin';
import { value } from '../support/manager';
import { scratchHome } from '../support/scratch';
import { patchedHash } from '../window/states';
import { botWithManagers } from './office';

async function setUp() {
  const home = scratchHome();
  const bot = await botWithManagers(home, onTestFinished);
  const window = await bot.openWindow();
  const reaches = (step) => eventually(async () => (await window.look()).operation?.begun.at(-1)).toBe(step);
  const log = async () =>
    (await json(home, 'activity')).activity.map(
      ({ action, outcome, by }) => `${by.client} ${action} ${outcome}`,
    );
  /** The card was on, and an update has removed it. */
  async function lose() {
    await home.cli('install');
    bot.reinstallPlugin();
  }
  return { home, bot, window, reaches, log, lose, original: sha256(bot.plugin.pristine) };
}

it('restarts a busy bot once, when the job runs while the window waits', async () => {
  const { bot, window, reaches } = await setUp();
  const release = bot.hold('wait');
  const installing = window.bridge.call('install', { ...(await window.look()).target, restart: true });
  await reaches('wait');
  expect((await bot.startJob().ended).printed).toContain('Something else is being done');
  release();
  expect(await value(installing)).toMatchObject({ restart: { result: 'healthy' } });
  await bot.startJob().ended;
  expect(bot.restarts()).toBe(1);
});

it('lets a rollback win, wherever the job’s repair is when it comes', async () => {
  const { home, bot, window, lose, original } = await setUp();
  const repaired = new Set();
  for (let change = 1; ; change += 9) {
    await lose();
    const { target } = await window.look();
    const job = bot.startJob({ PAUSE_AT: String(change) });
    const isOver = await Promise.race([job.paused, job.ended]);
    repaired.add(bot.plugin.hash() !== original);
    const rollingBack = window.bridge.call('rollback', target);
    await Promise.race([rollingBack, sleep(300)]);
    job.resume();
    await job.ended;
    await value(rollingBack);
    expect([change, bot.plugin.hash()]).toEqual([change, original]);
    if (isOver) break;
  }
  expect(repaired).toEqual(new Set([false, true]));
  expect(await json(home, 'status')).toMatchObject({ installs: [{ lost: false }] });
});

it('does not restart a bot that was removed while the job waited for it', async () => {
  const { home, bot, reaches, lose, original } = await setUp();
  await lose();
  const release = bot.hold('wait');
  const job = bot.startJob();
  await reaches('wait');
  expect(await json(home, 'remove')).toMatchObject({ exitCode: 0, changed: true });
  release();
  await job.ended;
  expect([bot.restarts(), bot.plugin.hash(), existsSync(bot.dataDir)]).toEqual([0, original, false]);
});

it('ends the job’s wait when Keep it on is switched off', async () => {
  const { home, bot, reaches, lose } = await setUp();
  await lose();
  bot.hold('wait');
  const job = bot.startJob();
  await reaches('wait');
  await home.cli('watch', 'off');
  expect((await job.ended).printed).toContain('The restart was cancelled');
});

it('shows the job’s steps to the others, and logs who did what', async () => {
  const { home, bot, window, reaches, log, lose } = await setUp();
  await lose();
  const release = bot.hold('restart');
  const job = bot.startJob();
  await reaches('restart');
  const operation = { kind: 'repair', by: { client: 'schedule' } };
  expect((await window.look()).operation).toMatchObject({ ...operation, outcome: null });
  expect(await json(home, 'status')).toMatchObject({
    bots: [{ running: { ...operation, step: 'restart' } }],
  });
  release();
  await job.ended;
  await value(window.bridge.call('rollback', (await window.look()).target));
  expect(await log()).toEqual([
    'window rollback done',
    'schedule restart done',
    'schedule repair done',
    'command install done',
  ]);
});

it('refuses a second person, who can cancel the first one’s wait, or end it', async () => {
  const { home, bot, window, reaches } = await setUp();
  bot.hold('wait');
  const installing = window.bridge.call('install', { ...(await window.look()).target, restart: true });
  await reaches('wait');
  expect(await json(home, 'rollback')).toMatchObject({ changed: false, error: { code: 'locked' } });
  expect(await json(home, 'cancel')).toMatchObject({ exitCode: 0, changed: true });
  expect(await installing).toMatchObject({ problem: { code: 'restart-cancelled' } });
  expect(await json(home, 'cancel')).toMatchObject({ exitCode: 0, changed: false });

  const command = bot.startCommand(['restart']);
  await eventually(window.look).toMatchObject({ operation: { kind: 'restart', begun: ['wait'] } });
  await value(window.bridge.call('controlOperation', { id: bot.botId, command: 'now' }));
  expect([(await command.ended).exitCode, bot.restarts()]).toEqual([0, 1]);
});

it('decides again after the wait: for a plugin that was replaced, or a bot that was restarted by hand', async () => {
  const { bot, window, reaches } = await setUp();
  async function installWhile(meanwhile) {
    const release = bot.hold('wait');
    const installing = window.bridge.call('install', { ...(await window.look()).target, restart: true });
    await eventually(window.look).toMatchObject({ operation: { outcome: null } });
    await reaches('wait');
    meanwhile();
    release();
    return installing;
  }
  expect(await installWhile(bot.reinstallPlugin)).toMatchObject({
    problem: { code: 'changed-since-preview' },
  });
  expect(await installWhile(bot.loadByHand)).toMatchObject({
    value: { restart: null, install: { gateway: 'live' } },
  });
  expect(bot.restarts()).toBe(0);
});

it('repairs the same version as often as it is reinstalled', async () => {
  const { bot, lose } = await setUp();
  await lose();
  for (let time = 0; time < 5; time++) {
    await bot.startJob().ended;
    expect(bot.plugin.hash()).toBe(patchedHash(bot.plugin));
    bot.reinstallPlugin();
  }
});

it('tries a killed repair again, and says so when it gives up', async () => {
  const { home, bot, window, log, lose, original } = await setUp();
  await lose();
  const kill = async () =>
    expect((await bot.startJob({ KILL_ON: '.monitor.patch.' }).ended).exitCode).toBeNull();
  await kill();
  expect((await window.look()).operation).toMatchObject({ outcome: { problem: { code: 'interrupted' } } });
  await bot.startJob().ended;
  expect(bot.plugin.hash()).toBe(patchedHash(bot.plugin));

  bot.reinstallPlugin();
  for (let time = 0; time < 3; time++) await kill();
  await bot.startJob().ended;
  expect(bot.plugin.hash()).toBe(original);
  expect((await window.look()).situation).toMatchObject({
    kind: 'lost',
    findings: [{ code: 'already-tried' }],
  });
  expect((await home.cli('status')).stderr).toContain('has given up');
  expect((await log()).slice(0, 3)).toEqual(Array(3).fill('schedule repair interrupted'));

  await home.cli('install');
  bot.reinstallPlugin();
  await bot.startJob().ended;
  expect(bot.plugin.hash()).toBe(patchedHash(bot.plugin));
});

it('does not show a bot as locked by a job that was killed before it had put its name in the lock', async () => {
  const { bot, window, lose } = await setUp();
  await lose();
  const job = bot.startJob({ KILL_ON: join('.monitor-install.lock', 'claim-') });
  expect((await job.ended).exitCode).toBeNull();
  const { situation, target } = await window.look();
  expect(situation.kind).toBe('lost');
  await value(window.bridge.call('install', target));
  expect(bot.plugin.hash()).toBe(patchedHash(bot.plugin));
});

it('does not try a build again that broke the bot, and keeps saying why', async () => {
  const { home, bot, window, original } = await setUp();
  await home.cli('install', '--restart');
  bot.reinstallPlugin();
  bot.makeFragile();
  await bot.startJob().ended;
  const restarts = bot.restarts();
  bot.reinstallPlugin();
  await bot.startJob().ended;
  expect([bot.restarts(), bot.plugin.hash()]).toEqual([restarts, original]);
  expect(await window.look()).toMatchObject({
    operation: { by: { client: 'schedule' }, outcome: { problem: { code: 'rolled-back' } } },
    situation: {
      findings: [{ code: 'already-tried', what: { en: expect.stringContaining('did not connect') } }],
    },
  });
});

it('shows a killed command as interrupted, with what is left, until that is done or dismissed', async () => {
  const { home, bot, window, reaches } = await setUp();
  async function killAt(step, ...args) {
    const release = bot.hold(step);
    const command = bot.startCommand(args);
    await eventually(window.look).toMatchObject({ operation: { outcome: null } });
    await reaches(step);
    await command.kill();
    release();
    return (await window.look()).operation.outcome.problem;
  }
  expect(await killAt('wait', 'install', '--restart')).toMatchObject({
    code: 'interrupted',
    action: 'restart',
  });
  expect((await home.cli('status')).stderr).toContain('The restart is still left to do');
  // With no config to name its port, the gateway cannot be asked.
  const config = join(bot.plugin.stateDir, 'openclaw.json');
  const whole = readFileSync(config);
  writeFileSync(config, '{');
  expect((await window.look()).operation).toMatchObject({ outcome: { problem: { action: 'restart' } } });
  writeFileSync(config, whole);
  bot.loadByHand();
  expect((await window.look()).operation).toBeNull();

  expect((await killAt('health', 'restart')).next.en).toContain('The check after the restart');
  await value(window.bridge.call('controlOperation', { id: bot.botId, command: 'dismiss' }));
  expect((await (await bot.openWindow()).look()).operation).toBeNull();
});

it('still asks for the restart after Remove, while a pack or an earlier patch runs', async () => {
  const { home, bot, window } = await setUp();
  writePack(join(home.path, 'pack'), bot.plugin);
  const { pack } = await json(home, 'import', 'pack', '--yes');
  async function expectRestartPending() {
    expect(await json(home, 'remove')).toMatchObject({ exitCode: 0, restartNeeded: [bot.plugin.stateDir] });
    expect((await window.look()).situation).toMatchObject({ kind: 'restart-to-stop', action: 'restart' });
  }
  async function expectDoneAfterRestart() {
    expect(await json(home, 'remove', '--restart')).toMatchObject({ exitCode: 0, restartNeeded: [] });
    expect([(await window.look()).situation.kind, existsSync(bot.dataDir)]).toEqual(['off', false]);
  }
  bot.loadsNoCard();
  await json(home, 'install', '--pack', pack.id, '--restart');
  await expectRestartPending();
  await expectDoneAfterRestart();

  writeFileSync(bot.plugin.bundle, withRevision(bot.plugin.pristine, 1));
  await home.cli('settings', 'toolDetail', 'never');
  bot.loadByHand(1);
  await expectRestartPending();
  expect(await json(home, 'settings')).toMatchObject({ settings: { toolDetail: 'never' } });
  await expectDoneAfterRestart();
});

it('lets a record that the bot’s account has forged lead to no other bot, and passes over a damaged one', async () => {
  const { home, bot, window } = await setUp();
  await home.cli('install');
  const path = join(bot.dataDir, 'operation', 'operation.json');
  const { install } = await window.look();
  writeFileSync(path, readFileSync(path, 'utf8').replaceAll(install.id, 'abcdef'));
  expect((await window.look()).operation).toMatchObject({
    request: { id: bot.botId },
    outcome: { undo: { id: bot.botId } },
  });
  writeFileSync(path, '{"version":1,"oper');
  expect((await window.look()).operation).toBeNull();
  expect(await json(home, 'rollback')).toMatchObject({ changed: true });
});

it('keeps what a person chose to hide, when the job has put the card back just before them', async () => {
  const { home, bot, window, lose } = await setUp();
  await lose();
  await bot.startJob().ended;
  await value(window.bridge.call('repair', { id: bot.botId, settings: { toolDetail: 'never' } }));
  expect(await json(home, 'settings')).toMatchObject({ settings: { toolDetail: 'never' } });
});

it('offers to repeat a killed rollback, and not the restart that would load the patch', async () => {
  const { home, bot, window } = await setUp();
  await home.cli('install');
  await bot.startCommand(['rollback'], { KILL_ON: '.monitor.patch.' }).ended;
  expect((await window.look()).operation.outcome.problem).toMatchObject({
    code: 'interrupted',
    action: 'retry',
  });
});

it('says so when the job gives up on a restart, and drops a command that was meant for an earlier operation', async () => {
  const { home, bot, window, reaches, log } = await setUp();
  await home.cli('install');
  const { id: operationId } = (await window.look()).operation;
  bot.hold('wait');
  for (let time = 0; time < 3; time++) {
    const job = bot.startJob();
    await eventually(window.look).toMatchObject({ operation: { outcome: null } });
    await reaches('wait');
    await value(window.bridge.call('controlOperation', { id: bot.botId, operationId, command: 'dismiss' }));
    await job.kill();
  }
  for (let time = 0; time < 2; time++) await bot.startJob().ended;
  expect(await window.look()).toMatchObject({
    operation: { outcome: { problem: { code: 'interrupted' } } },
    situation: { findings: [{ code: 'already-tried', action: 'restart' }] },
  });
  expect(await log()).toEqual([...Array(3).fill('schedule restart interrupted'), 'command install done']);
});

it('takes a pack to run on after Remove, where the gateway cannot be asked', async () => {
  const { home, bot, window } = await setUp();
  writePack(join(home.path, 'pack'), bot.plugin);
  const { pack } = await json(home, 'import', 'pack', '--yes');
  bot.loadsNoCard();
  await json(home, 'install', '--pack', pack.id, '--restart');
  const config = join(bot.plugin.stateDir, 'openclaw.json');
  const whole = readFileSync(config);
  writeFileSync(config, '{');
  expect(await json(home, 'remove')).toMatchObject({ restartNeeded: [bot.plugin.stateDir] });
  writeFileSync(config, whole);
  expect((await window.look()).situation.kind).toBe('restart-to-stop');
});
