// Keeps the store in step with the disk, and obeys the native menu, the tray and notifications.
import type { WindowCommand } from '../../app/manager/bridge';
import { bridge } from './manager';
import { repair } from './operations';
import { loadPreferences } from './preferences';
import { rescan } from './scan';
import { openDialog, select, showSettings } from './store';
import { noteStep } from './tasks';

const refresh = () => void Promise.all([loadPreferences(), rescan()]);

async function obey(order: WindowCommand): Promise<void> {
  switch (order.command) {
    case 'rescan':
      return refresh();
    case 'settings':
      return showSettings();
    case 'add-folder':
    case 'import-pack':
      return openDialog({ type: order.command });
    case 'repair':
      await rescan();
      select(order.id);
      // A click on a notification is no consent to interrupt the bot: the window asks for that next.
      return repair(order.id, false);
  }
}

export function listen(): void {
  bridge.subscribe((event) => {
    if (event.type === 'changed') void rescan();
    else if (event.type === 'step') noteStep(event.id, event.step);
    else if (event.type === 'command') void obey(event);
  });
  window.addEventListener('focus', refresh);
  refresh();
}
