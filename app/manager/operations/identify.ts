// The first step of the compatibility check: whose bytes these are, and whether they may be run.
import fs from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { differsFromRelease, isPublished } from '../../engine/catalog';
import { ignore } from '../../engine/durable';
import { isListedPatch } from '../../engine/foreign-patch';
import { sha256 } from '../../engine/hash';
import { findNode } from '../../openclaw/launcher';
import { downloadPlugin } from '../../openclaw/npm';
import { findBundles } from '../../openclaw/plugin-root';
import { advise, Failure } from '../advice';
import { reinstall } from '../advice/remedies';
import type { Adoption } from '../api';
import type { Context } from '../context';
import { openCopy, type FoundCopy } from '../discovery/bots';
import { showsForeignPatch } from '../status/alteration';
import { PINS } from '../stores/formats';
import { updateStore } from '../stores/store';

export type Provenance = Adoption['identity'];

const DIFFERING_KEPT = 10;

/** The hashes of that release's bundles. Null if npm cannot give it. */
async function fetchHashes({ platform }: Context, version: string): Promise<string[] | null> {
  const node = await findNode(platform);
  const scratch = await fs.mkdtemp(join(tmpdir(), 'feishu-patch-'));
  try {
    const root = join(scratch, 'published');
    await downloadPlugin(version, root, { node, env: platform.env, dependencies: false });
    return (await Promise.all(findBundles(root).map((path) => fs.readFile(path)))).map(sha256);
  } catch {
    return null;
  } finally {
    await fs.rm(scratch, { recursive: true, force: true });
  }
}

/**
 * Whether the bytes under any patch are those of a published release. Asks npm only about a hash that we do not know,
 * and remembers one that differs, so that the status offers the reinstall from then on.
 */
export async function compareWithRelease(
  context: Context,
  copy: FoundCopy,
  { dryRun = false } = {},
): Promise<Provenance> {
  const { catalog, bundle } = openCopy(context, copy);
  const hash = bundle.baseSha256;
  if (isPublished(catalog, hash)) return 'release';
  const isTestedVersion = catalog.manifest.builds.some(({ version }) => version === copy.version);
  if (isTestedVersion || isListedPatch(catalog, hash) || catalog.differing.includes(hash)) return 'differs';
  const isKnownToDiffer = differsFromRelease(catalog, copy.version, hash);
  // We have not checked the shell installer's hashes ourselves, so npm has the last word.
  const published = copy.version ? await fetchHashes(context, copy.version) : null;
  if (!published) return isKnownToDiffer ? 'differs' : 'not-compared';
  if (published.includes(hash)) return 'release';
  if (!isKnownToDiffer && !dryRun) {
    await updateStore(copy.bot.dataDir, PINS, ({ differing }) => ({
      differing: [...differing, hash].slice(-DIFFERING_KEPT),
    })).catch(ignore);
  }
  return 'differs';
}

/**
 * Bytes that are not a published release are run only with consent, and someone else's card patch not even then.
 * `code` is the one with which the caller asks for consent.
 */
export function requireTrusted(
  context: Context,
  copy: FoundCopy,
  provenance: Provenance,
  { code, consent }: { code: 'consent-needed' | 'unknown-build'; consent?: boolean },
): void {
  if (provenance === 'release') return;
  const { catalog, bundle } = openCopy(context, copy);
  const version = copy.version ?? 'unknown';
  const remedy = provenance === 'differs' ? reinstall(context, copy.bot, copy.version) : null;
  if (isListedPatch(catalog, bundle.baseSha256) || showsForeignPatch(copy, bundle, catalog)) {
    throw remedy
      ? new Failure(advise('foreign-patch', { path: copy.bundle, ...remedy }))
      : new Failure(advise('suspected-patch', { version }), { transient: true });
  }
  if (consent) return;
  throw new Failure({ ...advise('consent-needed', { version, remedy }), code }, { transient: !remedy });
}
