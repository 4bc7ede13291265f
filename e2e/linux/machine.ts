// The namespaces that make a machine, and the ways into them. Its disk is in memory, and its network is the test's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { orElse, tryReadText } from '../../app/common/read';
import { run, type Command, type Finished } from '../../app/openclaw/run';
import { FILL_TIMEOUT_MS, mustRun } from '../rig/cache';
import { writeFile } from '../support/home';

const POWER = fileURLToPath(new URL('power.sh', import.meta.url));
const WAIT_TIMEOUT_MS = 180_000;
export const PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

export interface CommandOptions {
  /** An account's name. By default root. */
  user?: string;
  /** Added to HOME, USER, LOGNAME, SHELL, PATH and LC_ALL. Nothing of the test's own environment gets in. */
  env?: NodeJS.ProcessEnv;
}

export interface Identity {
  name: string;
  uid: number;
  gid: number;
  home: string;
}

export class Machine {
  private constructor(
    /** A scratch folder of the real machine's, which goes with this one. */
    readonly folder: string,
    /** The control group for its user managers. */
    readonly group: string,
    private readonly firstPid: string,
    readonly close: () => Promise<void>,
  ) {}

  /** `mount` can later take what is in the temporary folder, and in those of `reachable`. */
  static async boot(reachable: string[]): Promise<Machine> {
    const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'fpm-linux-')));
    const folders = new Set([tmpdir(), ...reachable].map((path) => fs.realpathSync(path)).sort());
    // Detached, so that Ctrl-C misses it: it cleans up when its stdin closes, however this process ends.
    const power = spawn('unshare', ['--mount', 'sh', POWER, folder, ...folders], {
      env: { PATH },
      detached: true,
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    const exited = once(power, 'exit');
    const close = async () => {
      power.stdin.end();
      await exited;
    };
    for await (const line of createInterface(power.stdout)) {
      const [firstPid = '', group = ''] = line.split(' ');
      return new Machine(folder, group, firstPid, close);
    }
    throw new Error('The machine did not boot.');
  }

  get isOn(): boolean {
    return fs.existsSync(this.pathOutside('/.outside'));
  }

  /** Where the test finds a file of the machine's. Never take its real path: that is on the real machine. */
  pathOutside(path: string): string {
    const root = `/proc/${this.firstPid}/root`;
    // Links are followed here, since the kernel would take an absolute one to the real machine's file.
    const follow = (from: string, to: string): string =>
      resolve(from, to)
        .split('/')
        .reduce((folder, name) => {
          const link = orElse(() => fs.readlinkSync(root + join(folder, name)), '');
          return link && !folder.startsWith('/proc') ? follow(folder, link) : join(folder, name);
        }, '/');
    return root + follow('/', path);
  }

  /** Empty if there is no such file. */
  readFile(path: string): string {
    return tryReadText(this.pathOutside(path));
  }

  /** The file is root's, as are the folders that it needs. */
  writeFile(path: string, content: string | Uint8Array, mode = 0o644): string {
    fs.chmodSync(writeFile(this.pathOutside(path), content), mode);
    return path;
  }

  identityOf(name: string): Identity {
    const entries = this.readFile('/etc/passwd').split('\n');
    const [, , uid, gid, , home] = entries.find((line) => line.startsWith(`${name}:`))?.split(':') ?? [];
    if (!home) throw new Error(`The machine has no account "${name}".`);
    return { name, uid: Number(uid), gid: Number(gid), home };
  }

  /** What to start on the real machine, so as to run `command` on this one. A string is a line for `sh`. */
  command(command: Command | string, { user = 'root', env }: CommandOptions = {}): Command {
    const { uid, gid, home } = this.identityOf(user);
    const own = { HOME: home, USER: user, LOGNAME: user, SHELL: '/bin/bash', PATH, LC_ALL: 'C.UTF-8' };
    const variables = Object.entries<string | undefined>({ ...own, ...env }).filter(
      ([, value]) => value !== undefined,
    );
    return [
      '/usr/bin/nsenter',
      ...[`--target=${this.firstPid}`, '--mount', '--pid'],
      // nsenter stays as the command's parent, and passes no signal on.
      ...['/usr/bin/setpriv', `--reuid=${uid}`, `--regid=${gid}`, '--init-groups', '--pdeathsig=TERM'],
      ...['/usr/bin/env', '-i', `--chdir=${home}`, ...variables.map((pair) => pair.join('='))],
      ...(typeof command === 'string' ? ['/bin/sh', '-c', command] : command),
    ];
  }

  run(command: Command | string, options?: CommandOptions): Promise<Finished> {
    return run(this.command(command, options), { timeoutMs: FILL_TIMEOUT_MS });
  }

  /** Resolves to what it printed, and rejects unless it succeeds. */
  mustRun(command: Command | string, options?: CommandOptions): Promise<string> {
    return mustRun(this.command(command, options));
  }

  /** Starts a program that runs as long as the machine, and waits until it is up. */
  async startDaemon(
    command: Command,
    isUp: (log: string) => unknown,
    options?: CommandOptions,
  ): Promise<void> {
    const [program, ...args] = this.command(command, options);
    const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'pipe'] });
    let log = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => (log += text));
    await waitFor(`${command[0]} to start`, () => {
      if (child.exitCode !== null) throw new Error(`${command.join(' ')} exited:\n${log}`);
      return isUp(log);
    });
  }

  /** Shows one of the machine's own files or folders in place of another. */
  async cover(target: string, source: string): Promise<void> {
    await this.mustRun(['mount', '--bind', source, target]);
  }

  /** Shows a file or folder of the real machine's at `target`. */
  async mount(source: string, target: string, mode: 'ro' | 'rw' = 'ro'): Promise<void> {
    if (fs.statSync(source).isFile()) this.writeFile(target, '');
    else fs.mkdirSync(this.pathOutside(target), { recursive: true });
    await this.mustRun(['mount', '--bind', '-o', mode, `/.outside${fs.realpathSync(source)}`, target]);
  }
}

export async function waitFor(what: string, condition: () => unknown): Promise<void> {
  const deadline = Date.now() + WAIT_TIMEOUT_MS;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`Time ran out while waiting for ${what}.`);
    await sleep(25);
  }
}
