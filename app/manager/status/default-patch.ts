import { isPublished, packsFor, supportFor, type Catalog } from '../../engine/catalog';
import type { Bundle } from '../../engine/classify';
import { OUR_PATCH } from '../../common/patch-id';
import type { FoundCopy } from '../discovery/bots';
import { desiredPatchOf, patchIdOf } from '../stores/desired-patch';
import { STATE } from '../stores/formats';
import { readStore } from '../stores/store';

/**
 * The patch that an install with none named gets: the one that the bundle has, or that an update removed and that still
 * fits. Otherwise ours, unless the build is not a known release and a pack fits it.
 */
export function defaultPatchOf({ bot }: FoundCopy, bundle: Bundle, catalog: Catalog): string {
  const installed = patchIdOf(bundle);
  if (installed !== null) return installed;
  const { baseSha256 } = bundle;
  const packIds = packsFor(catalog, baseSha256).map(({ packId }) => packId);
  const desired = desiredPatchOf(readStore(bot.dataDir, STATE));
  if (desired !== null && [OUR_PATCH, ...packIds].includes(desired)) return desired;
  if (supportFor(catalog, baseSha256) || isPublished(catalog, baseSha256)) return OUR_PATCH;
  return packIds[0] ?? OUR_PATCH;
}
