// Works out, in memory, the bytes that a bundle should have. Each plan is null where there is nothing to do.
import { OUR_PATCH } from '../common/patch-id';
import { orElse } from '../common/read';
import { findBackupOf, kindOf, listBackups } from './backups';
import { appendBlock, readBlock, splitAtMarker } from './block';
import {
  loadPayload,
  packsFor,
  readPatch,
  supportFor,
  versionsOf,
  type Catalog,
  type PackPatch,
} from './catalog';
import type { Bundle } from './classify';
import { readLegacyBackup } from './foreign-patch';
import { sha256 } from './hash';
import { badPack, Refusal } from './refusal';
import { isWholeModule } from './syntax';

const applyPackPatch = async (source: Buffer, pack: PackPatch, direction: 'forward' | 'reverse') => {
  const { applyDiff } = await import('./unified-diff');
  const diff = orElse(() => readPatch(pack.file, pack.patchSha256), null);
  return diff && applyDiff(source, diff, direction);
};

/** The bytes under the bundle's patch: from the bundle itself, from a backup, or by undoing a pack's diff. */
export async function recoverBase(bundle: Bundle, catalog: Catalog): Promise<Buffer | null> {
  if (!bundle.patch) return bundle.bytes;
  const found =
    readBlock(bundle.bytes)?.pristine ??
    findBackupOf(bundle.path, bundle.baseSha256, catalog)?.bytes ??
    readLegacyBackup(bundle.path, bundle.baseSha256, catalog);
  if (found) return found;
  const pack = catalog.packs.find((entry) => entry.patchedSha256 === bundle.sha256);
  const reversed = pack && (await applyPackPatch(bundle.bytes, pack, 'reverse'));
  return reversed && sha256(reversed) === bundle.baseSha256 ? reversed : null;
}

export async function requireBase(bundle: Bundle, catalog: Catalog): Promise<Buffer> {
  const base = await recoverBase(bundle, catalog);
  if (!base) throw new Refusal({ code: 'no-original' });
  return base;
}

/** What we wrote, for a bundle whose patch someone has edited since. Null if either half is lost. */
export function recoverUnedited({ path, bytes }: Bundle, catalog: Catalog): Buffer | null {
  const block = splitAtMarker(bytes);
  if (!block) return null;
  const backedUp = listBackups(path, catalog).map(
    (backup) => readBlock(backup.bytes)?.pristine ?? backup.bytes,
  );
  const pristine = [block.pristine, ...backedUp].find((half) => sha256(half) === block.pristineSha256);
  const payload = [block.payload, loadPayload(catalog).bytes].find(
    (half) => sha256(half) === block.payloadSha256,
  );
  return pristine && payload ? appendBlock(pristine, { revision: block.revision, bytes: payload }) : null;
}

async function patchWithPack(base: Buffer, pack: PackPatch): Promise<Buffer> {
  const { version } = pack;
  const result = await applyPackPatch(base, pack, 'forward');
  if (!result) throw badPack({ kind: 'does-not-fit', version });
  if (sha256(result) !== pack.patchedSha256) throw badPack({ kind: 'wrong-result', version });
  if (!(await isWholeModule(result))) throw badPack({ kind: 'does-not-parse', version });
  return result;
}

/** Always built from the pristine bytes. */
export async function planInstall(bundle: Bundle, catalog: Catalog, patchId: string): Promise<Buffer | null> {
  if (patchId !== OUR_PATCH) {
    if (bundle.patch?.by === 'pack' && bundle.patch.packId === patchId) return null;
    const pack = packsFor(catalog, bundle.baseSha256).find(({ packId }) => packId === patchId);
    if (!pack) throw new Refusal({ code: 'no-such-pack' });
    return pack.patchedSha256 === bundle.sha256
      ? null
      : patchWithPack(await requireBase(bundle, catalog), pack);
  }
  if (bundle.status === 'patched' && bundle.patch?.by === 'us') return null;
  const base = await requireBase(bundle, catalog);
  const support = supportFor(catalog, bundle.baseSha256);
  if (!support) throw new Refusal({ code: 'unknown-build', sha256: bundle.baseSha256 });
  const result = appendBlock(base, loadPayload(catalog));
  if (sha256(result) !== support.patchedSha256) throw new Refusal({ code: 'patch-damaged' });
  return result;
}

export async function planRollback(bundle: Bundle, catalog: Catalog): Promise<Buffer | null> {
  if (bundle.patch) return requireBase(bundle, catalog);
  if (versionsOf(catalog, bundle.sha256).length > 0) return null;
  throw new Refusal({ code: 'name-a-backup' });
}

/** `version` is the plugin's own: a bundle of another would import files that are not there. */
export async function planRestore(bundle: Bundle, catalog: Catalog, name: string, version: string | null) {
  const backup = listBackups(bundle.path, catalog).find((entry) => entry.name === name);
  if (!backup) throw new Refusal({ code: 'no-such-backup', name });
  if ((await kindOf(backup, catalog)) === 'damaged') throw new Refusal({ code: 'damaged-backup', name });
  const versions = versionsOf(catalog, backup.baseSha256);
  if (
    backup.baseSha256 !== bundle.baseSha256 &&
    version &&
    versions.length > 0 &&
    !versions.includes(version)
  ) {
    throw new Refusal({ code: 'backup-of-other-build', name });
  }
  return backup.sha256 === bundle.sha256 ? null : backup.bytes;
}
