// Updates the store from the manager's events, and runs the native menu's commands.
import type { WindowCommand } from '../../app/manager/bridge';
import { bridge } from './manager';
import { loadPreferences } from './preferences';
import { applyOperationUpdate, endOpening, rescan } from './scan';
import { openDialog, showSettings } from './store';

function refresh(): void {
  void loadPreferences();
  void rescan();
}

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
    if (event.type === 'changed' && event.bots) void rescan(event.bots);
    else if (event.type === 'changed') refresh();
    else if (event.type === 'operation') applyOperationUpdate(event.operation);
    else if (event.type === 'command') runCommand(event);
  });
  window.addEventListener('focus', refresh);
  for (const type of ['pointerdown', 'keydown', 'wheel', 'drop'])
    window.addEventListener(type, endOpening, { once: true, capture: true });
  void rescan();
}
