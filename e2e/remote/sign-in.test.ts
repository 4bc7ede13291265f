// Signing in from the window's manager, against the real sshd.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { appDataDir } from '../../app/manager';
import { ServerRequest } from '../../app/manager/api/sign-in';
import { mustRun } from '../rig/cache';
import { writeFile } from '../support/home';
import { value } from '../support/manager';
import { scratchHome } from '../support/scratch';
import { adminIn, byKey, eventually } from './admin';
import { hostEntry, writeSshConfig } from './ssh-client';
import { lacksSshd, makeKey, startServer } from './sshd';

const refusedFor = (code) => ({ ok: false, problem: { code } });
const storedIn = (home) => readFileSync(join(appDataDir(home.platform), 'servers.json'), 'utf8');

function scratchKeychain() {
  const vault = [];
  return {
    isAvailable: async () => true,
    seal: async (secret) => `#${vault.push(secret)}`,
    open: async (sealed) => vault[sealed.slice(1) - 1],
  };
}

/** The server as the next launch finds it. */
async function afterLaunch(home, keychain) {
  const { manager, machine } = adminIn(home, { keychain });
  await manager.scan({});
  await eventually(async () => (await machine()).state).not.toBe('connecting');
  return machine();
}

describe.skipIf(lacksSshd())('a server', () => {
  let server, sshd;
  const byPassword = () => ({ ...byKey(sshd), keyFile: undefined, password: sshd.password });

  beforeAll(async () => {
    server = await startServer();
    ({ sshd } = server);
  });
  afterAll(() => server?.close());

  it('shows its key first and once, refuses a wrong password, and stores no password unasked', async () => {
    const home = scratchHome();
    const { manager, machine } = adminIn(home);
    const unconfirmed = { ...byPassword(), hostKey: undefined };
    expect(await value(manager.addServer(unconfirmed))).toEqual({
      name: sshd.host,
      isJumpHost: false,
      hostKey: sshd.hostKey,
    });
    expect(sshd.log).not.toMatch(/password for/);
    expect(await manager.addServer({ ...byPassword(), password: 'wrong' })).toMatchObject(
      refusedFor('sign-in-refused'),
    );
    expect(await manager.addServer({ ...unconfirmed, keepPassword: true })).toMatchObject(
      refusedFor('no-keychain'),
    );
    expect(await machine()).toBeUndefined();
    expect(await value(manager.addServer(unconfirmed))).toHaveProperty('machineId');
    expect(storedIn(home)).not.toMatch(/sealed|密码/);
    expect(await afterLaunch(home)).toMatchObject({
      problem: { code: 'password-needed' },
      lastSeen: expect.any(Number),
    });
  });

  it('is asked about host by host and secret by secret, and then follows its name in the config', async () => {
    const [home, keychain] = [scratchHome(), scratchKeychain()];
    const jump = await startServer({ hasNode: false });
    onTestFinished(jump.close);
    await jump.sshd.configure('DisableForwarding no');
    const keyFile = await makeKey(join(home.path, 'locked'), 'open sesame');
    sshd.authorize(keyFile);
    const ran = join(home.path, 'ran');
    const config = (gate) =>
      writeSshConfig(
        home,
        hostEntry('cloud', sshd, `IdentityFile "${keyFile}"`, `ProxyJump ${gate}`),
        hostEntry('gate', jump.sshd),
        `Match exec "touch '${ran}'"`,
      );
    config('gate');
    const { manager, machine } = adminIn(home, { keychain });
    expect(await value(manager.serverChoices({}))).toMatchObject({ hosts: ['cloud', 'gate'] });
    expect(existsSync(ran)).toBe(false);

    const secrets = [];
    const add = (more) => value(manager.addServer({ host: 'cloud', secrets, keepPassword: true, ...more }));
    const answer = ({ purpose }, value) => secrets.push({ purpose, value }) && add();
    expect(await add()).toEqual({ name: 'gate', isJumpHost: true, hostKey: jump.sshd.hostKey });
    const password = await add({ hostKey: jump.sshd.hostKey });
    expect(password.purpose).toMatchObject({ kind: 'password', hostKey: jump.sshd.hostKey });
    expect(await answer(password, jump.sshd.password)).toMatchObject({
      name: 'cloud',
      hostKey: sshd.hostKey,
    });
    const passphrase = await add({ hostKey: sshd.hostKey });
    expect(passphrase).toMatchObject({ purpose: { kind: 'passphrase', name: keyFile }, wasWrong: false });
    expect(await answer(passphrase, 'no')).toMatchObject({ wasWrong: true });
    expect(await answer(passphrase, 'open sesame')).toHaveProperty('machineId');
    expect(await machine()).toMatchObject({ name: 'cloud', state: 'online' });
    expect(existsSync(ran)).toBe(true);
    expect(storedIn(home)).not.toMatch(/sesame|密码/);

    expect(await afterLaunch(home, keychain)).toMatchObject({ state: 'online' });
    await jump.sshd.stop();
    config('none');
    expect(await afterLaunch(home, keychain)).toMatchObject({ state: 'online' });
  });

  it('is signed in to with the password that a file of version 1 has sealed', async () => {
    const [home, keychain] = [scratchHome(), scratchKeychain()];
    const { host, port, user } = sshd;
    const stored = {
      version: 1,
      servers: [
        { host, port, user, needsPassword: true, sealedPassword: await keychain.seal(sshd.password) },
      ],
      hostKeys: [{ host, port, fingerprint: sshd.hostKey }],
    };
    writeFile(join(appDataDir(home.platform), 'servers.json'), JSON.stringify(stored));
    expect(await afterLaunch(home, keychain)).toMatchObject({ state: 'online' });
  });

  it('says that a password has expired, which sshd tells only once it has let us in', async () => {
    await mustRun(['chage', '--lastday', '0', sshd.user]);
    onTestFinished(async () => void (await mustRun(['chage', '--lastday', '-1', sshd.user])));
    const { problem } = await adminIn(scratchHome()).manager.addServer(byPassword());
    expect(problem).toMatchObject({
      code: 'sign-in-refused',
      what: { en: expect.stringMatching(/expired/) },
    });
    expect(problem.transient).toBeUndefined();
  });

  it('is signed in to anew with the secrets that were kept, and keeps them', async () => {
    const [home, keychain] = [scratchHome(), scratchKeychain()];
    const keyFile = await makeKey(join(home.path, 'locked'), 'open sesame');
    sshd.authorize(keyFile);
    const secrets = [{ purpose: { kind: 'passphrase', name: keyFile }, value: 'open sesame' }];
    const add = (more) =>
      value(adminIn(home, { keychain }).manager.addServer({ ...byKey(sshd), keyFile, ...more }));
    await add({ secrets, keepPassword: true });
    const replacesHostKey = sshd.hostKey;
    await sshd.changeHostKey();
    expect(await add({ replacesHostKey })).toHaveProperty('machineId');
    expect(await afterLaunch(home, keychain)).toMatchObject({ state: 'online' });
  });

  it('lets no kept password that is out of date stand in the way of a new one, or of a key', async () => {
    for (const request of [byPassword(), byKey(sshd)]) {
      const home = scratchHome();
      const keychain = { ...scratchKeychain(), open: async () => 'out of date' };
      const { manager } = adminIn(home, { keychain });
      await value(manager.addServer({ ...byPassword(), keepPassword: true }));
      expect(await value(manager.addServer({ ...byPassword(), password: undefined }))).toMatchObject({
        wasWrong: true,
      });
      expect(await value(manager.addServer(request))).toHaveProperty('machineId');
      expect(storedIn(home)).not.toContain('sealed');
    }
  });

  it('takes no host that ssh could read as an option or a shell as a command', () => {
    for (const host of ['-v', 'a;b', '$(a)']) expect(v.is(ServerRequest, { host })).toBe(false);
    expect(v.is(ServerRequest, { host: 'cloud', user: '-v' })).toBe(false);
    expect(v.is(ServerRequest, { host: 'my-cloud', user: 'CORP\\bot' })).toBe(true);
  });

  it('is sent nothing once its key has changed, until that very change is agreed to', async () => {
    const [home, keychain] = [scratchHome(), scratchKeychain()];
    const { manager } = adminIn(home, { keychain });
    await value(manager.addServer({ ...byPassword(), keepPassword: true }));
    const replacesHostKey = sshd.hostKey;
    await sshd.changeHostKey();
    sshd.log = '';
    expect(await afterLaunch(home, keychain)).toMatchObject({ problem: { code: 'changed-host-key' } });
    for (const consent of [{}, { replacesHostKey: sshd.hostKey }])
      expect(await value(manager.addServer({ ...byPassword(), ...consent }))).toMatchObject({
        hostKey: sshd.hostKey,
        replacesHostKey,
      });
    expect(sshd.log).not.toContain(sshd.user);
    expect(await value(manager.addServer({ ...byKey(sshd), replacesHostKey }))).toHaveProperty('machineId');
    expect(storedIn(home)).not.toContain(replacesHostKey);
  });
});
