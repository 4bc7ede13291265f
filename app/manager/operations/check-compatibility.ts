// The compatibility check: the only way in which a hash that we did not ship comes to be patched.
import { join } from 'node:path';
import { APP_VERSION } from '../../common/version';
import { appendBlock } from '../../engine/block';
import { isPublished, loadPayload, supportFor } from '../../engine/catalog';
import { sha256 } from '../../engine/hash';
import { requireBase } from '../../engine/plan';
import { findLauncher } from '../../openclaw/launcher';
import { advise, Failure } from '../advice';
import type { Adoption } from '../api';
import { openCopy, type FoundCopy } from '../discovery/bots';
import { refuseIfDamaged } from '../status/files';
import { installOf } from '../status/install';
import { logActivity } from '../stores/activity';
import { PINS } from '../stores/formats';
import { updateStore } from '../stores/store';
import { compareWithRelease, requireTrusted, type Provenance } from './identify';
import { stopIfCancelled, type OperationContext } from './context';

export const COMPATIBILITY_STEPS = ['identify', 'seam', 'rehearse', 'pin'] as const;

const PROVENANCES: Record<Provenance, string> = {
  release: 'a published release',
  differs: 'differs from the release on npm',
  'not-compared': 'could not be compared with npm',
};

export async function checkCompatibility(
  context: OperationContext,
  copy: FoundCopy,
  { consent, provenance }: { consent?: boolean; provenance?: Provenance },
): Promise<Adoption> {
  const { platform, root, beginStep } = context;
  context.planSteps(...COMPATIBILITY_STEPS);
  if (!provenance) beginStep('identify');
  const { catalog, bundle } = openCopy(context, copy);
  const { baseSha256: pristineSha256 } = bundle;
  const version = copy.version ?? 'unknown';
  const lines = [
    `Feishu Patch Manager ${APP_VERSION}, patch revision ${catalog.manifest.revision}, on ${platform.os}`,
    `Plugin ${version}, bundle ${pristineSha256}`,
  ];
  const conclude = async (changed: boolean, identity: Provenance) => ({
    changed,
    identity,
    report: lines.join('\n'),
    install: await installOf(context, copy),
  });
  if (supportFor(catalog, pristineSha256) || (bundle.status === 'patched' && bundle.patch?.by === 'us')) {
    return conclude(false, isPublished(catalog, pristineSha256) ? 'release' : 'not-compared');
  }
  await refuseIfDamaged(context, copy);
  const pristine = await requireBase(bundle, catalog);
  const identity = provenance ?? (await compareWithRelease(context, copy));
  requireTrusted(context, copy, identity, { code: 'consent-needed', consent });
  lines.push(`Identity: ${PROVENANCES[identity]}`);
  const reportUpTo = (step: string) => [...lines, `Failed step: ${step}`].join('\n');
  const incompatible = (step: 'seam' | 'rehearse') =>
    new Failure(advise('incompatible', { step }), { report: reportUpTo(step) });

  beginStep('seam');
  const faults = (await import('../../compat/seam')).checkSeam(pristine.toString());
  lines.push(`Seam: ${faults.join('; ') || 'complete'}`);
  if (faults.length > 0) throw incompatible('seam');

  stopIfCancelled(context);
  beginStep('rehearse');
  const launcher = await findLauncher(platform, copy.bot.host, [copy.pluginRoot]);
  if (!launcher) throw new Failure(advise('no-openclaw'));
  const patched = appendBlock(pristine, loadPayload(catalog));
  const { rehearse } = await import('../../compat/rehearse');
  const { verdict, report } = await rehearse({
    pluginRoot: copy.pluginRoot,
    bundle: copy.bundle,
    patched,
    node: launcher.node,
    core: launcher.core,
    user: launcher.user,
    childScript: join(root, 'dist', 'rehearsal', 'child.mjs'),
    env: platform.env,
  });
  lines.push(`Rehearsal with OpenClaw ${launcher.version}:`, report);
  if (verdict === 'incompatible') throw incompatible('rehearse');
  if (verdict === 'not-checked')
    throw new Failure(advise(verdict), { report: reportUpTo('rehearse'), transient: true });

  stopIfCancelled(context);
  beginStep('pin');
  const { revision } = catalog.manifest;
  const pin = {
    version,
    revision,
    pristineSha256,
    patchedSha256: sha256(patched),
    release: identity === 'release',
  };
  await updateStore(copy.bot.dataDir, PINS, ({ pins }) => ({
    pins: [...pins.filter((old) => old.pristineSha256 !== pristineSha256 || old.revision !== revision), pin],
  }));
  await logActivity(copy.bot.dataDir, context.actor, {
    action: 'adopt',
    bundle: copy.bundle,
    before: pristineSha256,
    outcome: 'done',
  });
  return conclude(true, identity);
}
