// Updates the store from the manager's events, and runs the native menu's commands.
import type { WindowCommand } from '../../app/manager/bridge';
import { bridge } from './manager';
import { loadPreferences } from './preferences';
import { noteOperation, rescan } from './scan';
import { openDialog, showSettings } from './store';

const refresh = () => void Promise.all([loadPreferences(), rescan()]);

function runCommand(command: WindowCommand): void {
  switch (command.command) {
    case 'rescan':
      return refresh();
    case 'settings':
      return showSettings();
    case 'add-folder':
    case 'import-pack':
      return openDialog({ type: command.command });
  }
}

export function listen(): void {
  bridge.subscribe((event) => {
    if (event.type === 'changed') void (event.bots ? rescan(event.bots) : refresh());
    else if (event.type === 'operation') noteOperation(event.operation);
    else if (event.type === 'command') runCommand(event);
  });
  window.addEventListener('focus', refresh);
  void rescan();
}
