// The compatibility check: the only way in which a hash that we did not ship comes to be patched.
import fs from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { APP_VERSION } from '../../common/version';
import { appendBlock } from '../../engine/block';
import { isPublished, loadPayload, supportFor } from '../../engine/catalog';
import { sha256 } from '../../engine/hash';
import { requireBase } from '../../engine/plan';
import { findLauncher, findNode } from '../../openclaw/launcher';
import { downloadPlugin } from '../../openclaw/npm';
import { findBundles } from '../../openclaw/plugin-root';
import { advise, Failure } from '../advice';
import type { Adoption, Step } from '../api';
import type { Context } from '../context';
import { describe } from '../status/install';
import { refuseIfEdited } from './write';
import { openSite, type Site } from '../discovery/bots';
import { logActivity } from '../stores/activity';
import { PINS } from '../stores/formats';
import { updateStore } from '../stores/store';

type Identity = Adoption['identity'];

const IDENTITIES: Record<Identity, string> = {
  release: 'a published release',
  differs: 'differs from the release on npm',
  'not-compared': 'could not be compared with npm',
};

/** Whether the bytes under any patch are those of a published release. Asks npm only about a hash that we do not know. */
export async function identify(context: Context, site: Site): Promise<Identity> {
  const { catalog, bundle } = openSite(context, site);
  if (isPublished(catalog, bundle.baseSha256)) return 'release';
  const node = await findNode(context.platform);
  if (!node || !site.version) return 'not-compared';
  const scratch = await fs.mkdtemp(join(tmpdir(), 'feishu-patch-'));
  try {
    const root = join(scratch, 'published');
    await downloadPlugin(site.version, root, { node, env: context.platform.env, dependencies: false });
    const bundles = await Promise.all(findBundles(root).map((path) => fs.readFile(path)));
    return bundles.map(sha256).includes(bundle.baseSha256) ? 'release' : 'differs';
  } catch {
    return 'not-compared';
  } finally {
    await fs.rm(scratch, { recursive: true, force: true });
  }
}

export async function adopt(
  context: Context,
  site: Site,
  consent = false,
  known?: Identity,
): Promise<Adoption> {
  const { platform, root } = context;
  const begin = (step: Step) => context.emit({ type: 'step', id: site.id, step });
  begin('identify');
  const { catalog, bundle } = openSite(context, site);
  const { baseSha256: pristineSha256 } = bundle;
  const version = site.version ?? 'unknown';
  const lines = [
    `Feishu Patch Manager ${APP_VERSION}, patch revision ${catalog.manifest.revision}, on ${platform.os}`,
    `Plugin ${version}, bundle ${pristineSha256}`,
  ];
  const conclude = async (changed: boolean, identity: Identity) => ({
    changed,
    identity,
    report: lines.join('\n'),
    install: await describe(context, site),
  });
  if (supportFor(catalog, pristineSha256) || (bundle.status === 'patched' && bundle.patch?.by === 'us')) {
    return conclude(false, isPublished(catalog, pristineSha256) ? 'release' : 'not-compared');
  }
  refuseIfEdited(context, site, bundle, catalog);
  const pristine = await requireBase(bundle, catalog);
  const identity = known ?? (await identify(context, site));
  if (identity !== 'release' && !consent) {
    throw new Failure(advise('consent-needed', { version, differs: identity === 'differs' }));
  }
  lines.push(`Identity: ${IDENTITIES[identity]}`);
  const failed = (step: 'seam' | 'rehearse') =>
    new Failure(advise('incompatible', { step }), { report: [...lines, `Failed step: ${step}`].join('\n') });

  begin('seam');
  const faults = (await import('../../compat/seam')).checkSeam(pristine.toString());
  lines.push(`Seam: ${faults.join('; ') || 'complete'}`);
  if (faults.length > 0) throw failed('seam');

  begin('rehearse');
  const launcher = await findLauncher(platform, site.host, [site.pluginRoot]);
  if (!launcher) throw new Failure(advise('no-openclaw'));
  const patched = appendBlock(pristine, loadPayload(catalog));
  const { rehearse } = await import('../../compat/rehearse');
  const { passed, report } = await rehearse({
    pluginRoot: site.pluginRoot,
    bundle: site.bundle,
    patched,
    node: launcher.node,
    core: launcher.core,
    user: launcher.user,
    childScript: join(root, 'dist', 'rehearsal', 'child.mjs'),
    env: platform.env,
  });
  lines.push(`Rehearsal with OpenClaw ${launcher.version}:`, report);
  if (!passed) throw failed('rehearse');

  begin('pin');
  const { revision } = catalog.manifest;
  const pin = {
    version,
    revision,
    pristineSha256,
    patchedSha256: sha256(patched),
    release: identity === 'release',
  };
  await updateStore(site.dataDir, PINS, ({ pins }) => ({
    pins: [...pins.filter((old) => old.pristineSha256 !== pristineSha256 || old.revision !== revision), pin],
  }));
  await logActivity(site.dataDir, {
    action: 'adopt',
    bundle: site.bundle,
    before: pristineSha256,
    outcome: 'done',
  });
  return conclude(true, identity);
}
