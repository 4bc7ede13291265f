// What was done to a bundle whose hash we do not know.
import { listBackups } from '../../engine/backups';
import { knownPackPatches, versionsOf, type Catalog } from '../../engine/catalog';
import { damageOf, isKnown, type Bundle, type Damage } from '../../engine/classify';
import { containsPackCode } from '../../engine/pack-fingerprint';
import type { FoundCopy } from '../discovery/bots';

/**
 * A pack's patch has no marker line, so an edit to it has to be told from an update in other ways. An update changes
 * the plugin's version and deletes the backups beside the bundle.
 */
async function isEditedPack(
  { version }: FoundCopy,
  bundle: Bundle,
  catalog: Catalog,
  wantsPack: boolean,
): Promise<boolean> {
  const backedUp = listBackups(bundle.path, catalog)
    .map(({ baseSha256 }) => baseSha256)
    .filter((hash) => hash !== bundle.sha256);
  const isThisVersion = (hash: string) => versionsOf(catalog, hash).some((known) => known === version);
  const mayBeThisVersion = (hash: string) => isThisVersion(hash) || versionsOf(catalog, hash).length === 0;
  if (wantsPack && backedUp.some(mayBeThisVersion)) return true;

  for (const patch of knownPackPatches(catalog)) {
    const isForThisBuild = isThisVersion(patch.pristineSha256) || backedUp.includes(patch.pristineSha256);
    if (isForThisBuild && (await containsPackCode(bundle.bytes, patch))) return true;
  }
  return false;
}

/** Null if the bundle is known, or may be a new build. `wantsPack`: the last patch that we wrote was a pack's. */
export async function findDamage(
  copy: FoundCopy,
  bundle: Bundle,
  catalog: Catalog,
  wantsPack: boolean,
): Promise<Damage | null> {
  if (isKnown(bundle, catalog)) return null;
  const damage = await damageOf(bundle, catalog);
  return damage ?? ((await isEditedPack(copy, bundle, catalog, wantsPack)) ? 'edited-patch' : null);
}
