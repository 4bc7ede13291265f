// A Linux server for one test: its own accounts, homes, sshd and, if asked, container engine. It ends with the test's
// process at the latest, and leaves nothing behind.
//
//   const linux = await startLinux({ hasDocker: true });
//   const bot = await addAccountBot(linux, await linux.addAccount('claw', { systemd: true }));
//   await linux.cli('install', '--all');
//   await linux.close();
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Finished } from '../../app/openclaw/run';
import { CACHE_DIR } from '../../patches/tools/builds';
import { findOnPath } from '../../scripts/programs';
import { lacksSshd } from '../remote/sshd';
import { ROOT } from '../support/home';
import { lacks } from '../support/needs';
import { lacksSystemd } from '../support/systemd';
import { serve, type Served } from '../window/serve';
import { addAccount, type Account, type AccountOptions } from './account';
import { startEngine } from './engine';
import { Machine, type CommandOptions } from './machine';
import { installNode } from './node';
import { MACHINE_CLI, mountPackage } from './package';
import { setPassword, startSshd, type SignIn } from './sign-in';

export { MACHINE_CLI };

export interface LinuxOptions {
  /** Without, there is none in any usual place, as on a NAS. Accounts and containers still have theirs. */
  hasNode?: boolean;
  /** Without, the `docker` client is there but has no engine. */
  hasDocker?: boolean;
}

export interface Linux
  extends
    SignIn,
    Pick<Machine, 'run' | 'mustRun' | 'command' | 'pathOutside' | 'readFile' | 'writeFile' | 'close'> {
  machine: Machine;
  /** Runs the built command there, as root. */
  cli(...args: string[]): Promise<Finished>;
  /** The same as another account, or with more variables. */
  as(options: CommandOptions): Pick<Linux, 'cli'>;
  /** Serves the window from there. */
  serve(options?: CommandOptions): Promise<Served>;
  /** Resolves to what it printed, trimmed, and rejects unless it succeeds. */
  docker(...args: string[]): Promise<string>;
  addAccount(name: string, options?: AccountOptions): Promise<Account>;
  /** Puts a shell script before the machine's own programs on every PATH. */
  addProgram(name: string, script: string): void;
  /** Runs each job in an account's crontab once, as cron would. */
  runCron(user?: string): Promise<Finished[]>;
}

export function lacksLinux(): boolean {
  if (lacksSystemd() || lacksSshd()) return true;
  const hasPrograms = ['podman', 'crun', 'crontab', 'nsenter'].every((name) =>
    existsSync(`/usr/bin/${name}`),
  );
  const canRun =
    hasPrograms &&
    findOnPath('docker') !== undefined &&
    readFileSync('/proc/filesystems', 'utf8').includes('overlay') &&
    spawnSync('unshare', ['--pid', '--fork', 'true']).status === 0;
  return lacks(canRun, "podman, crun, cron, Docker's client, overlay mounts and PID namespaces");
}

async function runCron(machine: Machine, user: string): Promise<Finished[]> {
  const { stdout } = await machine.run(['crontab', '-l'], { user });
  const env = { PATH: '/usr/bin:/bin', SHELL: '/bin/sh', USER: undefined, LC_ALL: undefined };
  const finished: Finished[] = [];
  for (const [, job = ''] of stdout.matchAll(/^(?:@\w+|[\d*]\S*(?:[ \t]+\S+){4})[ \t]+(.*)/gm)) {
    // To cron, a bare % ends the command.
    const [command = ''] = job.split(/(?<!\\)%/);
    finished.push(await machine.run(command.replaceAll('\\%', '%'), { user, env }));
  }
  return finished;
}

async function setUp(machine: Machine, client: string, options: LinuxOptions): Promise<Linux> {
  const { hasNode = true, hasDocker = false } = options;
  await machine.mount(client, '/usr/bin/docker');
  await mountPackage(machine);
  // With no Node for root, the test still needs one to run the command with. No search finds it there.
  const node = await installNode(machine, hasNode ? '/usr/local' : '/opt/test-runtime');
  const signIn = await startSshd(machine);
  if (hasDocker) await startEngine(machine);
  const as: Linux['as'] = (who) => ({ cli: (...args) => machine.run([node, MACHINE_CLI, ...args], who) });
  return {
    ...signIn,
    ...as({}),
    machine,
    as,
    run: machine.run.bind(machine),
    mustRun: machine.mustRun.bind(machine),
    command: machine.command.bind(machine),
    pathOutside: machine.pathOutside.bind(machine),
    readFile: machine.readFile.bind(machine),
    writeFile: machine.writeFile.bind(machine),
    close: machine.close,
    // `serve` names the real machine's Node first.
    serve: (who) =>
      serve({}, [...machine.command(['sh', '-c', 'shift; exec "$0" "$@"', node], who)], MACHINE_CLI),
    docker: async (...args) => (await machine.mustRun(['docker', ...args])).trim(),
    async addAccount(name, accountOptions = {}) {
      const account = await addAccount(machine, name, accountOptions);
      await setPassword(machine, name, signIn.password);
      return account;
    },
    addProgram: (name, script) =>
      void machine.writeFile(`/usr/local/bin/${name}`, `#!/bin/sh\n${script}\n`, 0o755),
    runCron: (user = 'root') => runCron(machine, user),
  };
}

/** Skip the test if `lacksLinux()`. */
export async function startLinux(options: LinuxOptions = {}): Promise<Linux> {
  const client = realpathSync(findOnPath('docker') ?? 'docker');
  mkdirSync(CACHE_DIR, { recursive: true });
  const machine = await Machine.boot([ROOT, CACHE_DIR, dirname(client), join(process.execPath, '..', '..')]);
  try {
    return await setUp(machine, client, options);
  } catch (error) {
    await machine.close();
    throw error;
  }
}
