// Imported packs: a folder each, holding pack.json and the diffs under their hashes. A deleted one leaves deleted.json.
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { listFolder } from '../../common/read';
import type { DeletedPackPatch, PackPatch } from '../../engine/catalog';
import { saveFile } from '../../engine/durable';
import type { VerifiedPack } from '../../engine/pack';
import { fingerprintOf } from '../../engine/pack-fingerprint';
import type { Pack } from '../api';
import { APP_FOLDERS } from './app-data';
import { DELETED_PACK, PACK, type StoredPack } from './formats';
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
  await fs.rm(join(folderOf(appData, id), DELETED_PACK.file), { force: true });
}

export const readDeletedPackPatches = (appData: string): DeletedPackPatch[] =>
  listFolder(join(appData, APP_FOLDERS.packs)).flatMap((packId) => {
    const { name, entries } = readStore(folderOf(appData, packId), DELETED_PACK);
    return entries.map((entry) => ({ ...entry, packId, packName: name }));
  });

/** Deletes the pack's code and keeps its hashes, because a backup can still bring that code back into a bundle. */
export async function erasePack(appData: string, id: string): Promise<void> {
  const folder = folderOf(appData, id);
  const { name } = readStore(folder, PACK);
  const patches = readPackPatches(appData).filter(({ packId }) => packId === id);
  const entries = await Promise.all(
    patches.map(async (patch) => {
      const { version, pristineSha256, patchedSha256 } = patch;
      return { version, pristineSha256, patchedSha256, fingerprint: await fingerprintOf(patch) };
    }),
  );
  await updateStore(folder, DELETED_PACK, () => ({ name, entries }));
  for (const path of [join(folder, PACK.file), ...patches.map(({ file }) => file)])
    await fs.rm(path, { force: true });
}
