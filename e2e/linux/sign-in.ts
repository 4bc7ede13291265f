// A machine's sshd. One key and one password let in root and every account.
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeKey } from '../remote/sshd';
import { mustRun } from '../rig/cache';
import { sparePort } from '../rig/serve';
import { PATH, type Machine } from './machine';

export interface SignIn {
  host: string;
  port: number;
  user: string;
  /** On the real machine. */
  keyFile: string;
  password: string;
  /** The fingerprint, as ssh-keygen gives it. */
  hostKey: string;
}

export async function setPassword(machine: Machine, user: string, password: string): Promise<void> {
  const hash = (await mustRun(['openssl', 'passwd', '-6', password])).trim();
  await machine.mustRun(['usermod', '--password', hash, user]);
}

export async function startSshd(machine: Machine): Promise<SignIn> {
  const [host, port] = ['127.0.0.1', await sparePort()];
  const password = `密码 '${randomBytes(9).toString('hex')}`;
  const keyFile = await makeKey(join(machine.folder, 'key'));
  const hostKeyFile = await makeKey(machine.pathOutside('/etc/ssh/host-key'));
  const [, hostKey = ''] = (await mustRun(['ssh-keygen', '-lf', hostKeyFile])).split(' ');
  await setPassword(machine, 'root', password);
  const settings = {
    ListenAddress: `${host}:${port}`,
    HostKey: '/etc/ssh/host-key',
    AuthorizedKeysFile: machine.writeFile('/etc/ssh/authorized_keys', readFileSync(`${keyFile}.pub`)),
    PermitRootLogin: 'yes',
    DisableForwarding: 'yes',
    MaxStartups: '100',
    SetEnv: `PATH=${PATH}`,
  };
  const lines = Object.entries(settings).map((setting) => `${setting.join(' ')}\n`);
  machine.writeFile('/etc/ssh/sshd_config', lines.join(''));
  await machine.startDaemon(['/usr/sbin/sshd', '-D', '-e'], (log) => log.includes('Server listening'));
  return { host, port, user: 'root', keyFile, password, hostKey };
}
