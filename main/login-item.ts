// Starts the app at login. On macOS a launch agent does it, since a login item there cannot carry arguments.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { App } from 'electron';
import { agentFile, launchAgent } from '../app/schedule/launchd';

/** Also the `appId` of electron-builder.yml. Windows shows no notification unless the two agree. */
export const APP_ID = 'app.feishu-patch-manager';
/** Starts the app in the tray, with no window. */
export const HIDDEN_FLAG = '--hidden';

export interface LoginHost {
  platform: NodeJS.Platform;
  home: string;
  env: NodeJS.ProcessEnv;
  /** The program and arguments that start this app. */
  command: readonly [string, ...string[]];
  setLoginItemSettings: App['setLoginItemSettings'];
}

function desktopEntry(command: string[]): string {
  // The Desktop Entry Specification escapes twice: for the quoted argument, then for the line's value.
  const quote = (word: string) =>
    `"${word.replace(/["`$\\]/g, '\\$&')}"`
      .replaceAll('\\', '\\\\')
      .replaceAll('\n', '\\n')
      .replaceAll('%', '%%');
  return `[Desktop Entry]
Type=Application
Name=Feishu Patch Manager
Name[zh_CN]=飞书补丁管理器
Exec=${command.map(quote).join(' ')}
Terminal=false
`;
}

export async function setLoginItem(enabled: boolean, host: LoginHost): Promise<void> {
  const [program, ...args] = [...host.command, HIDDEN_FLAG];
  // Electron quotes the path and each argument.
  if (host.platform === 'win32')
    return host.setLoginItemSettings({ openAtLogin: enabled, path: program, args });
  const [path, render] =
    host.platform === 'darwin'
      ? [agentFile(host.home, APP_ID), (command: string[]) => launchAgent(APP_ID, command)]
      : [
          join(host.env.XDG_CONFIG_HOME || join(host.home, '.config'), 'autostart', `${APP_ID}.desktop`),
          desktopEntry,
        ];
  if (!enabled) return rm(path, { force: true });
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, render([program, ...args]));
}
