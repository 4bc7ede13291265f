// A bot that runs as a service, and what can go wrong around it. These run in order, in one home.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { json } from '../cli/helpers';
import { prepareRig } from '../rig/rig';
import { report } from '../rig/scenarios';
import { addService } from '../rig/service';
import { cliWith } from '../support/home';
import { pause, textsOf } from './card-support';
import { isOneLiveCard, managerOn } from './restart-support';

let rig, service, user;
const codesOf = ({ findings }) => findings.map(({ code }) => code);

beforeAll(async () => {
  rig = await prepareRig({ accounts: { hook: { connectionMode: 'webhook' } } });
  service = await addService(rig);
  user = { cli: cliWith(service.env) };
});
afterAll(async () => {
  service?.remove();
  await rig?.close();
});

it('leaves a stopped service stopped when it puts a card back unattended', async () => {
  const [{ bundle }] = (await json(user, 'status')).installs;
  const pristine = readFileSync(bundle);
  await user.cli('install');
  writeFileSync(bundle, pristine);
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

it('reloads again after OpenClaw has declined, when told to go now during a turn', async () => {
  service.remove();
  const held = pause();
  const text = report(4);
  const turn = await rig.chat().send({ steps: [{ text, before: held.wait }] });
  await rig.until('the model to be asked', () => turn.played.length > 0);
  const reloads = [];
  const manager = managerOn(rig, async (command, { exitCode }) => {
    if (!command.includes('plugins reload')) return;
    reloads.push(exitCode);
    held.release();
    if (exitCode !== 0) await rig.settled();
  });
  manager.subscribe(({ step, id }) => step === 'wait' && void manager.steer({ id, order: 'now' }));
  const [{ id }] = (await json(user, 'status')).installs;

  expect(await manager.restart({ id })).toMatchObject({ value: { by: 'reload', connection: 'connected' } });
  expect([reloads[0], reloads.at(-1)]).toEqual([1, 0]);
  expect(textsOf(turn)).toEqual([text]);
});
