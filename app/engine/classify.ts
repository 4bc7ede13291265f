// Classifies a bundle by its bytes alone.
import { MAX_BUNDLE_BYTES } from '../common/limits';
import { readBounded } from '../common/read';
import { hasMarker, readBlock } from './block';
import { knownPackPatches, packsFor, supportFor, versionsOf, type Catalog } from './catalog';
import { sha256 } from './hash';
import { isWholeModule } from './syntax';

export type BundleStatus = 'pristine' | 'patched' | 'outdated' | 'unknown';

export type PatchOrigin =
  { by: 'us'; revision: number } | { by: 'shell-installer' } | { by: 'pack'; packId: string; name: string };

export interface Classification {
  status: BundleStatus;
  sha256: string;
  /** The hash under the patch. With no patch that we recognise, the bundle's own. */
  baseSha256: string;
  patch: PatchOrigin | null;
}

export interface Bundle extends Classification {
  path: string;
  bytes: Buffer;
}

export function classify(bytes: Buffer, catalog: Catalog): Classification {
  const hash = sha256(bytes);
  const result = (status: BundleStatus, baseSha256 = hash, patch: PatchOrigin | null = null) => ({
    status,
    sha256: hash,
    baseSha256,
    patch,
  });

  // First, so that no pack can pass our own patch off as a pristine build.
  const block = readBlock(bytes);
  if (block) {
    const { revision, payloadSha256 } = catalog.manifest;
    const current = block.revision > revision || block.payloadSha256 === payloadSha256;
    return result(current ? 'patched' : 'outdated', block.pristineSha256, {
      by: 'us',
      revision: block.revision,
    });
  }
  const release = catalog.history.releases.find((entry) => entry.patchedSha256.includes(hash));
  // A patch may have been pinned as a build before its hash was listed.
  if (!release && supportFor(catalog, hash)) return result('pristine');
  const pack = knownPackPatches(catalog).find((entry) => entry.patchedSha256 === hash);
  if (pack)
    return result('patched', pack.pristineSha256, { by: 'pack', packId: pack.packId, name: pack.packName });
  if (release) return result('outdated', release.pristineSha256, { by: 'shell-installer' });
  return result(packsFor(catalog, hash).length > 0 ? 'pristine' : 'unknown');
}

export function readBundle(path: string, catalog: Catalog): Bundle {
  const bytes = readBounded(path, MAX_BUNDLE_BYTES);
  return { path, bytes, ...classify(bytes, catalog) };
}

export type Damage = 'line-endings' | 'edited-patch' | 'cut-short';

export const isKnown = ({ status, sha256 }: Classification, catalog: Catalog): boolean =>
  status !== 'unknown' || versionsOf(catalog, sha256).length > 0;

/** What was done to a bundle that is not known, where its bytes alone tell. Null: it may be a new build. */
export async function damageOf({ bytes }: Bundle, catalog: Catalog): Promise<Damage | null> {
  if (bytes.includes('\r\n')) {
    const unix = Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
    if (isKnown(classify(unix, catalog), catalog)) return 'line-endings';
  }
  if (hasMarker(bytes)) return 'edited-patch';
  return (await isWholeModule(bytes)) ? null : 'cut-short';
}
