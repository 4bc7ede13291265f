// Checks the build if nobody has, writes the patch, and restarts if asked.
import { OUR_PATCH } from '../../common/patch-id';
import { supportFor, withPinFor, type Catalog } from '../../engine/catalog';
import { planInstall, requireBase } from '../../engine/plan';
import { advise, Failure } from '../advice';
import type { InstallRequest, WriteOutcome } from '../api';
import { openCopy, type FoundCopy } from '../discovery/bots';
import { defaultPatchOf } from '../status/default-patch';
import { refuseIfDamaged } from '../status/files';
import { forgetAttempts } from '../stores/repair-attempts';
import { checkCompatibility, COMPATIBILITY_STEPS } from './check-compatibility';
import { compareWithRelease, requireTrusted, type Provenance } from './identify';
import { finishWrite } from './finish-write';
import { updateScheduledJobs } from './scheduled-jobs';
import { withHashAfterRepair } from './hash-after-repair';
import { planRestart } from './restart';
import { stopIfCancelled, type OperationContext } from './context';
import { saveSettings } from './settings';
import { write, WRITE_STEPS } from './write';

type Request = Omit<InstallRequest, 'id'>;

interface InstallOptions {
  /** As the activity log is to name it. */
  action: 'install' | 'repair';
  /** Spares asking npm a second time. */
  provenance?: Provenance;
}

/** Returns the catalog with this build's hashes added. A dry run does not save them, and assumes that the check passes. */
async function requireCompatible(
  context: OperationContext,
  copy: FoundCopy,
  request: Request,
  known?: Provenance,
): Promise<Catalog> {
  const { catalog, bundle } = openCopy(context, copy);
  if (bundle.sha256 !== request.seen) throw new Failure(advise('changed-since-preview', {}));
  const pristine = await requireBase(bundle, catalog);
  context.beginStep('identify');
  const provenance = known ?? (await compareWithRelease(context, copy, request));
  requireTrusted(context, copy, provenance, { code: 'unknown-build', consent: request.consent });
  if (request.dryRun) return withPinFor(catalog, pristine);
  await checkCompatibility(context, copy, { consent: request.consent, provenance });
  return context.catalog(copy.bot.dataDir);
}

export async function install(
  context: OperationContext,
  copy: FoundCopy,
  asked: Request,
  { action, provenance }: InstallOptions = { action: 'install' },
): Promise<WriteOutcome> {
  const request = await withHashAfterRepair(context, copy, asked);
  const { seen, dryRun, settings } = request;
  await refuseIfDamaged(context, copy);
  const { catalog, bundle } = openCopy(context, copy);
  const patchId = request.patchId ?? defaultPatchOf(copy, bundle, catalog);
  const isCurrent = bundle.status === 'patched' && bundle.patch?.by === 'us';
  const needsCheck = patchId === OUR_PATCH && !isCurrent && !supportFor(catalog, bundle.baseSha256);
  context.planSteps(...(needsCheck ? COMPATIBILITY_STEPS : []), ...WRITE_STEPS);
  planRestart(context, request);

  const checked = needsCheck ? await requireCompatible(context, copy, request, provenance) : catalog;
  stopIfCancelled(context);
  if (settings && !dryRun) await saveSettings(context, copy.bot, settings);
  const written = await write(context, copy, {
    seen,
    dryRun,
    catalog: checked,
    action: ({ before }) => (before.patch ? 'update' : action),
    plan: (current) => planInstall(current, checked, patchId),
  });
  if (!dryRun && action === 'install') {
    await updateScheduledJobs(context);
    // What a person has installed, an unattended repair may try again.
    if (written.changed) await forgetAttempts(copy.bot.dataDir);
  }
  return finishWrite(context, copy, request, written);
}
