// --ssh: the same command, carried out by the manager on a server.
import type { Manager } from '../manager/api';
import type { Scope } from '../manager/context';
import type { directManager } from '../remote/direct';
import { setSshArgs } from './outcome';
import { checkSshOptions, signInOptions, sshArgs, type SshOptions } from './ssh-options';

let connect: typeof directManager | undefined;
const connections: { close(): void }[] = [];

/** Runs before every command. It loads the SSH code only for --ssh, to keep start-up fast. */
export async function prepareSsh(options: SshOptions, command: string): Promise<void> {
  checkSshOptions(options, command);
  if (options.ssh) connect = (await import('../remote/direct')).directManager;
}

/** Undefined without --ssh. */
export function managerOverSsh(
  root: string,
  scope: Scope,
  options: SshOptions,
  isInteractive: boolean,
): Manager | undefined {
  const signIn = signInOptions(options, isInteractive);
  if (!signIn || !connect) return undefined;
  setSshArgs(sshArgs(options));
  const manager = connect({ root, scope, signIn });
  connections.push(manager);
  return manager;
}

export const closeConnections = (): void => connections.forEach((manager) => manager.close());
