// Imported packs: a folder each, holding pack.json and the diffs under their hashes.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { listFolder } from '../../common/read';
import type { PackPatch } from '../../engine/catalog';
import { saveFile } from '../../engine/durable';
import type { VerifiedPack } from '../../engine/pack';
import type { Pack } from '../api';
import { APP_FOLDERS } from './app-data';
import { PACK, type StoredPack } from './formats';
import { readStore, updateStore } from './store';

const folderOf = (appData: string, id: string) => join(appData, APP_FOLDERS.packs, id);
const diffFile = (appData: string, id: string, hash: string) => join(folderOf(appData, id), `${hash}.patch`);

export const readPacks = (appData: string): (StoredPack & { id: string })[] =>
  listFolder(join(appData, APP_FOLDERS.packs))
    .map((id) => ({ id, ...readStore(folderOf(appData, id), PACK) }))
    .filter((pack) => pack.entries.length > 0);

export const listPacks = (appData: string): Pack[] =>
  readPacks(appData).map(({ entries, ...pack }) => ({
    ...pack,
    versions: entries.map(({ version }) => version),
  }));

export const erasePack = (appData: string, id: string): Promise<void> =>
  fs.rm(folderOf(appData, id), { recursive: true, force: true });

export const readPackPatches = (appData: string): PackPatch[] =>
  readPacks(appData).flatMap(({ id, name, entries }) =>
    entries.map((entry) => ({
      ...entry,
      packId: id,
      packName: name,
      file: diffFile(appData, id, entry.patchSha256),
    })),
  );

/** pack.json goes last, so a pack is either whole or not listed. */
export async function savePack(
  appData: string,
  { id, entries, diffs }: VerifiedPack,
  about: Omit<StoredPack, 'entries'>,
): Promise<void> {
  for (const [hash, diff] of diffs) await saveFile(diffFile(appData, id, hash), diff);
  await updateStore(folderOf(appData, id), PACK, () => ({ ...about, entries }));
}
