// Which manager a command gets. The code for other places is loaded only if there may be any, to keep start-up fast.
import { createManager, currentActor } from '../manager';
import type { Manager } from '../manager/api';
import type { commandManager } from '../remote/command';
import { mayHavePlaces } from '../remote/places/may-have-places';
import { isScheduledRun } from '../schedule/launcher';
import { t } from './language';
import { setSshArgs, usageError } from './outcome';
import { checkSshOptions, signInOptions, sshArgs, type SshOptions } from './ssh-options';

export interface ReachOptions extends SshOptions {
  target?: string;
  stateDir?: string;
  in?: string;
}

let createWithPlaces: typeof commandManager | undefined;
const connections: { close(): void }[] = [];

/** Runs before every command. */
export async function prepareManager(options: ReachOptions, command: string): Promise<void> {
  checkSshOptions(options, command);
  if (options.in !== undefined && command === 'ui')
    throw usageError(
      t('ui takes no --in: the window lists every place.', 'ui 不接受 --in：窗口会列出所有位置。'),
    );
  // A job for a state dir belongs to the manager that scheduled it.
  const searchesPlaces = command !== 'serve' && !isScheduledRun() && mayHavePlaces();
  if (options.ssh || options.in !== undefined || searchesPlaces)
    createWithPlaces = (await import('../remote/command')).commandManager;
}

export function managerFor(root: string, options: ReachOptions, isInteractive: boolean): Manager {
  const scope = { target: options.target, stateDir: options.stateDir };
  const actor = currentActor(isScheduledRun() ? 'schedule' : 'command');
  if (!createWithPlaces) return createManager({ root, ...scope, actor });
  setSshArgs(sshArgs(options));
  const signIn = signInOptions(options, isInteractive);
  const manager = createWithPlaces({ root, scope, actor, signIn, place: options.in });
  connections.push(manager);
  return manager;
}

export const closeConnections = (): void => connections.forEach((manager) => manager.close());
