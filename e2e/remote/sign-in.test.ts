// Signing in from the window's manager, against the real sshd.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { appDataDir } from '../../app/manager';
import { value } from '../support/manager';
import { scratchHome } from '../support/scratch';
import { adminIn, byKey, eventually } from './admin';
import { lacksSshd, makeKey, startServer } from './sshd';

const refusedFor = (code) => ({ ok: false, problem: { code } });
const storedIn = (home) => readFileSync(join(appDataDir(home.platform), 'servers.json'), 'utf8');

describe.skipIf(lacksSshd())('a server', () => {
  let server, sshd;
  const byPassword = () => ({ ...byKey(sshd), keyFile: undefined, password: sshd.password });

  beforeAll(async () => {
    server = await startServer();
    ({ sshd } = server);
  });
  afterAll(() => server?.close());

  it('shows its key first, refuses a wrong password, and stores no password unasked', async () => {
    const home = scratchHome();
    const { manager, machine } = adminIn(home);
    expect(await value(manager.addServer({ ...byPassword(), hostKey: undefined }))).toEqual({
      hostKey: sshd.hostKey,
    });
    expect(sshd.log).not.toMatch(/password for/);
    expect(await manager.addServer({ ...byPassword(), password: 'wrong' })).toMatchObject(
      refusedFor('sign-in-refused'),
    );
    expect(await manager.addServer({ ...byPassword(), keepPassword: true })).toMatchObject(
      refusedFor('no-keychain'),
    );
    expect(await machine()).toBeUndefined();
    await value(manager.addServer(byPassword()));
    expect(storedIn(home)).not.toMatch(/sealed|密码/);

    const later = adminIn(home);
    await later.manager.scan({});
    await eventually(later.machine).toMatchObject({
      problem: { code: 'password-needed' },
      lastSeen: expect.any(Number),
    });
  });

  it('is signed in to at the next launch with a password that the keychain has sealed', async () => {
    const home = scratchHome();
    const vault = [];
    const keychain = {
      isAvailable: () => true,
      seal: (secret) => `#${vault.push(secret)}`,
      open: (sealed) => vault[sealed.slice(1) - 1],
    };
    await value(adminIn(home, { keychain }).manager.addServer({ ...byPassword(), keepPassword: true }));
    expect(storedIn(home)).not.toContain(sshd.password);
    const later = adminIn(home, { keychain });
    await later.manager.scan({});
    await eventually(later.machine).toMatchObject({ state: 'online' });
  });

  it('takes a key with a passphrase, or from the agent, and says what is wrong with a key file', async () => {
    const home = scratchHome();
    const keyFile = await makeKey(join(home.path, 'locked'), 'open sesame');
    sshd.authorize(keyFile);
    const add = (more) => adminIn(home).manager.addServer({ ...byKey(sshd), keyFile, ...more });
    expect(await add({})).toMatchObject(refusedFor('password-needed'));
    for (const more of [{ password: 'no' }, { keyFile: `${keyFile}.pub` }, { keyFile: home.path }])
      expect(await add(more)).toMatchObject(refusedFor('bad-key-file'));
    await value(add({ password: 'open sesame' }));

    home.env.SSH_AUTH_SOCK = join(sshd.folder, 'agent');
    expect(await add({ keyFile: undefined })).toMatchObject(refusedFor('sign-in-refused'));
    const agent = spawn('ssh-agent', ['-D', '-a', home.env.SSH_AUTH_SOCK], { stdio: 'ignore' });
    onTestFinished(() => void agent.kill());
    await eventually(() => existsSync(home.env.SSH_AUTH_SOCK)).toBe(true);
    spawn('ssh-add', [sshd.keyFile], { env: home.env, stdio: 'ignore' });
    await eventually(() => add({ keyFile: undefined })).toMatchObject({ ok: true });
  });

  it('is refused once its key has changed, whatever the page consents to', async () => {
    const home = scratchHome();
    await value(adminIn(home).manager.addServer(byPassword()));
    await sshd.changeHostKey();
    sshd.log = '';
    expect(await adminIn(home).manager.addServer(byPassword())).toMatchObject(refusedFor('changed-host-key'));
    expect(sshd.log).not.toContain(sshd.user);
  });
});
