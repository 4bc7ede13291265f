// Whether the bytes that our card would go on are a published release that someone has changed, and how.
import { listBackups } from '../../engine/backups';
import { readBlock } from '../../engine/block';
import { differsFromRelease, supportFor, type Catalog } from '../../engine/catalog';
import type { Bundle } from '../../engine/classify';
import { hasCardCode, isListedPatch } from '../../engine/foreign-patch';
import type { FoundCopy } from '../discovery/bots';
import { STATE } from '../stores/formats';
import { readStore } from '../stores/store';

/** Consent lets the card go on bytes that only differ, but never on another card. */
export type Alteration = 'differs-from-release' | 'foreign-patch';

/** Only we and the shell installer leave backups beside a bundle, and an update takes them away. */
const hasForeignBackup = ({ bot }: FoundCopy, { path, baseSha256 }: Bundle, catalog: Catalog) =>
  !readStore(bot.dataDir, STATE).everInstalled &&
  listBackups(path, catalog).some((backup) => backup.baseSha256 !== baseSha256);

/** For bytes that are not confirmed as a release. A pack's patch is there by consent, so it does not count. */
export function showsForeignPatch(copy: FoundCopy, bundle: Bundle, catalog: Catalog): boolean {
  if (bundle.patch && bundle.patch.by !== 'us') return false;
  const base = readBlock(bundle.bytes)?.pristine ?? bundle.bytes;
  return hasCardCode(base) || (!bundle.patch && hasForeignBackup(copy, bundle, catalog));
}

/** As far as is known without asking npm. Null also for bytes that have been accepted for the current card. */
export function alterationOf(copy: FoundCopy, bundle: Bundle, catalog: Catalog): Alteration | null {
  const { baseSha256, status } = bundle;
  // An earlier release may have put our card on top of it, before its hash was listed.
  if (isListedPatch(catalog, baseSha256)) return 'foreign-patch';
  if (supportFor(catalog, baseSha256) || (status === 'patched' && bundle.patch?.by === 'us')) return null;
  if (!differsFromRelease(catalog, copy.version, baseSha256)) return null;
  return showsForeignPatch(copy, bundle, catalog) ? 'foreign-patch' : 'differs-from-release';
}
