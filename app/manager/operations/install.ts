// Checks the build if nobody has, writes the patch, and restarts if asked.
import { supportFor, withPinFor, type Catalog } from '../../engine/catalog';
import { defaultPatch, OUR_PATCH, planInstall, requireBase } from '../../engine/plan';
import { advise, Failure } from '../advice';
import type { InstallRequest, WriteOutcome } from '../api';
import { openCopy, type FoundCopy } from '../discovery/bots';
import { refuseIfDamaged } from '../status/files';
import { STATE } from '../stores/formats';
import { ignore } from '../../engine/durable';
import { readStore, updateStore } from '../stores/store';
import { check, CHECK_STEPS } from './check';
import { identify, requireTrusted, type Provenance } from './identify';
import { finishWrite } from './finish-write';
import { renewJobs } from './keep-on';
import { expectRestart } from './restart';
import type { OperationContext } from './runner';
import { saveSettings } from './settings';
import { write, WRITE_STEPS } from './write';

type Request = Omit<InstallRequest, 'id'> & {
  /** Set by `repair`. It runs between the check, which takes a while, and the write. */
  stillWanted?: () => Promise<unknown>;
  provenance?: Provenance;
};

/** Returns the catalog to write by. A dry run pins nothing, and takes the check as passed. */
async function checkFirst(context: OperationContext, copy: FoundCopy, request: Request): Promise<Catalog> {
  const { catalog, bundle } = openCopy(context, copy);
  if (bundle.sha256 !== request.seen) throw new Failure(advise('changed-since-preview', {}));
  const pristine = await requireBase(bundle, catalog);
  context.beginStep('identify');
  const provenance = request.provenance ?? (await identify(context, copy, request));
  requireTrusted(context, copy, provenance, { code: 'unknown-build', consent: request.consent });
  if (request.dryRun) return withPinFor(catalog, pristine);
  await check(context, copy, { consent: request.consent, provenance });
  return context.catalog(copy.bot.dataDir);
}

export async function install(
  context: OperationContext,
  copy: FoundCopy,
  request: Request,
): Promise<WriteOutcome> {
  const { seen, dryRun, settings, stillWanted } = request;
  const { dataDir } = copy.bot;
  await refuseIfDamaged(context, copy);
  const { catalog, bundle } = openCopy(context, copy);
  const patch = request.packId ?? defaultPatch(bundle, catalog);
  const isCurrent = bundle.status === 'patched' && bundle.patch?.by === 'us';
  const needsCheck = patch === OUR_PATCH && !isCurrent && !supportFor(catalog, bundle.baseSha256);
  context.planSteps(...(needsCheck ? CHECK_STEPS : []), ...WRITE_STEPS);
  expectRestart(context, request);

  const checked = needsCheck ? await checkFirst(context, copy, request) : catalog;
  await stillWanted?.();
  if (settings && !dryRun) await saveSettings(copy.bot, settings);
  const written = await write(context, copy, {
    seen,
    dryRun,
    catalog: checked,
    action: ({ before }) => (stillWanted ? 'repair' : before.patch ? 'update' : 'install'),
    plan: (current) => planInstall(current, checked, patch),
  });
  if (!dryRun && !stillWanted) await renewJobs(context);
  // What the user has installed themselves, `repair` may try again.
  if (written.changed && !stillWanted && readStore(dataDir, STATE).tried.length > 0)
    await updateStore(dataDir, STATE, () => ({ tried: [] })).catch(ignore);
  return finishWrite(context, copy, request, written);
}
