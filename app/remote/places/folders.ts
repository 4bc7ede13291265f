// One folder has two paths: in a container or a distro, and on the computer or server that we began at.
import { posix } from 'node:path';

export interface SharedFolder {
  /** On Windows, with backslashes. */
  outside: string;
  inside: string;
}

const isWindowsPath = (path: string) => /^([a-z]:|\\)\\/i.test(path);

/** Windows has two names for WSL's disks, and takes a drive's letter in either case. */
const comparable = (path: string) =>
  isWindowsPath(path)
    ? path
        .replaceAll('\\', '/')
        .replace(/^(\/\/wsl)(\.localhost|\$)/i, '//wsl$$')
        .replace(/^[a-z]:/, (drive) => drive.toUpperCase())
    : path;

/** What follows `folder` in `path`. Undefined if it is not within it. */
export function pathBelow(folder: string, path: string): string | undefined {
  const [top, whole] = [comparable(folder).replace(/\/$/, ''), comparable(path)];
  return whole === top || whole.startsWith(`${top}/`) ? whole.slice(top.length + 1) : undefined;
}

export const isSamePath = (a: string, b: string): boolean => pathBelow(a, b) === '';

function translate(folders: SharedFolder[], from: keyof SharedFolder, to: keyof SharedFolder, path: string) {
  // A mount within a mount hides that part of it.
  for (const folder of [...folders].sort((a, b) => b[from].length - a[from].length)) {
    const rest = pathBelow(folder[from], path);
    if (rest === undefined) continue;
    const top = folder[to];
    if (rest === '') return top;
    return isWindowsPath(top) ? [top, ...rest.split('/')].join('\\') : posix.join(top, rest);
  }
  return undefined;
}

export const toOutside = (folders: SharedFolder[], path: string) =>
  translate(folders, 'inside', 'outside', path);
export const toInside = (folders: SharedFolder[], path: string) =>
  translate(folders, 'outside', 'inside', path);

/** Docker Desktop names a folder of this computer as its own virtual machine sees it. */
export function mountedFolder(source: string, os: NodeJS.Platform): string {
  const [, base, path] = /^\/(host_mnt|run\/desktop\/mnt\/host)(\/.*)$/.exec(source) ?? [];
  if (path === undefined) return source;
  const [, drive, rest = ''] = /^\/([a-z])(\/.*)$/i.exec(path) ?? [];
  if (os === 'win32') return drive ? `${drive.toUpperCase()}:${rest.replaceAll('/', '\\')}` : source;
  // From within WSL, Windows' drives are under /mnt.
  return drive || base !== 'host_mnt' ? `/mnt${path}` : path;
}
