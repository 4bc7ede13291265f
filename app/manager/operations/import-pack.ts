import { basename } from 'node:path';
import { isFolder } from '../../common/read';
import { verifyPack } from '../../engine/pack';
import { openFolder, openZip, readZip } from '../../engine/pack-files';
import type { Pack, RequestOf } from '../api';
import type { Context } from '../context';
import { readPacks, savePack } from '../stores/packs';
import { existingPath } from '../discovery/search';

async function open(context: Context, request: RequestOf<'importPack'>) {
  if (!('path' in request)) {
    return { origin: request.name, files: await openZip(Buffer.from(request.zipBase64, 'base64')) };
  }
  const origin = existingPath(context, request.path);
  return { origin, files: isFolder(origin) ? openFolder(origin) : await openZip(readZip(origin)) };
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
