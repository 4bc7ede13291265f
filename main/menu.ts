// The menus, as templates. Each role is labelled here, since Electron's own labels are English only.
import type { MenuItemConstructorOptions as Item } from 'electron';
import type { WindowCommand } from '../app/manager/bridge';
import { UPDATE_WORDS, WORDS, type Translate } from './words';

type Role = Extract<Item['role'], keyof typeof WORDS>;

const separator: Item = { type: 'separator' };
const roles = (t: Translate, ...names: Role[]): Item[] =>
  names.map((role) => ({ role, label: t(WORDS[role]) }));

export function applicationMenu(
  t: Translate,
  platform: NodeJS.Platform,
  send: (command: WindowCommand) => void,
  /** Absent in a build that has no feed. */
  checkForUpdates?: () => void,
): Item[] {
  const about = [
    ...roles(t, 'about'),
    ...(checkForUpdates ? [{ id: 'updates', label: t(UPDATE_WORDS.check), click: checkForUpdates }] : []),
  ];
  const command = (id: WindowCommand['command'], label: string, accelerator: string): Item => ({
    id,
    label,
    accelerator,
    click: () => send({ type: 'command', command: id }),
  });
  const settings = command('settings', t(WORDS.settings), 'CmdOrCtrl+,');
  const opening = [
    command('add-folder', t(WORDS.addFolder), 'CmdOrCtrl+O'),
    command('import-pack', t(WORDS.importPack), 'CmdOrCtrl+Shift+O'),
    separator,
  ];
  const edit: Item = {
    label: t(WORDS.edit),
    submenu: [...roles(t, 'undo', 'redo'), separator, ...contextMenu(t, true)],
  };
  const view: Item = {
    label: t(WORDS.view),
    submenu: [
      command('rescan', t(WORDS.rescan), 'CmdOrCtrl+R'),
      separator,
      ...roles(t, 'resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'),
    ],
  };

  if (platform !== 'darwin') {
    return [
      { label: t(WORDS.file), submenu: [...opening, settings, separator, ...roles(t, 'close', 'quit')] },
      edit,
      view,
      { label: t(WORDS.help), submenu: about },
    ];
  }
  const appItems = [
    ...about,
    separator,
    settings,
    separator,
    ...roles(t, 'services', 'hide', 'hideOthers', 'unhide'),
    separator,
    ...roles(t, 'quit'),
  ];
  return [
    { label: t(WORDS.app), submenu: appItems },
    { label: t(WORDS.file), submenu: [...opening, ...roles(t, 'close')] },
    edit,
    view,
    { label: t(WORDS.window), role: 'window', submenu: roles(t, 'minimize', 'zoom') },
  ];
}

/** For a right click on a field or on selected text. */
export function contextMenu(t: Translate, editable: boolean): Item[] {
  return editable ? roles(t, 'cut', 'copy', 'paste', 'selectAll') : roles(t, 'copy');
}
