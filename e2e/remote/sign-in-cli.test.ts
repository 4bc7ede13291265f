// Signing in with feishu-patch --ssh, against the real sshd.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { sha256 } from '../../app/engine/hash';
import { appDataDir } from '../../app/manager';
import { json } from '../cli/helpers';
import { Home, writeFile } from '../support/home';
import { scratchHome } from '../support/scratch';
import { atTerminal } from '../support/terminal';
import { hostEntry, lacksPutty, makePuttyKey, startAgent, writeSshConfig } from './ssh-client';
import { lacksSshd, makeKey, startServer } from './sshd';

describe.skipIf(lacksSshd() || lacksPutty())('--ssh', () => {
  let server, sshd, plugin, admin, remote;
  const reach = () => ['--ssh', `${sshd.user}@${sshd.host}:${sshd.port}`, '--identity', sshd.keyFile];

  beforeAll(async () => {
    server = await startServer();
    ({ sshd } = server);
    plugin = await server.home.addPlugin();
    await sshd.own();
    admin = new Home();
    remote = { cli: (...args) => admin.cli(...reach(), ...args) };
  });
  afterAll(async () => {
    admin?.remove();
    await server?.close();
  });

  it('signs in only to a host whose key was agreed to, and remembers that key', async () => {
    expect(await json(remote, 'status')).toMatchObject({
      exitCode: 1,
      error: { code: 'new-host-key', message: expect.stringContaining(sshd.hostKey) },
    });
    const other = `SHA256:${'A'.repeat(43)}`;
    expect(await json(remote, 'status', '--host-key', other)).toMatchObject({
      exitCode: 1,
      error: { code: 'changed-host-key' },
    });
    expect(sshd.log).not.toContain(sshd.user);
    expect(await json(remote, 'status', '--host-key', sshd.hostKey)).toMatchObject({ exitCode: 0 });
    expect(await json(remote, 'status')).toMatchObject({ exitCode: 0 });
  });

  it('takes a host from ~/.ssh/config, and a key as Notepad saves it', async () => {
    const key = readFileSync(sshd.keyFile, 'utf8').replaceAll('\n', '\r\n');
    writeFile(join(admin.path, '我的 key.pem'), `\ufeff${key}\r\n`);
    writeFile(
      join(admin.path, '.ssh', 'config'),
      `Host cloud\n HostName ${sshd.host}\n Port ${sshd.port}\n User ${sshd.user}\n IdentityFile "~/我的 key.pem"\n`,
    );
    expect(await json(admin, '--ssh', 'cloud', 'status')).toMatchObject({
      installs: [{ bundle: plugin.bundle }],
    });
  });

  it('knows a host with a HostKeyAlias by the key of its address, unless a proxy leads there', async () => {
    const home = scratchHome();
    const { host, port, hostKey, keyFile } = sshd;
    const remember = (fingerprint) =>
      writeFile(
        join(appDataDir(home.platform), 'servers.json'),
        JSON.stringify({ version: 1, servers: [], hostKeys: [{ host, port, fingerprint }] }),
      );
    const relay = `const s = net.connect(${port}, "${host}"); process.stdin.pipe(s).pipe(process.stdout)`;
    writeSshConfig(
      home,
      `Host relayed\n ProxyCommand '${process.execPath}' -e '${relay}'`,
      hostEntry('*', sshd, `IdentityFile ${keyFile}`, 'HostKeyAlias own'),
    );
    const status = (name) => json(home, '--ssh', name, 'status');
    remember(hostKey);
    expect(await status('cloud')).toMatchObject({ exitCode: 0 });
    expect(await status('relayed')).toMatchObject({ error: { code: 'new-host-key' } });
    remember(`SHA256:${'A'.repeat(43)}`);
    expect(await status('cloud')).toMatchObject({ error: { code: 'changed-host-key' } });
  });

  it('asks at a terminal for consent and the password, which it does not show or store', async () => {
    const home = scratchHome();
    const stdout = await atTerminal([...reach().slice(0, 2), 'status'], home.env, [
      ['[y/N]', 'y'],
      ['Password for', 'wrong'],
      ['Password for', sshd.password],
    ]);
    expect(stdout).toContain(sshd.hostKey);
    expect(stdout).toContain('with that password');
    expect(stdout).toContain(plugin.bundle);
    const stored = readFileSync(join(home.path, '.config', 'feishu-patch-manager', 'servers.json'), 'utf8');
    expect(stdout + stored).not.toContain(sshd.password.slice(-18));
  });

  it('asks for the passphrase of a key that the agent lacks, and sends the server no password', async () => {
    const home = scratchHome();
    home.env.SSH_AUTH_SOCK = join(sshd.folder, 'agent');
    onTestFinished(await startAgent(home.env.SSH_AUTH_SOCK, [await makeKey(join(home.path, 'other'))]));
    // This format needs each of the libraries that the built command loads for keys.
    const keyFile = await makePuttyKey(
      join(home.path, 'key.ppk'),
      'ed25519',
      'version=3,passes=2',
      'open sesame',
    );
    sshd.authorize(keyFile);
    sshd.log = '';
    const args = [...reach().slice(0, 3), keyFile, '--host-key', sshd.hostKey, 'status'];
    const stdout = await atTerminal(args, home.env, [
      ['Passphrase for', 'wrong'],
      ['Passphrase for', 'open sesame'],
    ]);
    expect(stdout).toContain('does not unlock');
    expect(stdout).toContain(plugin.bundle);
    expect(sshd.log).not.toContain('password');
  });

  it('needs the key of a jump host too, which --host-key names as well', async () => {
    const jump = await startServer({ hasNode: false });
    onTestFinished(jump.close);
    await jump.sshd.configure('DisableForwarding no');
    const [stepwise, atOnce] = [scratchHome(), scratchHome()].map((home) => {
      writeSshConfig(
        home,
        hostEntry('cloud', sshd, `IdentityFile ${sshd.keyFile}`, 'ProxyJump gate'),
        hostEntry('gate', jump.sshd, `IdentityFile ${jump.sshd.keyFile}`),
      );
      return (...keys) =>
        json(home, '--ssh', 'cloud', ...keys.flatMap((key) => ['--host-key', key]), 'status');
    });
    const isNew = (name) => ({
      error: { code: 'new-host-key', message: expect.stringContaining(`${name} is new`) },
    });
    expect(await stepwise()).toMatchObject(isNew('The jump host gate'));
    expect(await stepwise(jump.sshd.hostKey)).toMatchObject(isNew('cloud'));
    expect(await stepwise(sshd.hostKey)).toMatchObject({ exitCode: 0 });
    expect(await atOnce(sshd.hostKey, jump.sshd.hostKey)).toMatchObject({ exitCode: 0 });
  });

  it.each([
    [['--ssh=-v', 'status'], 2, 'usage'],
    [['--ssh', 'a@b:0', 'status'], 2, 'usage'],
    [['--identity', 'key', 'status'], 2, 'usage'],
    [['--ssh', 'a@127.0.0.1:1', 'ui'], 2, 'usage'],
    [['--ssh', 'a@127.0.0.1:1', 'status'], 1, 'unreachable'],
  ])('refuses %j', async (args, exitCode, code) => {
    expect(await json(admin, ...args)).toMatchObject({ exitCode, error: { code } });
  });

  it('refuses a host whose key has changed', async () => {
    await sshd.changeHostKey();
    expect(await json(remote, 'install')).toMatchObject({ exitCode: 1, error: { code: 'changed-host-key' } });
    expect(plugin.hash()).toBe(sha256(plugin.pristine));
  });
});
