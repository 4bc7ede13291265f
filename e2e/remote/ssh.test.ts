// Reaching a server and getting in, against the real sshd, ssh and ssh-agent.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, copyFileSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import ssh2 from 'ssh2';
import sshpk from 'sshpk';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { connectSsh } from '../../app/remote/transport/ssh';
import { mustRun } from '../rig/cache';
import { DEAD_PORT, writeFile } from '../support/home';
import { scratchFolder, scratchHome } from '../support/scratch';
import { lineTo } from './line';
import { hostEntry, lacksPutty, makePuttyKey, startAgent, writeSshConfig } from './ssh-client';
import { lacksSshd, makeKey, startServer } from './sshd';

/** Too long for DNS, so the resolver refuses it without asking anyone. */
const NO_SUCH_NAME = `${'x'.repeat(64)}.invalid`;
const PASSPHRASE = '芝麻 open';

const connect = (home, address, more = {}) =>
  connectSsh({ address, secrets: [], expectedKey: (_, shown) => shown, ...more }, home.platform);

async function runIn(shell, command) {
  shell.stdin.end(`${command}\n`);
  return (await text(shell.stdout)).trim();
}

/** The account that the connection leads to. */
async function whoAmI(...args) {
  const connection = await connect(...args);
  return runIn(await connection.shell(), 'id -un').finally(connection.close);
}

async function failure(...args) {
  const error = await whoAmI(...args).catch((error) => error);
  if (!error.problem) throw new Error(`Expected a problem, and got ${error.stack ?? error}`);
  const { code, what, next, detail = '', transient } = error.problem;
  expect(what.zh + next.zh).not.toContain('undefined');
  return { code, said: `${what.en} ${next.en} ${detail}`, transient, question: error.question };
}

const failing = (code, words) => ({ code, said: expect.stringMatching(words) });
const unlocking = (name, value = PASSPHRASE) => ({
  secrets: [{ purpose: { kind: 'passphrase', name }, value }],
});

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { host: '127.0.0.1', port: server.address().port, user: 'bot' };
}

