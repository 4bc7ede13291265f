// A server: Debian's own sshd, on loopback, for a scratch account that is not root. It has its own keys and config.
import { spawn, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { run } from '../../app/openclaw/run';
import { findOnPath } from '../../scripts/programs';
import { mustRun } from '../rig/cache';
import { sparePort } from '../rig/serve';
import { Home, writeFile } from '../support/home';
import { lacks } from '../support/needs';

const SSHD = '/usr/sbin/sshd';
/** All that the account has on its PATH. Node is not among them. */
const PROGRAMS = ['sh', 'id', 'pgrep', 'readlink', 'sed', 'grep', 'tail', 'env', 'cp', 'ps', 'cat', 'rm'];

export const lacksSshd = (): boolean =>
  lacks(process.getuid?.() === 0 && fs.existsSync(SSHD), 'root and openssh-server, to run a server');

export async function makeKey(path: string, passphrase = ''): Promise<string> {
  for (const file of [path, `${path}.pub`]) fs.rmSync(file, { force: true });
  await mustRun(['ssh-keygen', '-q', '-t', 'ed25519', '-a', '1', '-N', passphrase, '-C', '', '-f', path]);
  return path;
}

export class Sshd {
  readonly host = '127.0.0.1';
  readonly user = `fpm${randomBytes(4).toString('hex')}`;
  readonly password = `密码 '${randomBytes(9).toString('hex')}`;
  readonly folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'fpm-sshd-')));
  readonly keyFile = join(this.folder, 'key');
  /** The account's PATH. */
  readonly bin = join(this.folder, 'bin');
  port = 0;
  /** The fingerprint, as ssh-keygen gives it. */
  hostKey = '';
  log = '';
  owner = { uid: 0, gid: 0 };
  private daemon?: ChildProcess;
  private env: Record<string, string> = {};
  private settings: string[] = [];

  private constructor(readonly home: string) {}

  /** `home` becomes the account's. `env` is added to that of its sessions. */
  static async start(home: string, env: Record<string, string> = {}): Promise<Sshd> {
    const sshd = new Sshd(home);
    sshd.env = { PATH: sshd.bin, FEISHU_PATCH_HOME_ONLY: '1', ...env };
    try {
      await sshd.prepare();
      await sshd.changeHostKey();
      return sshd;
    } catch (error) {
      await sshd.close();
      throw error;
    }
  }

  /** Call after root has put files in the home. */
  async own(): Promise<void> {
    await mustRun(['chown', '-RhP', `${this.user}:`, this.home]);
  }

  /** Where nvm would put it, and where only a login shell would look. */
  get node(): string {
    return join(this.home, '.nvm', 'versions', 'node', 'v24.0.0', 'bin', 'node');
  }

  async addNode(): Promise<void> {
    const [node, path] = [process.execPath, this.node];
    fs.mkdirSync(dirname(path), { recursive: true });
    const mayRun = (await run([node, '--version'], { user: this.owner, timeoutMs: 60_000 })).exitCode === 0;
    (mayRun ? fs.symlinkSync : fs.copyFileSync)(node, path);
    await this.own();
  }

  authorize(keyFile: string): void {
    fs.appendFileSync(join(this.folder, 'authorized_keys'), fs.readFileSync(`${keyFile}.pub`));
  }

  /** The pids of our managers that run as the account. */
  async managers(): Promise<number[]> {
    const found = await run(['pgrep', '-u', this.user, '-f', '^feishu-patch serve'], { timeoutMs: 60_000 });
    return found.stdout.split('\n').filter(Boolean).map(Number);
  }

  /** As a reinstalled server would, or an impostor. */
  async changeHostKey(): Promise<void> {
    await this.stop();
    const key = await makeKey(join(this.folder, 'host-key'));
    this.hostKey = /SHA256:\S+/.exec(await mustRun(['ssh-keygen', '-lf', key]))?.[0] ?? '';
    await this.listen();
  }

  /** Lines of sshd_config, which override the usual ones and those of an earlier call. */
  async configure(...settings: string[]): Promise<void> {
    await this.stop();
    this.settings = settings;
    await this.listen();
  }

  async listen(): Promise<void> {
    const variables = Object.entries(this.env).map(([name, value]) => JSON.stringify(`${name}=${value}`));
    const config = writeFile(
      join(this.folder, 'sshd_config'),
      `${this.settings.join('\n')}
       ListenAddress ${this.host}:${this.port}
       HostKey ${this.folder}/host-key
       PidFile ${this.folder}/pid
       AuthorizedKeysFile ${this.folder}/authorized_keys
       AllowUsers ${this.user}
       StrictModes no
       UsePAM no
       DisableForwarding yes
       MaxStartups 100
       SetEnv ${variables.join(' ')}\n`,
    );
    const daemon = (this.daemon = spawn(SSHD, ['-D', '-e', '-f', config], {
      stdio: ['ignore', 'ignore', 'pipe'],
    }));
    await new Promise<void>((resolve, reject) => {
      daemon.on('exit', () => reject(new Error(`sshd exited: ${this.log}`)));
      daemon.stderr.on('data', (chunk: Buffer) => {
        this.log += String(chunk);
        if (String(chunk).includes('Server listening')) resolve();
      });
    });
  }

  /** Takes no more connections. Those that are open stay. */
  async stop(): Promise<void> {
    if (this.daemon?.exitCode === null && this.daemon.kill()) await once(this.daemon, 'exit');
    this.daemon = undefined;
  }

  async close(): Promise<void> {
    await this.stop();
    const left = await run(['pgrep', '-u', this.user], { timeoutMs: 60_000 });
    for (const pid of left.stdout.split('\n').filter(Boolean))
      await run(['kill', '-9', pid], { timeoutMs: 60_000 });
    await run(['userdel', '--force', this.user], { timeoutMs: 60_000 });
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  private async prepare(): Promise<void> {
    fs.chmodSync(this.folder, 0o755);
    fs.mkdirSync('/run/sshd', { recursive: true });
    fs.mkdirSync(this.bin);
    for (const name of PROGRAMS) fs.symlinkSync(findOnPath(name) ?? name, join(this.bin, name));
    const hash = (await mustRun(['openssl', 'passwd', '-6', this.password])).trim();
    await mustRun(['useradd', '-M', '-U', '-d', this.home, '-s', '/bin/bash', '-p', hash, this.user]);
    const idOf = async (flag: string) => Number(await mustRun(['id', flag, this.user]));
    this.owner = { uid: await idOf('-u'), gid: await idOf('-g') };
    this.authorize(await makeKey(this.keyFile));
    this.port = await sparePort();
    await this.own();
  }
}

/** A server with a scratch home, and by default a Node. */
export async function startServer({ hasNode = true } = {}): Promise<{
  sshd: Sshd;
  home: Home;
  close: () => Promise<void>;
}> {
  const home = new Home();
  fs.chmodSync(dirname(home.path), 0o755);
  const sshd = await Sshd.start(home.path);
  if (hasNode) await sshd.addNode();
  return { sshd, home, close: () => sshd.close().finally(() => home.remove()) };
}
