// These run in order on one gateway, as an admin's afternoon would.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { sha256 } from '../../app/engine/hash';
import { diffBytes } from '../../app/engine/unified-diff';
import { exec } from '../../patches/stand-in/script';
import { json } from '../cli/helpers';
import { SECRETS } from '../rig/config';
import { startRig } from '../rig/rig';
import { scenarios } from '../rig/scenarios';
import { cliWith, writeFile } from '../support/home';

let rig, user, pristine;
const install = async () => (await json(user, 'status')).installs[0];
const isOneLiveCard = async () => {
  const { messages } = await rig.chat().turn(scenarios.silent3);
  return messages.length === 1 && messages[0].text.includes('已执行 3 个工具');
};

beforeAll(async () => {
  rig = await startRig();
  user = { cli: cliWith(rig.env) };
  pristine = readFileSync(rig.bundle);
});
afterAll(() => rig?.close());

it('needs a restart after an install, and is live after it', async () => {
  expect(await install()).toMatchObject({ status: 'pristine', gateway: 'running' });
  expect(await json(user, 'install')).toMatchObject({
    install: { gateway: 'restart-needed', next: 'restart' },
  });
  expect(await json(user, 'install', '--restart')).toMatchObject({
    exitCode: 0,
    restart: { result: 'healthy' },
    install: { gateway: 'live', lastTurn: null },
  });
  expect(await isOneLiveCard()).toBe(true);
  await expect.poll(async () => (await install()).lastTurn?.calls, { timeout: 30_000 }).toBeGreaterThan(0);

  const diagnosis = await json(user, 'doctor');
  expect(diagnosis).toMatchObject({ healthy: true, findings: [] });
  for (const secret of Object.values(SECRETS)) expect(JSON.stringify(diagnosis)).not.toContain(secret);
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
  expect(await isOneLiveCard()).toBe(true);
});

it('needs a restart after a rollback too', async () => {
  expect(await json(user, 'rollback')).toMatchObject({
    install: { status: 'pristine', gateway: 'restart-needed' },
  });
  expect(await json(user, 'restart')).toMatchObject({ exitCode: 0, restart: { result: 'healthy' } });
  expect(await install()).toMatchObject({ gateway: 'running', next: 'install' });
  expect(await isOneLiveCard()).toBe(false);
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

it('rolls back while the gateway is down', async () => {
  await user.cli('install');
  await rig.stop();
  expect(await json(user, 'rollback', '--restart')).toMatchObject({
    exitCode: 0,
    restart: { result: 'not-running', advice: { command: 'openclaw gateway run' } },
    install: { status: 'pristine', gateway: 'not-running' },
  });
});
