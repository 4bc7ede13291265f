// Install and rollback, with the records that must stay in step with the bundle.
import { basename } from 'node:path';
import { kindOf, listBackups } from '../../engine/backups';
import { versionsOf, type Catalog } from '../../engine/catalog';
import { explainUnknown, type Bundle, type Identity } from '../../engine/classify';
import { ignore } from '../../engine/durable';
import { sha256 } from '../../engine/hash';
import { planInstall, planRestore, planRollback } from '../../engine/plan';
import { rewrite, type Change, type Rewritten } from '../../engine/rewrite';
import { advise, Failure, toProblem } from '../advice';
import type { Activity, Backup, Preview, WriteRequest } from '../api';
import type { Context } from '../context';
import { isLost } from '../status/install';
import { openSite, reinstallCommand, type Site } from '../discovery/bots';
import { logActivity } from '../stores/activity';
import { STATE, type PatchState } from '../stores/formats';
import { readStore, updateStore } from '../stores/store';

type Request = Pick<WriteRequest, 'seen' | 'dryRun'>;

interface Write extends Request {
  action: (change: Change) => Activity['action'];
  plan: (bundle: Bundle, catalog: Catalog) => Promise<Buffer | null>;
  /** What to remember as the user's wish, if not simply the result. */
  wanted?: string | null;
}

/** The shell installer's patch is not one that we could put back. */
const wishFor = ({ patch }: Identity) =>
  patch?.by === 'us' ? 'us' : patch?.by === 'pack' ? patch.packId : null;

const leavesNoProof = ({ patch, status }: Identity) => (patch ? patch.by !== 'us' : status === 'unknown');

/**
 * A wish is withdrawn before the write and made after it. However the process ends, then, the records never
 * call for a patch that the user has taken off, which `repair` would put back.
 */
async function withRecords(
  site: Site,
  request: Write,
  change: Change,
  write: () => Promise<void>,
): Promise<void> {
  const { before, after } = change;
  const state = readStore(site.dataDir, STATE);
  const save = (facts: Partial<PatchState>) =>
    updateStore(site.dataDir, STATE, () => facts).then(ignore, ignore);
  const asked = request.wanted === undefined ? wishFor(after) : request.wanted;
  const wanted = site.active === false ? state.wanted : asked;
  if (before.sha256 === after.sha256) return wanted === state.wanted ? undefined : save({ wanted });

  const entry = {
    action: request.action(change),
    bundle: site.bundle,
    before: before.sha256,
    after: after.sha256,
  };
  const isWithdrawn = wanted === null && state.wanted !== null;
  if (isWithdrawn) await save({ wanted });
  try {
    await write();
  } catch (error) {
    if (isWithdrawn) await save({ wanted: state.wanted });
    await logActivity(site.dataDir, { ...entry, outcome: toProblem(error).code });
    throw error;
  }
  const followsUpdate = state.wanted !== null && !before.patch;
  const isForeign = followsUpdate || [before, after].some(leavesNoProof);
  await save({
    wanted,
    ...(after.patch && { everInstalled: true }),
    ...(entry.action === 'install' && { tried: [] }),
    ...(site.active !== false && isForeign && { foreignChangeAt: Date.now() }),
  });
  await logActivity(site.dataDir, { ...entry, outcome: 'done' });
}

function write(context: Context, site: Site, request: Write): Promise<Rewritten> {
  const catalog = context.catalog(site.dataDir);
  return rewrite({
    path: site.bundle,
    catalog,
    seen: request.seen,
    dryRun: request.dryRun,
    plan: (bundle) => request.plan(bundle, catalog),
    onStep: (step) => context.emit({ type: 'step', id: site.id, step }),
    around: (change, replace) => withRecords(site, request, change, replace),
  });
}

/** An unknown bundle whose cause we can name gets that cause's advice, which is not the compatibility check. */
export function refuseIfEdited(context: Context, site: Site, bundle: Bundle, catalog: Catalog): void {
  const cause = bundle.status === 'unknown' && explainUnknown(bundle, catalog);
  if (cause === 'edited-patch') throw new Failure(advise(cause));
  if (cause) throw new Failure(advise(cause, reinstallCommand(context, site)));
}

const installPlan =
  (context: Context, site: Site, packId?: string) => async (bundle: Bundle, catalog: Catalog) => {
    refuseIfEdited(context, site, bundle, catalog);
    return planInstall(bundle, catalog, packId);
  };

/** On a build that an update has just brought there is nothing to restore, but the wish for the patch must still end. */
async function rollbackPlan(site: Site, bundle: Bundle, catalog: Catalog): Promise<Buffer | null> {
  const isUntouched =
    isLost(site, bundle, catalog, readStore(site.dataDir, STATE)) &&
    listBackups(bundle.path, catalog).length === 0;
  return isUntouched ? null : planRollback(bundle, catalog);
}

export const patch = (
  context: Context,
  site: Site,
  request: Request & { packId?: string; asRepair?: boolean },
) =>
  write(context, site, {
    ...request,
    action: ({ before }) => (request.asRepair ? 'repair' : before.patch ? 'update' : 'install'),
    plan: installPlan(context, site, request.packId),
  });

export const unpatch = (
  context: Context,
  site: Site,
  { backup, ...request }: Request & { backup?: string; wanted?: string | null },
) =>
  write(context, site, {
    ...request,
    action: () => (backup === undefined ? 'rollback' : 'restore'),
    plan: (bundle, catalog) =>
      backup === undefined
        ? rollbackPlan(site, bundle, catalog)
        : planRestore(bundle, catalog, basename(backup), site.version),
  });

export async function preview(context: Context, site: Site, packId?: string): Promise<Preview> {
  const { catalog, bundle } = openSite(context, site);
  const bytes = (await installPlan(context, site, packId)(bundle, catalog)) ?? bundle.bytes;
  const { diffBytes } = await import('../../engine/unified-diff');
  const { text, added, removed } = diffBytes(basename(site.bundle), bundle.bytes, bytes);
  return { diff: text, added, removed, before: bundle.sha256, after: sha256(bytes) };
}

export function backupsOf(context: Context, site: Site): Promise<Backup[]> {
  const catalog = context.catalog(site.dataDir);
  return Promise.all(
    listBackups(site.bundle, catalog).map(async (backup) => {
      const { name, at, bytes, sha256 } = backup;
      const versions = versionsOf(catalog, backup.baseSha256);
      const version = versions.find((known) => known === site.version) ?? versions[0] ?? null;
      return { name, at, size: bytes.length, sha256, kind: await kindOf(backup, catalog), version };
    }),
  );
}
