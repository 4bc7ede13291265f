// A bot under a real systemd, and what can go wrong around it. These run in order, in one home.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { listFolder } from '../../app/common/read';
import { json } from '../cli/helpers';
import { prepareRig } from '../rig/rig';
import { UNIT } from '../rig/service';
import { cliWith } from '../support/home';
import { lacksSystemd, unitPath } from '../support/systemd';
import { isOneLiveCard, runsApprovedCommand, WITH_OWNER } from './restart-support';

const codesOf = ({ findings }) => findings.map(({ code }) => code);

describe.skipIf(lacksSystemd())('a bot under systemd', () => {
  let rig, user, pristine;

  beforeAll(async () => {
    rig = await prepareRig({
      service: true,
      config: WITH_OWNER,
      accounts: { hook: { connectionMode: 'webhook' } },
    });
    user = { cli: cliWith(rig.env) };
    pristine = readFileSync(rig.bundle);
  });
  afterAll(() => rig?.close());

  it('leaves a stopped service stopped when it puts a card back unattended', async () => {
    await user.cli('install');
    writeFileSync(rig.bundle, pristine);
    expect(await json(user, 'repair', '--restart')).toMatchObject({
      changed: true,
      results: [{ restart: null }],
    });
    expect(rig.isRunning).toBe(false);
    await user.cli('rollback');
  });

  it('starts a stopped service, and neither calls it healthy nor blames the patch while Feishu refuses it', async () => {
    rig.connection.isRefusing = true;
    expect(await json(user, 'install', '--restart')).toMatchObject({
      exitCode: 1,
      changed: true,
      error: { code: 'not-connected', message: expect.stringContaining('(account “default”)') },
    });
    const [install] = (await json(user, 'status')).installs;
    expect(install.status).toBe('patched');
    expect(install.connection).not.toBe('connected');
    expect(await json(user, 'doctor')).toMatchObject({ healthy: false, connection: 'disconnected' });
  });

  it('has the service give a fresh process', async () => {
    rig.connection.isRefusing = false;
    const { pid } = rig.gateway;
    const { restart } = await json(user, 'restart');
    expect(restart).toEqual({ result: 'healthy', by: 'service', connection: 'connected' });
    expect(rig.gateway.pid).not.toBe(pid);
    expect(await isOneLiveCard(rig)).toBe(true);
    expect(await runsApprovedCommand(rig)).toBe(true);
  });

  it('cannot tell for another profile on the same port', async () => {
    const other = join(rig.home, 'other');
    for (const part of ['npm', 'openclaw.json'])
      cpSync(join(rig.stateDir, part), join(other, part), { recursive: true, verbatimSymlinks: true });
    const diagnosis = await json(user, 'doctor', '--state-dir', other);
    expect([diagnosis.healthy, diagnosis.connection, codesOf(diagnosis)]).toEqual([
      false,
      'unknown',
      ['another-gateway'],
    ]);
  });

  it('cannot tell for a frozen gateway', async () => {
    process.kill(rig.gateway.pid, 'SIGSTOP');
    onTestFinished(() => void process.kill(rig.gateway.pid, 'SIGCONT'));
    const diagnosis = await json(user, 'doctor');
    expect([diagnosis.healthy, diagnosis.connection, codesOf(diagnosis)]).toEqual([
      false,
      'unknown',
      ['no-answer'],
    ]);
  });

  it('has Keep it on’s timer put the card back after an update, and restart the service', async () => {
    const { systemd } = rig.service;
    await rig.stop();
    writeFileSync(rig.bundle, pristine);
    await rig.start();
    const { pid } = rig.gateway;

    expect(await json(user, 'watch', 'on')).toMatchObject({ on: true, scheduler: 'systemd' });
    const timer = listFolder(unitPath(rig.home)).find((name) => name.endsWith('.timer'));
    expect(systemd.property(timer, 'UnitFileState')).toBe('enabled');
    expect(systemd.property(timer, 'TimersCalendar')).toContain('*:00/5:00');
    // Only the time is changed, so that the wait is not five minutes.
    await systemd.addDropIn(timer, '[Timer]\nOnCalendar=*:*:0/15\nAccuracySec=1s\n');
    await vi.waitUntil(async () => (await json(user, 'watch')).lastRunAt, {
      timeout: 400_000,
      interval: 3_000,
    });

    expect((await json(user, 'status')).installs).toMatchObject([{ status: 'patched', gateway: 'live' }]);
    expect(rig.gateway.pid).not.toBe(pid);
    expect(await isOneLiveCard(rig)).toBe(true);

    expect(await json(user, 'watch', 'off')).toMatchObject({ on: false });
    expect(systemd.property(timer, 'LoadState')).toBe('not-found');
  });

  it('asks the gateway itself if its unit is not one that we know, and systemd brings it back', async () => {
    // systemd keeps a unit that it has loaded.
    rmSync(unitPath(rig.home, UNIT));
    const { pid } = rig.gateway;
    const { restart } = await json(user, 'restart');
    expect(restart).toEqual({ result: 'healthy', by: 'reload', connection: 'connected' });
    expect(rig.gateway.pid).not.toBe(pid);
  });
});