describe.skipIf(lacksSshd())('over SSH', () => {
  let servers, sshd, jump, address, strangers, locked;
  const identity = ({ keyFile }) => `IdentityFile ${keyFile}`;

  async function homeWithAgent(...keyFiles) {
    const home = scratchHome();
    home.env.SSH_AUTH_SOCK = join(scratchFolder(), 'agent');
    onTestFinished(await startAgent(home.env.SSH_AUTH_SOCK, keyFiles));
    return home;
  }

  /** Without its `.pub`. */
  async function lockedCopy(keyFile, path) {
    copyFileSync(keyFile, path);
    await mustRun(['ssh-keygen', '-p', '-a', '1', '-N', PASSPHRASE, '-f', path]);
    return path;
  }

  async function configure(...settings) {
    await sshd.configure(...settings);
    onTestFinished(() => sshd.configure());
  }

  beforeAll(async () => {
    servers = [await startServer({ hasNode: false })];
    servers.push(await startServer({ hasNode: false }));
    [sshd, jump] = servers.map((server) => server.sshd);
    await jump.configure('DisableForwarding no');
    address = { host: sshd.host, port: sshd.port, user: sshd.user };
    strangers = await Promise.all([...'12345678'].map((n) => makeKey(join(sshd.folder, `stranger-${n}`))));
    locked = await makeKey(join(sshd.folder, 'locked'), PASSPHRASE);
    sshd.authorize(locked);
  });
  afterAll(async () => {
    for (const server of servers ?? []) await server.close();
  });

  it('one connection carries several shells, and outlives each', async () => {
    await configure('MaxSessions 2');
    const connection = await connect(scratchHome(), { ...address, keyFile: sshd.keyFile });
    const [first, second] = [await connection.shell(), await connection.shell()];
    await expect(connection.shell()).rejects.toThrow('open failed');
    first.close();
    expect(await runIn(second, 'echo still here')).toBe('still here');
    connection.close();
    await connection.ended;
    await expect(connection.shell()).rejects.toThrow('Not connected');
  });

  describe('a key file', () => {
    const pairs = {
      rsa: generateKeyPairSync('rsa', { modulusLength: 2048 }),
      ec: generateKeyPairSync('ec', { namedCurve: 'P-384' }),
      ed25519: generateKeyPairSync('ed25519'),
    };

    async function expectItOpens(keyFile, isLocked) {
      const args = [scratchHome(), { ...address, keyFile }];
      expect(await whoAmI(...args, isLocked ? unlocking(keyFile) : {})).toBe(sshd.user);
      if (!isLocked) return;
      expect(await failure(...args)).toMatchObject({ question: { purpose: { kind: 'passphrase' } } });
      expect(await failure(...args, unlocking(keyFile, 'wrong'))).toMatchObject(
        failing('bad-key-file', /passphrase does not unlock/),
      );
    }

    it.each([
      ['rsa', 'pkcs8', undefined],
      ['rsa', 'pkcs8', 'aes-256-cbc'],
      ['rsa', 'pkcs1', undefined],
      ['rsa', 'pkcs1', 'des-ede3-cbc'],
      ['ec', 'pkcs8', undefined],
      ['ec', 'sec1', 'aes-128-cbc'],
      ['ed25519', 'pkcs8', 'aes-256-cbc'],
    ])('of %s signs in as %s, with the cipher %s', async (kind, type, cipher) => {
      const { privateKey, publicKey } = pairs[kind];
      const line = sshpk.parseKey(publicKey.export({ type: 'spki', format: 'pem' }), 'pem').toString('ssh');
      appendFileSync(join(sshd.folder, 'authorized_keys'), `${line}\n`);
      const pem = privateKey.export({ type, format: 'pem', cipher, passphrase: cipher && PASSPHRASE });
      await expectItOpens(writeFile(join(scratchFolder(), 'key.pem'), pem), cipher);
    });

    it.skipIf(lacksPutty()).each([
      ['rsa', 'version=2', PASSPHRASE],
      ['ed25519', 'version=2', ''],
      ['ecdsa', 'version=3', ''],
      ['ed25519', 'version=3,passes=2', PASSPHRASE],
      ['rsa', 'version=3,passes=2,kdf=argon2d,parallelism=2', PASSPHRASE],
    ])('of %s signs in as PuTTY’s %s, with the passphrase %j', async (type, format, passphrase) => {
      const keyFile = await makePuttyKey(join(scratchFolder(), 'key.ppk'), type, format, passphrase);
      sshd.authorize(keyFile);
      writeFile(keyFile, readFileSync(keyFile, 'utf8').replaceAll('\n', '\r\n'));
      await expectItOpens(keyFile, passphrase);
    });

    it.skipIf(lacksPutty())('of PuTTY asks for no passphrase if the server would not take it', async () => {
      const keyFile = await makePuttyKey(join(scratchFolder(), 'key.ppk'), 'rsa', 'version=2', PASSPHRASE);
      rmSync(`${keyFile}.pub`);
      expect((await failure(scratchHome(), { ...address, keyFile })).question.purpose.kind).toBe('password');
    });

    it('of OpenSSH signs in with its passphrase', () => expectItOpens(locked, true));

    it('that cannot be used says why', async () => {
      const home = scratchHome();
      const cut = writeFile(join(home.path, 'cut'), readFileSync(sshd.keyFile).subarray(0, 200));
      for (const [keyFile, words] of [
        [`${sshd.keyFile}.pub`, /public half/],
        [join(home.path, 'missing'), /cannot be read.*ENOENT/],
        [home.path, /cannot be read/],
        [cut, /holds no whole/],
      ])
        expect(await failure(home, { ...address, keyFile })).toMatchObject(failing('bad-key-file', words));
    });
  });

  describe('with eight other keys in the agent', () => {
    it('the named key is offered first, and without one the cause is named', async () => {
      const home = await homeWithAgent(...strangers, sshd.keyFile);
      const refused = await failure(home, address);
      expect(refused).toMatchObject({ ...failing('sign-in-refused', /too many keys/), transient: undefined });
      expect(await whoAmI(home, { ...address, keyFile: sshd.keyFile })).toBe(sshd.user);
      expect(await whoAmI(home, address, { password: sshd.password })).toBe(sshd.user);
      writeSshConfig(
        home,
        hostEntry('cloud', sshd, 'IdentitiesOnly yes', `IdentityFile ${sshd.keyFile}.pub`),
      );
      expect(await whoAmI(home, { host: 'cloud' })).toBe(sshd.user);
    });

    it('the one that is also a usual file is offered first', async () => {
      const home = await homeWithAgent(...strangers, sshd.keyFile);
      writeSshConfig(home);
      await lockedCopy(sshd.keyFile, join(home.path, '.ssh', 'id_ed25519'));
      expect(await whoAmI(home, address)).toBe(sshd.user);
    });

    it('IdentitiesOnly holds the others back, and IdentityAgent names the agent', async () => {
      const home = await homeWithAgent(sshd.keyFile, ...strangers);
      writeSshConfig(
        home,
        hostEntry('only', sshd, 'IdentitiesOnly yes', `IdentityFile ${strangers[0]}`),
        hostEntry('none', sshd, 'IdentityAgent none'),
        hostEntry('named', sshd, `IdentityAgent ${home.env.SSH_AUTH_SOCK}`),
      );
      expect(await whoAmI(home, address)).toBe(sshd.user);
      expect(await failure(home, { host: 'only' })).toMatchObject(failing('sign-in-refused', /any key/));
      expect(await failure(home, { host: 'none' })).toMatchObject({ code: 'password-needed' });
      home.env.SSH_AUTH_SOCK = join(home.path, 'no agent');
      expect(await whoAmI(home, { host: 'named' })).toBe(sshd.user);
    });

    it('a locked key asks for its passphrase, with or without its public half', async () => {
      const home = await homeWithAgent(...strangers);
      const alone = join(home.path, 'alone');
      copyFileSync(locked, alone);
      sshd.log = '';
      for (const keyFile of [locked, alone])
        expect((await failure(home, { ...address, keyFile })).question.purpose).toEqual({
          kind: 'passphrase',
          name: keyFile,
        });
      expect(sshd.log).not.toContain('password');
    });
  });

  it('a locked key needs no passphrase if the agent holds it, or the server would not take it', async () => {
    const home = await homeWithAgent(sshd.keyFile);
    const keyFile = await lockedCopy(sshd.keyFile, join(home.path, 'held'));
    writeSshConfig(home, hostEntry('only', sshd, 'IdentitiesOnly yes', `IdentityFile "${keyFile}"`));
    expect(await whoAmI(home, { ...address, keyFile })).toBe(sshd.user);
    expect(await whoAmI(home, { host: 'only' })).toBe(sshd.user);
    const elsewhere = { host: jump.host, port: jump.port, user: jump.user, keyFile: locked };
    expect((await failure(home, elsewhere)).question.purpose.kind).toBe('password');
  });

  describe('a host in the config', () => {
    it('is read as ssh reads it: included files, Match, tokens and several keys', async () => {
      const home = scratchHome();
      const keys = [strangers[0], '~/missing', '"%d/%r key"'].map((path) => `IdentityFile ${path}`);
      const included = writeFile(join(home.path, '.ssh', 'conf.d', 'cloud'), hostEntry('cloud', sshd));
      writeSshConfig(home, `Include "${included}"`, 'Match originalhost cloud exec true', ...keys);
      copyFileSync(sshd.keyFile, join(home.path, `${sshd.user} key`));
      expect(await whoAmI(home, { host: 'cloud' })).toBe(sshd.user);
      expect(await failure(home, { host: 'cloud', user: 'other' })).toMatchObject({
        said: expect.stringContaining('let other in'),
      });
    });

    it('is reached through a chain of jump hosts, each with its key checked', async () => {
      const home = scratchHome();
      writeSshConfig(
        home,
        hostEntry(
          'inner',
          sshd,
          identity(sshd),
          'HostKeyAlias own',
          `ProxyJump second,${jump.user}@127.0.0.1:${jump.port}`,
        ),
        hostEntry('second', jump, 'ProxyJump first'),
        hostEntry('first', jump),
        'Host *',
        identity(jump),
      );
      const checked = [];
      const expectedKey = ({ name, knownAs }, shown) => checked.push([name, knownAs.host, shown]) && shown;
      expect(await whoAmI(home, { host: 'inner' }, { expectedKey })).toBe(sshd.user);
      expect(checked).toEqual([
        ...['first', 'second', '127.0.0.1'].map((name) => [name, jump.host, jump.hostKey]),
        ['inner', 'own', sshd.hostKey],
      ]);
    });

    it('ends with the connection to its jump host', async () => {
      const home = scratchHome();
      const line = await lineTo(jump.port);
      onTestFinished(line.close);
      writeSshConfig(
        home,
        hostEntry('inner', sshd, identity(sshd), `ProxyJump gate:${line.port}`),
        hostEntry('gate', jump, identity(jump)),
      );
      const connection = await connect(home, { host: 'inner' });
      const shell = await connection.shell();
      line.cut();
      await connection.ended;
      expect(await text(shell.stdout)).toBe('');
    });

    it('names the machine on the way that fails, and sends no jump host the server’s password', async () => {
      const home = scratchHome();
      writeSshConfig(
        home,
        hostEntry('gate', jump, identity(jump)),
        hostEntry('keyless', jump),
        hostEntry('closed', sshd, identity(sshd)),
        `Host a\n ProxyJump gate:${DEAD_PORT}`,
        `Host b\n ProxyJump gate\n Port ${DEAD_PORT}`,
        'Host c\n ProxyJump closed',
        'Host d\n ProxyJump keyless',
        'Host e\n ProxyJump f\nHost f\n ProxyJump e',
        hostEntry('*', sshd),
      );
      jump.log = '';
      for (const [host, code, words] of [
        ['a', 'unreachable', /^The jump host gate cannot be reached: nothing listens on port 1\./],
        ['b', 'unreachable', /^b cannot be reached from gate: nothing listens on port 1\./],
        ['c', 'unreachable', /from closed: .* Ask whoever runs closed/],
        ['d', 'password-needed', `${jump.user}@keyless`],
        ['e', 'bad-ssh-config', /loop/],
      ])
        expect(await failure(home, { host }, { password: sshd.password })).toMatchObject(
          failing(code, words),
        );
      expect(jump.log).not.toContain('password');
    });

    it('is reached by its ProxyCommand, whose complaint is passed on', async () => {
      const home = scratchHome();
      const relay = `const s = net.connect(process.argv[2], process.argv[1]); process.stdin.pipe(s).pipe(process.stdout)`;
      writeSshConfig(
        home,
        hostEntry('relayed', sshd, identity(sshd), `ProxyCommand '${process.execPath}' -e '${relay}' %h %p`),
        hostEntry('broken', sshd, `ProxyCommand sh -c 'echo no tunnel for %n >&2; exit 3'`),
      );
      expect(await whoAmI(home, { host: 'relayed' })).toBe(sshd.user);
      expect(await failure(home, { host: 'broken' })).toMatchObject(
        failing('unreachable', /ProxyCommand failed.*no tunnel for broken/),
      );
    });

    it('says that its IdentityFile is missing, also when it asks for a password instead', async () => {
      const home = await homeWithAgent(strangers[0]);
      writeSshConfig(home, hostEntry('cloud', sshd, 'IdentityFile ~/missing'));
      const missing = failing('bad-key-file', /missing cannot be read/);
      expect(await failure(home, { host: 'cloud' })).toMatchObject({
        ...missing,
        question: { purpose: { kind: 'password' } },
      });
      await configure('PasswordAuthentication no');
      expect(await failure(home, { host: 'cloud' })).toMatchObject(missing);
    });

    it('says what is wrong with the config', async () => {
      const home = scratchHome();
      writeSshConfig(home, 'Host cloud', 'Prot 22');
      expect(await failure(home, { host: 'cloud' })).toMatchObject(failing('bad-ssh-config', /line 2: Bad/));
    });

    it('needs ssh, which a plain address does not', async () => {
      const home = scratchHome();
      home.env.PATH = home.path;
      writeSshConfig(home, hostEntry('cloud', sshd));
      copyFileSync(sshd.keyFile, join(home.path, '.ssh', 'id_ed25519'));
      expect(await whoAmI(home, address)).toBe(sshd.user);
      expect(await failure(home, { host: 'cloud' })).toMatchObject(
        failing('bad-ssh-config', /not installed/),
      );
    });
  });

  it('each way of not reaching a server has its own cause', async () => {
    const home = scratchHome();
    const answering = (reply) =>
      listening(createServer((socket) => reply(socket.on('error', () => {}).resume())));
    const silent = await answering(() => {});
    writeSshConfig(home, 'Host slow', 'HostName 127.0.0.1', 'ConnectTimeout 1');
    await configure('KexAlgorithms diffie-hellman-group1-sha1');
    for (const [server, words] of [
      [{ host: NO_SUCH_NAME }, /was not found\. Check its spelling/],
      [{ host: '127.0.0.1', port: DEAD_PORT }, /nothing listens on port 1\./],
      [{ host: 'slow', port: silent.port }, /does not answer\. .*firewall/],
      [await answering((socket) => socket.end('HTTP/1.1 400 Bad Request\r\n\r\n')), /is not SSH/],
      [await answering((socket) => socket.end()), /closed the connection/],
      [await answering((socket) => socket.end('Exceeded MaxStartups\r\n')), /closed the connection/],
      [address, /no encryption/],
    ])
      expect(await failure(home, server)).toMatchObject({
        ...failing('unreachable', words),
        transient: true,
      });
  });

  it('a server that takes only keys says so, and is sent no password', async () => {
    await configure('PasswordAuthentication no');
    const keyOnly = failing('sign-in-refused', /only a key/);
    expect(await failure(scratchHome(), address, { password: sshd.password })).toMatchObject(keyOnly);
    expect(await failure(scratchHome(), address)).toMatchObject({ ...keyOnly, question: undefined });
  });

  it('a server that wants a key and then a password gets both', async () => {
    await configure('AuthenticationMethods publickey,password');
    for (const args of [
      [scratchHome(), { ...address, keyFile: sshd.keyFile }],
      [await homeWithAgent(sshd.keyFile), address],
    ]) {
      expect(await failure(...args)).toMatchObject({ code: 'password-needed' });
      expect(await whoAmI(...args, { password: sshd.password })).toBe(sshd.user);
    }
  });

  it('a password goes only to the host key that it was typed for', async () => {
    const { purpose } = (await failure(scratchHome(), address)).question;
    const typedFor = (hostKey) => ({ secrets: [{ purpose: { ...purpose, hostKey }, value: sshd.password }] });
    expect(await failure(scratchHome(), address, typedFor(jump.hostKey))).toMatchObject({
      code: 'password-needed',
    });
    expect(await whoAmI(scratchHome(), address, typedFor(sshd.hostKey))).toBe(sshd.user);
  });

  it('a host that hangs up is tried again, unless it was sent a password', async () => {
    const server = new ssh2.Server({ hostKeys: [readFileSync(sshd.keyFile)] }, (client) => {
      client.on('error', () => {});
      client.on('authentication', (context) =>
        context.method === 'none' ? context.reject(['password', 'publickey']) : client.end(),
      );
    });
    const rude = await listening(server);
    expect(await failure(scratchHome(), rude, { password: 'wrong' })).toMatchObject({
      ...failing('sign-in-refused', /no answer to bot’s password/),
      transient: undefined,
    });
    expect(await failure(scratchHome(), { ...rude, keyFile: sshd.keyFile })).toMatchObject({
      code: 'unreachable',
      transient: true,
    });
  });

  it('a sign-in that ends while the agent waits for its user is not tried again', async () => {
    const home = scratchHome();
    const line = await lineTo(sshd.port);
    onTestFinished(line.close);
    const agent = createServer((socket) => {
      const protocol = new ssh2.AgentProtocol(false);
      socket.pipe(protocol).pipe(socket);
      const key = ssh2.utils.parseKey(readFileSync(sshd.keyFile));
      protocol.on('identities', (request) => protocol.getIdentitiesReply(request, [key]));
      protocol.on('sign', line.cut);
      onTestFinished(() => void socket.destroy());
    });
    home.env.SSH_AUTH_SOCK = join(scratchFolder(), 'agent');
    await once(agent.listen(home.env.SSH_AUTH_SOCK), 'listening');
    onTestFinished(() => void agent.close());
    expect(await failure(home, { ...address, port: line.port })).toMatchObject({
      ...failing('unreachable', /your SSH agent/),
      transient: false,
    });
  });

  // sshd prompts only through the machine's PAM files, so ssh2's own server does the asking here.
  it.each([
    [['Password: ', 'Password: '], ['secret'], /with that password/],
    [['密码：', 'Verification code: '], ['secret'], /one-time code/],
    [['One-time password (OATH): '], [], /one-time code/],
    [['Password: ', 'New password: '], ['secret'], /new password/],
  ])(
    'of the prompts %j, the password answers only the one that asks for it',
    async (prompts, sent, words) => {
      const answers = [];
      const ask = (context, [prompt, ...rest]) =>
        context.prompt([{ prompt, echo: false }], (given) => {
          if (Array.isArray(given) && answers.push(...given)) ask(context, rest);
        });
      const server = new ssh2.Server({ hostKeys: [readFileSync(sshd.keyFile)] }, (client) => {
        client.on('error', () => {});
        client.on('authentication', (context) =>
          context.method === 'keyboard-interactive'
            ? ask(context, prompts)
            : context.reject(['keyboard-interactive']),
        );
      });
      const refused = await failure(scratchHome(), await listening(server), { password: 'secret' });
      expect(refused).toMatchObject(failing('sign-in-refused', words));
      expect(answers).toEqual(sent);
    },
  );
});
