import { basename } from 'node:path';
import { errorMessage, isFolder, readBounded } from '../../common/read';
import { verifyPack } from '../../engine/pack';
import { MAX_ZIP_BYTES } from '../../common/limits';
import { badPack, openFolder, openZip } from '../../engine/pack-files';
import type { Pack, RequestOf } from '../api';
import type { Context } from '../context';
import { readPacks, savePack } from '../stores/packs';
import { existingPath } from '../discovery/search';

async function open(context: Context, request: RequestOf<'importPack'>) {
  if (!('path' in request)) {
    return { origin: request.name, files: await openZip(Buffer.from(request.zipBase64, 'base64')) };
  }
  const origin = existingPath(context, request.path);
  if (isFolder(origin)) return { origin, files: openFolder(origin) };
  let bytes: Buffer;
  try {
    bytes = readBounded(origin, MAX_ZIP_BYTES);
  } catch (error) {
    throw badPack(errorMessage(error));
  }
  return { origin, files: await openZip(bytes) };
}

export async function importPack(context: Context, request: RequestOf<'importPack'>): Promise<Pack> {
  const { origin, files } = await open(context, request);
  const pack = await verifyPack(files);
  const known = readPacks(context.appData).find(({ id }) => id === pack.id);
  const about = known ?? { name: basename(origin).replace(/\.zip$/i, ''), origin, importedAt: Date.now() };
  const { name, importedAt } = about;
  // Saved even if known, which mends a stored diff that was damaged.
  if (request.consent) await savePack(context.appData, pack, { name, origin: about.origin, importedAt });
  const versions = pack.entries.map((entry) => entry.version);
  return { id: pack.id, name, origin, versions, importedAt: request.consent || known ? importedAt : null };
}
