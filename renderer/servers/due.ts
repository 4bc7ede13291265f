// The bots that "Install on all" is for, and what it asks for each.
import type { Bot, Install, InstallRequest } from '../../app/manager/api';
import { chosenSettings } from '../state/card-settings';
import { canRestart, chosenPatch, isRunning, OUR_PATCH } from '../state/operations';
import { installOf, type State } from '../state/store';

export const awaitsTheCard = ({ situation, practice, operation }: Bot): boolean =>
  !practice && !isRunning(operation) && ['off', 'unchecked', 'outdated', 'lost'].includes(situation.kind);

/** Each bot gets what its preview showed, except that one whose patch an update removed gets that back. */
export function dueIn(state: State): { bot: Bot; install: Install; request: InstallRequest }[] {
  return (state.scan?.bots ?? []).filter(awaitsTheCard).flatMap((bot) => {
    const install = installOf(state, bot);
    if (!install) return [];
    const packId = chosenPatch(state, install);
    const settings = packId === OUR_PATCH && bot.stateDir !== null ? chosenSettings(state, bot) : {};
    const request = { id: install.id, seen: install.sha256, restart: canRestart(install), packId, settings };
    return { bot, install, request };
  });
}
