// The modes, owners and links for which OpenClaw refuses to load a plugin.
import { join } from 'node:path';
import { statOf } from '../common/read';
import type { Copy } from './copies';
import type { Host } from './host';

/** What a file or a folder should be given. */
export interface Access {
  path: string;
  mode: number;
  uid: number;
}

export const WORLD_WRITABLE = 0o002;

const entryOf = (root: string) => join(root, 'dist', 'index.js');

export const checkedPaths = (root: string): string[] => [root, entryOf(root)];

/** The paths whose mode or owner OpenClaw refuses. It checks neither on Windows, nor in its own package. */
export function refusedAccess(
  host: Host,
  { root, kind }: Copy,
  os: NodeJS.Platform,
): { wrong: Access; right: Access }[] {
  if (os === 'win32' || kind === 'bundled') return [];
  // The gateway runs as whoever owns its state.
  const runsAs = statOf(host.path)?.uid;
  return checkedPaths(root).flatMap((path) => {
    const stats = statOf(path);
    if (!stats) return [];
    const wrong = { path, mode: stats.mode & 0o7777, uid: stats.uid };
    const uid = runsAs === undefined || stats.uid === 0 ? stats.uid : runsAs;
    const right = { path, mode: wrong.mode & ~WORLD_WRITABLE, uid };
    return right.mode === wrong.mode && right.uid === wrong.uid ? [] : { wrong, right };
  });
}

/** OpenClaw refuses hard-linked files, as a package manager's shared store makes them. Nix's store is exempt. */
export const isHardLinked = ({ root, kind }: Copy): boolean =>
  kind !== 'bundled' &&
  !root.startsWith('/nix/store/') &&
  [entryOf(root), join(root, 'openclaw.plugin.json')].some((path) => (statOf(path)?.nlink ?? 1) > 1);
