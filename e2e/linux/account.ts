// An account of a machine, with a Node in its home and a real `systemd --user` if it is to have them.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Command } from '../../app/openclaw/run';
import { mustRun } from '../rig/cache';
import { unitPath, type Systemd } from '../support/systemd';
import type { Identity, Machine } from './machine';
import { installNode } from './node';

/** Above those of the real machine's accounts: a test that ends one of those kills every process with its uid. */
const UIDS = ['UID_MIN=61001', 'UID_MAX=61100', 'GID_MIN=61001', 'GID_MAX=61100'].map(
  (key) => `--key=${key}`,
);

export interface AccountOptions {
  /** Starts its user manager, as for an account that lingers. */
  systemd?: boolean;
  /** By default one of `UIDS`, so that 1000, the user in containers, is nobody's. */
  uid?: number;
  /** The real machine's Node to put in `~/.nvm`. By default the test's own; false for none. */
  node?: string | false;
}

export interface Account extends Identity {
  /** Its own, or else the machine's. */
  node: string;
  /** Every call fails unless it was added with `systemd`. */
  systemd: Systemd;
  /** Writes a file as the account, and so the folders that it needs. */
  writeFile(path: string, content: string): Promise<void>;
}

const runtimeDirOf = ({ uid }: Identity) => `/run/user/${uid}`;

const writeAs = async (machine: Machine, { name }: Identity, path: string, content: string) =>
  void (await machine.mustRun(
    ['sh', '-c', 'mkdir -p "${1%/*}" && printf %s "$2" >"$1"', 'sh', path, content],
    {
      user: name,
    },
  ));

function userManager(machine: Machine, account: Identity): Systemd {
  const env = { XDG_RUNTIME_DIR: runtimeDirOf(account) };
  const systemctl = (...args: string[]) =>
    machine.command(['systemctl', '--user', ...args], { user: account.name, env });
  const systemd: Systemd = {
    env,
    systemctl: async (...args) => void (await mustRun(systemctl(...args))),
    property(unit, name) {
      const [program, ...args] = systemctl('show', '--value', `--property=${name}`, unit);
      return execFileSync(program, args, { encoding: 'utf8' }).trim();
    },
    async addDropIn(unit, text) {
      await writeAs(machine, account, unitPath(account.home, `${unit}.d`, 'test.conf'), text);
      await systemd.systemctl('daemon-reload');
    },
    close: () => systemd.systemctl('exit'),
  };
  return systemd;
}

/** Does what logind and the system manager would. */
async function startUserManager(machine: Machine, account: Identity): Promise<void> {
  const { name, uid, gid } = account;
  const [runtimeDir, group] = [runtimeDirOf(account), `${machine.group}/user@${uid}.service`];
  await machine.mustRun(`install -d -m 700 -o ${uid} -g ${gid} ${runtimeDir} &&
    mkdir ${group} && chown -R ${uid}:${gid} ${group}`);
  machine.writeFile(`/var/lib/systemd/linger/${name}`, '');
  const as = { user: name, env: { XDG_RUNTIME_DIR: runtimeDir } };
  const command: Command = ['sh', '-c', `echo $$ >${group}/cgroup.procs && exec /lib/systemd/systemd --user`];
  const isUp = async () =>
    (await machine.run(['systemctl', '--user', 'is-active', 'default.target'], as)).exitCode === 0;
  await machine.startDaemon(command, isUp, as);
}

/** `root` is there already, and only gets what the options give. */
export async function addAccount(machine: Machine, name: string, options: AccountOptions): Promise<Account> {
  const { systemd, uid, node = process.execPath } = options;
  const number = uid === undefined ? UIDS : [`--uid=${uid}`];
  if (name !== 'root')
    await machine.mustRun(['useradd', '-mU', '--key=HOME_MODE=0750', '--shell=/bin/bash', ...number, name]);
  const identity = machine.identityOf(name);
  let ownNode: string | undefined;
  if (node) {
    const version = (await mustRun([node, '--version'])).trim();
    const prefix = join(identity.home, '.nvm', 'versions', 'node', version);
    await machine.mustRun(['mkdir', '-p', join(prefix, 'bin')], { user: name });
    ownNode = await installNode(machine, prefix, node);
  }
  if (systemd) await startUserManager(machine, identity);
  return {
    ...identity,
    node: ownNode ?? '/usr/local/bin/node',
    systemd: userManager(machine, identity),
    writeFile: (path, content) => writeAs(machine, identity, path, content),
  };
}
