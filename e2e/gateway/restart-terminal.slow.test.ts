// A bot that was started in a terminal. These run in order on one gateway, as an admin's afternoon would.
import { spawn as spawnProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { sha256 } from '../../app/engine/hash';
import { diffBytes } from '../../app/engine/unified-diff';
import { exec, spawn } from '../../patches/stand-in/script';
import { json } from '../cli/helpers';
import { SECRETS } from '../rig/config';
import { startRig } from '../rig/rig';
import { report } from '../rig/scenarios';
import { CLI, cliWith, writeFile } from '../support/home';
import { pause, textsOf } from './card-support';
import { isOneLiveCard, managerOn, runsApprovedCommand, WITH_OWNER } from './restart-support';

let rig, user, pristine;
const install = async () => (await json(user, 'status')).installs[0];

beforeAll(async () => {
  rig = await startRig({ config: WITH_OWNER, env: { OPENCLAW_NO_RESPAWN: undefined } });
  user = { cli: cliWith(rig.env) };
  pristine = readFileSync(rig.bundle);
});
afterAll(() => rig?.close());

it('installs during a turn: it waits, can be cancelled, and is taken up once turn and sub-agent are done', async () => {
  expect(await install()).toMatchObject({ status: 'pristine', gateway: 'running', testedTogether: true });
  const [answering, counting] = [pause(), pause()];
  const subAgent = rig.model.script('Count the stock', [
    { before: counting.wait, text: 'Counted: 12 boxes.' },
  ]);
  const delegating = await rig
    .chat()
    .send({ steps: [{ tools: [spawn('Count the stock')] }, { text: 'Begun.' }] });
  const answer = report(8);
  const turn = await rig.chat().send({ steps: [{ text: answer, chunkChars: 100, after: answering.wait }] });
  await rig.until('both to be at work', () => subAgent.played.length > 0 && turn.played.length > 0);

  const command = spawnProcess(process.execPath, [CLI, 'install', '--restart'], { env: rig.env });
  let said = '';
  command.stderr.setEncoding('utf8').on('data', (text) => (said += text));
  await rig.until('the command to wait', () => said.includes('Waiting until the bot is idle'));
  command.kill('SIGINT');
  expect(await once(command, 'close')).toEqual([1, null]);
  expect(said).toContain('The restart was cancelled');
  const owed = await install();
  expect(owed).toMatchObject({ status: 'patched', gateway: 'restart-needed', next: 'restart' });

  // Each ends only once OpenClaw has called the bot busy on its account.
  const endings = [
    async () => {
      answering.release();
      await rig.until('the turn to end', () => rig.gateway.count(/dispatch complete/) >= 2);
    },
    counting.release,
  ];
  const manager = managerOn(rig, (_, { stdout }) => /"safe": false/.test(stdout) && endings.shift()?.());
  expect(await manager.repair({ id: owed.id, restart: true })).toMatchObject({
    value: {
      restart: { by: 'reload', connection: 'connected' },
      install: { gateway: 'live', lastTurn: null },
    },
  });
  expect(endings).toEqual([]);
  expect(textsOf(turn)).toEqual([answer]);
  expect(textsOf(delegating)).toContain('Counted: 12 boxes.');
  expect(await isOneLiveCard(rig)).toBe(true);
  await expect.poll(async () => (await install()).lastTurn?.calls, { timeout: 30_000 }).toBeGreaterThan(0);

  const diagnosis = await json(user, 'doctor');
  expect(diagnosis).toMatchObject({ healthy: true, connection: 'connected', findings: [] });
  for (const secret of Object.values(SECRETS)) expect(JSON.stringify(diagnosis)).not.toContain(secret);
});

it('runs a command that needs approval, once it is approved', async () => {
  expect(await runsApprovedCommand(rig)).toBe(true);
});

it('lets a turn finish when told to go now', async () => {
  const held = pause();
  const text = report(4);
  const turn = await rig.chat().send({ steps: [{ text, before: held.wait }] });
  await rig.until('the model to be asked', () => turn.played.length > 0);
  const manager = managerOn(rig, (command) => command.includes('gateway.restart.request') && held.release());
  manager.subscribe(
    ({ step, id }) => step === 'wait' && void manager.controlOperation({ id, command: 'now' }),
  );

  expect(await manager.restart({ id: (await install()).id })).toMatchObject({
    value: { by: 'reload', connection: 'connected' },
  });
  expect(textsOf(turn)).toEqual([text]);
});

it('rolls back and restarts again if the channel does not survive a patch', async () => {
  const working = readFileSync(rig.bundle);
  const broken = Buffer.concat([
    pristine,
    Buffer.from("throw new Error('a patch that stops the channel');\n"),
  ]);
  const { text } = diffBytes('bundle', pristine, broken);
  const hashes = {
    original_sha256: sha256(pristine),
    patched_sha256: sha256(broken),
    patch_sha256: sha256(text),
  };
  const manifest = { schema: 1, versions: [{ version: '2026.9.5', patch: 'broken.patch', ...hashes }] };
  writeFile(join(rig.home, 'pack', 'patches', 'broken.patch'), text);
  writeFile(join(rig.home, 'pack', 'patches', 'MANIFEST.json'), JSON.stringify(manifest));
  const { pack } = await json(user, 'import', join(rig.home, 'pack'), '--yes');

  expect(await json(user, 'install', '--pack', pack.id, '--restart')).toMatchObject({
    exitCode: 1,
    changed: false,
    error: { code: 'rolled-back', message: expect.stringContaining('The channel is up.') },
  });
  expect(readFileSync(rig.bundle).equals(working)).toBe(true);
  expect(await isOneLiveCard(rig)).toBe(true);
});

it('rolls back without leaving Feishu, and the next turn is the plugin’s own', async () => {
  const since = Date.now();
  expect(await json(user, 'rollback', '--restart')).toMatchObject({
    exitCode: 0,
    restart: null,
    install: { status: 'pristine', gateway: 'running', next: 'install' },
  });
  expect(await isOneLiveCard(rig)).toBe(false);
  expect(rig.connection.offlineMs(since)).toBe(0);
});

it('has its skill listed by OpenClaw, with no change to the config', async () => {
  const config = () => readFileSync(join(rig.stateDir, 'openclaw.json'), 'utf8');
  const before = config();
  await user.cli('skill', 'add');
  const { skills } = JSON.parse((await rig.openclaw('skills', 'list', '--json')).stdout);
  expect(skills.find(({ name }) => name === 'feishu-patch')).toMatchObject({
    eligible: true,
    userInvocable: true,
  });
  expect(config()).toBe(before);
});

it('runs the skill when the admin sends its slash command', async () => {
  const script = join(rig.stateDir, 'skills', 'feishu-patch', 'dist', 'skill', 'doctor.cjs');
  // Played only if OpenClaw has turned the command into a request that names the skill.
  const { played } = rig.model.script('SKILL.md before acting:\n- feishu-patch', [
    { tools: [exec(`node "${script}"`)] },
    { text: 'The patch is off.' },
  ]);
  await rig.chat().command('/feishu_patch');
  expect(played[1].toolResults.join()).toMatch(/Status: pristine.*Next step for not-patched/s);
});

// After this refusal Feishu's SDK does not try again, so no later test can use the connection.
it('sees that an unpatched bot has lost its connection', async () => {
  rig.connection.isRefusing = true;
  rig.connection.drop();
  await rig.until('the bot to be refused', () => rig.connection.refusals > 0);
  expect(await json(user, 'doctor')).toMatchObject({ connection: 'disconnected' });
});

it('rolls back while the gateway is down', async () => {
  await user.cli('install');
  await rig.stop();
  expect(await json(user, 'rollback', '--restart')).toMatchObject({
    exitCode: 0,
    restart: { result: 'not-running', advice: { command: 'openclaw gateway run' } },
    install: { status: 'pristine', gateway: 'not-running' },
  });
});
