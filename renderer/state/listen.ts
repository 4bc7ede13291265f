// Keeps the store in step with the manager, and obeys the native menu, the tray and notifications.
import type { WindowCommand } from '../../app/manager/bridge';
import { bridge } from './manager';
import { repair } from './operations';
import { loadPreferences } from './preferences';
import { noteOperation, rescan } from './scan';
import { findBot, installOf, openDialog, select, showSettings, useStore } from './store';

const refresh = () => void Promise.all([loadPreferences(), rescan()]);

async function offerRepair(id: string): Promise<void> {
  await rescan();
  const state = useStore.getState();
  const bot = findBot(state, id);
  const install = installOf(state, bot);
  if (bot) select(bot.id);
  // A click on a notification is no consent to interrupt the bot: the window asks for that next.
  if (install?.situation.action === 'repair') await repair(install, false);
}

function obey(command: WindowCommand): void {
  switch (command.command) {
    case 'rescan':
      return refresh();
    case 'settings':
      return showSettings();
    case 'add-folder':
    case 'import-pack':
      return openDialog({ type: command.command });
    case 'repair':
      return void offerRepair(command.id);
  }
}

export function listen(): void {
  bridge.subscribe((event) => {
    if (event.type === 'changed') void (event.bots ? rescan(event.bots) : refresh());
    else if (event.type === 'operation') noteOperation(event.operation);
    else if (event.type === 'command') obey(event);
  });
  window.addEventListener('focus', refresh);
  void rescan();
}
