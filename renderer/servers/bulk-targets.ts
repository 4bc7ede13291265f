// The bots that "Install on all" is for, and the request for each.
import type { Bot, Install, InstallRequest } from '../../app/manager/api';
import { canRestart, chosenPatch, isRunning, settingsToInstall } from '../state/operations';
import { installOf, type State } from '../state/store';

export interface BulkTarget {
  bot: Bot;
  install: Install;
  request: InstallRequest;
}

export const needsInstall = ({ situation, practice, operation }: Bot): boolean =>
  !practice && !isRunning(operation) && ['off', 'unchecked', 'outdated', 'lost'].includes(situation.kind);

/** Each bot gets the patch and the settings that its preview shows. */
export function bulkTargetsOf(state: State): BulkTarget[] {
  return (state.scan?.bots ?? []).filter(needsInstall).flatMap((bot) => {
    const install = installOf(state, bot);
    if (!install) return [];
    const request = {
      id: install.id,
      seen: install.sha256,
      restart: canRestart(install),
      patchId: chosenPatch(state, install),
      settings: settingsToInstall(state, install),
    };
    return { bot, install, request };
  });
}
