// The menus, as templates. Each role is labelled here, since Electron's own labels are English only.
import type { MenuItemConstructorOptions as Item } from 'electron';
import type { WindowCommand } from '../app/manager/bridge';
import type { ShellText } from './words';

type Role = Extract<Item['role'], keyof ShellText>;
type MenuCommand = Exclude<WindowCommand['command'], 'repair'>;

const separator: Item = { type: 'separator' };
const roles = (words: ShellText, ...names: Role[]): Item[] =>
  names.map((role) => ({ role, label: words[role] }));

export function applicationMenu(
  words: ShellText,
  platform: NodeJS.Platform,
  send: (command: WindowCommand) => void,
  /** Absent in a build that has no feed. */
  checkForUpdates?: () => void,
): Item[] {
  const about = [
    ...roles(words, 'about'),
    ...(checkForUpdates ? [{ id: 'updates', label: words.updates.check, click: checkForUpdates }] : []),
  ];
  const command = (id: MenuCommand, label: string, accelerator: string): Item => ({
    id,
    label,
    accelerator,
    click: () => send({ type: 'command', command: id }),
  });
  const settings = command('settings', words.settings, 'CmdOrCtrl+,');
  const opening = [
    command('add-folder', words.addFolder, 'CmdOrCtrl+O'),
    command('import-pack', words.importPack, 'CmdOrCtrl+Shift+O'),
    separator,
  ];
  const edit: Item = {
    label: words.edit,
    submenu: [...roles(words, 'undo', 'redo'), separator, ...contextMenu(words, true)],
  };
  const view: Item = {
    label: words.view,
    submenu: [
      command('rescan', words.rescan, 'CmdOrCtrl+R'),
      separator,
      ...roles(words, 'resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'),
    ],
  };

  if (platform !== 'darwin') {
    return [
      { label: words.file, submenu: [...opening, settings, separator, ...roles(words, 'close', 'quit')] },
      edit,
      view,
      { label: words.help, submenu: about },
    ];
  }
  const appItems = [
    ...about,
    separator,
    settings,
    separator,
    ...roles(words, 'services', 'hide', 'hideOthers', 'unhide'),
    separator,
    ...roles(words, 'quit'),
  ];
  return [
    { label: words.app, submenu: appItems },
    { label: words.file, submenu: [...opening, ...roles(words, 'close')] },
    edit,
    view,
    { label: words.window, role: 'window', submenu: roles(words, 'minimize', 'zoom') },
  ];
}

/** For a right click on a field or on selected text. */
export function contextMenu(words: ShellText, editable: boolean): Item[] {
  return editable ? roles(words, 'cut', 'copy', 'paste', 'selectAll') : roles(words, 'copy');
}
