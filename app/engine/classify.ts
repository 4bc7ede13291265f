// What a bundle is, told from its bytes and nothing else.
import { MIB, readBounded } from '../common/read';
import { hasMarker, readBlock } from './block';
import { packsFor, supportFor, type Catalog } from './catalog';
import { sha256 } from './hash';

/** Published bundles are about a quarter of a MiB. */
const MAX_BUNDLE_BYTES = 16 * MIB;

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
  const is = (status: BundleStatus, baseSha256 = hash, patch: PatchOrigin | null = null) => ({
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
    return is(current ? 'patched' : 'outdated', block.pristineSha256, { by: 'us', revision: block.revision });
  }
  if (supportFor(catalog, hash)) return is('pristine');
  const pack = catalog.packs.find((entry) => entry.patchedSha256 === hash);
  if (pack)
    return is('patched', pack.pristineSha256, { by: 'pack', packId: pack.packId, name: pack.packName });
  const release = catalog.history.releases.find((entry) => entry.patchedSha256.includes(hash));
  if (release) return is('outdated', release.pristineSha256, { by: 'shell-installer' });
  return is(packsFor(catalog, hash).length > 0 ? 'pristine' : 'unknown');
}

export function readBundle(path: string, catalog: Catalog): Bundle {
  const bytes = readBounded(path, MAX_BUNDLE_BYTES);
  return { path, bytes, ...classify(bytes, catalog) };
}

/** For an unknown bundle: what was done to it, where that can be told. */
export function explainUnknown({ bytes }: Bundle, catalog: Catalog): 'line-endings' | 'edited-patch' | null {
  if (bytes.includes('\r\n')) {
    const unix = Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
    if (classify(unix, catalog).status !== 'unknown') return 'line-endings';
  }
  return hasMarker(bytes) ? 'edited-patch' : null;
}
