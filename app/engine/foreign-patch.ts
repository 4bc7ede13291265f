// Tells someone else's card patch from a new build, also where nobody has listed its hash.
import { basename, dirname, join } from 'node:path';
import { MAX_BUNDLE_BYTES } from '../common/limits';
import { listFolder, orElse, readBounded } from '../common/read';
import type { Catalog } from './catalog';
import { sha256 } from './hash';

/** An element of a card of tool calls, and the shell installer's name for that card. No tested build has either. */
const CARD_CODE = /collapsible_panel|tool[-_ ]?aggregation/i;

export const isListedPatch = ({ history }: Catalog, hash: string): boolean =>
  history.releases.some(({ patchedSha256 }) => patchedSha256.includes(hash));

/** Not meaningful for a published release, since OpenClaw may add such a card itself one day. */
export const hasCardCode = (bytes: Buffer): boolean => CARD_CODE.test(bytes.toString('latin1'));

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}

/** The original with this hash, from the backups of the shell installer's predecessor. Any folder above may be the home. */
export function readLegacyBackup(bundlePath: string, hash: string, catalog: Catalog): Buffer | undefined {
  const { backupPrefix, backupFile } = catalog.history.forerunner;
  return foldersAbove(bundlePath)
    .map((home) => join(home, dirname(backupPrefix)))
    .flatMap((folder) =>
      listFolder(folder)
        .filter((name) => name.startsWith(basename(backupPrefix)))
        .flatMap((name) => orElse(() => [readBounded(join(folder, name, backupFile), MAX_BUNDLE_BYTES)], [])),
    )
    .find((bytes) => sha256(bytes) === hash);
}
