// What the user has on their own computer: an SSH config, an agent and PuTTY's keys.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { run } from '../../app/openclaw/run';
import { findOnPath } from '../../scripts/programs';
import { mustRun } from '../rig/cache';
import { writeFile, type Home } from '../support/home';
import { lacks } from '../support/needs';
import type { Sshd } from './sshd';

export const writeSshConfig = (home: Home, ...lines: string[]): string =>
  writeFile(join(home.path, '.ssh', 'config'), `${lines.join('\n')}\n`);

export const hostEntry = (name: string, { host, port, user }: Sshd, ...more: string[]): string =>
  [`Host ${name}`, `HostName ${host}`, `Port ${port}`, `User ${user}`, ...more].join('\n  ');

/** A real ssh-agent that holds these keys, in this order. Returns the function that ends it. */
export async function startAgent(socket: string, keyFiles: string[]): Promise<() => void> {
  const agent = spawn('ssh-agent', ['-D', '-a', socket], { stdio: ['ignore', 'pipe', 'ignore'] });
  // It prints its variables once it listens.
  await once(agent.stdout, 'data');
  const env = { PATH: process.env.PATH, SSH_AUTH_SOCK: socket };
  const added = await run(['ssh-add', ...keyFiles], { env, timeoutMs: 60_000 });
  if (added.exitCode === 0) return () => void agent.kill();
  agent.kill();
  throw new Error(added.stderr);
}

export const lacksPutty = (): boolean => lacks(findOnPath('puttygen') !== undefined, 'putty-tools');

/** `format` is for puttygen's `--ppk-param`. The public half is written beside it. */
export async function makePuttyKey(
  path: string,
  type: string,
  format: string,
  passphrase: string,
): Promise<string> {
  const secret = ['--new-passphrase', writeFile(`${path}.txt`, passphrase)];
  await mustRun(['puttygen', '-q', '-t', type, '--ppk-param', format, ...secret, '-o', path]);
  writeFile(`${path}.pub`, await mustRun(['puttygen', '-L', path]));
  return path;
}
