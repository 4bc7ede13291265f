// Puts back a patch that an update removed.
import { join } from 'node:path';
import { packsFor } from '../../engine/catalog';
import { ignore } from '../../engine/durable';
import { withLock } from '../../engine/lock';
import { adopt, identify } from './check';
import { advise, Failure, toProblem } from '../advice';
import type { RequestOf, WriteOutcome } from '../api';
import type { Context } from '../context';
import { isLost } from '../status/install';
import { install } from './install';
import { openSite, type Site } from '../discovery/bots';
import { logActivity } from '../stores/activity';
import { STATE } from '../stores/formats';
import { readStore, updateStore } from '../stores/store';

const LOCK = 'repair.lock';

function requireLost(context: Context, site: Site) {
  const { catalog, bundle } = openSite(context, site);
  const state = readStore(site.dataDir, STATE);
  if (!isLost(site, bundle, catalog, state)) throw new Failure(advise('not-lost'));
  return { catalog, bundle, state };
}

/** Spends the build's one try before `work` starts, so that not even a crash can lead to a loop. */
async function tryOnce<T>(context: Context, site: Site, work: () => Promise<T>): Promise<T> {
  const { catalog, bundle, state } = requireLost(context, site);
  const key = `${bundle.sha256}:${catalog.manifest.revision}`;
  if (state.tried.includes(key)) throw new Failure(advise('already-tried'));
  const identity = await identify(context, site);
  // The network may be back next time.
  if (identity === 'not-compared') throw new Failure(advise('not-a-release'));
  await updateStore(site.dataDir, STATE, ({ tried }) => ({ tried: [...tried, key] }));
  try {
    if (identity === 'differs') throw new Failure(advise('not-a-release'));
    return await work();
  } catch (error) {
    const { code } = toProblem(error);
    if (code === 'locked')
      await updateStore(site.dataDir, STATE, () => ({ tried: state.tried })).catch(ignore);
    // Nobody is watching, so the log is the only place to learn of it.
    await logActivity(site.dataDir, {
      action: 'repair',
      bundle: site.bundle,
      before: bundle.sha256,
      outcome: code,
    });
    throw error;
  }
}

export function repair(context: Context, site: Site, request: RequestOf<'repair'>): Promise<WriteOutcome> {
  const { restart, consent, unattended } = request;
  const putBack = async () => {
    const { catalog, bundle, state } = requireLost(context, site);
    const packId = packsFor(catalog, bundle.sha256).find((pack) => pack.packId === state.wanted)?.packId;
    if (!packId) await adopt(context, site, consent, unattended ? 'release' : undefined);
    // The check takes a while, and the user may have rolled back meanwhile.
    requireLost(context, site);
    return install(context, site, { seen: bundle.sha256, packId, restart, asRepair: true });
  };
  requireLost(context, site);
  return withLock(join(site.dataDir, LOCK), 0, () =>
    unattended ? tryOnce(context, site, putBack) : putBack(),
  );
}
