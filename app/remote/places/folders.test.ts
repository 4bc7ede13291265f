import { expect, it } from 'vitest';
import { isSamePath, mountedFolder, toInside, toOutside } from './folders';

it.each([
  ['/host_mnt/c/Users/li/.openclaw', 'win32', 'C:\\Users\\li\\.openclaw'],
  ['/run/desktop/mnt/host/d/bots/.openclaw', 'win32', 'D:\\bots\\.openclaw'],
  ['C:\\Users\\li\\.openclaw', 'win32', 'C:\\Users\\li\\.openclaw'],
  ['/host_mnt/Users/li/.openclaw', 'darwin', '/Users/li/.openclaw'],
  ['/run/desktop/mnt/host/c/bots/.openclaw', 'linux', '/mnt/c/bots/.openclaw'],
  ['/srv/.openclaw', 'linux', '/srv/.openclaw'],
])('takes the mount %s on %s for %s', (source, os, folder) => {
  expect(mountedFolder(source, os)).toBe(folder);
});

it('translates a path by the innermost mount that holds it', () => {
  const folders = [
    { outside: '/srv/bot', inside: '/home/node/.openclaw' },
    { outside: 'D:\\work', inside: '/home/node/.openclaw/workspace' },
  ];
  expect(toOutside(folders, '/home/node/.openclaw/a/b')).toBe('/srv/bot/a/b');
  expect(toOutside(folders, '/home/node/.openclaw/workspace/a/b')).toBe('D:\\work\\a\\b');
  expect(toOutside(folders, '/home/node/.openclaw-dev')).toBeUndefined();
  expect(toInside(folders, 'd:\\work\\a')).toBe('/home/node/.openclaw/workspace/a');
});

it('knows both of Windows’ names for a distro’s disk', () => {
  expect(isSamePath('\\\\wsl.localhost\\Ubuntu\\home', '\\\\wsl$\\Ubuntu\\home')).toBe(true);
  expect(isSamePath('\\\\wsl.localhost\\Debian\\home', '\\\\wsl$\\Ubuntu\\home')).toBe(false);
});
