// Every write to a bundle goes through here, with the records that must stay in step with it.
import type { Catalog } from '../../engine/catalog';
import type { Bundle } from '../../engine/classify';
import { rewrite, type Change, type Rewritten } from '../../engine/rewrite';
import { isOutOfReach } from '../../openclaw/place';
import { advise, Failure } from '../advice';
import type { ActivityAction, Intent, WriteRequest } from '../api';
import type { FoundCopy } from '../discovery/bots';
import { logActivity } from '../stores/activity';
import { patchIdOf, withDesiredPatch, type DesiredPatch } from '../stores/desired-patch';
import { stopIfCancelled, type OperationContext } from './context';

export const WRITE_STEPS = ['check', 'backup', 'patch', 'verify'] as const;

export interface Write extends Pick<WriteRequest, 'seen' | 'dryRun'> {
  action: (change: Change) => ActivityAction;
  intent?: Intent;
  plan: (bundle: Bundle, catalog: Catalog) => Promise<Buffer | null>;
  /** In place of the bot's own. */
  catalog?: Catalog;
  /** Marks an automatic rollback, which cannot be cancelled, and runs even if the desired patch cannot be saved. */
  isEmergency?: boolean;
  /** By default, the patch that the bundle ends up with. */
  desiredPatch?: (change: Change) => DesiredPatch;
}

export function write(context: OperationContext, copy: FoundCopy, request: Write): Promise<Rewritten> {
  const { dataDir } = copy.bot;
  const { seen, dryRun, isEmergency, catalog = context.catalog(dataDir) } = request;
  const { desiredPatch = ({ after }) => patchIdOf(after) } = request;
  async function wrapWrite(change: Change, replace: () => Promise<void>): Promise<void> {
    const { before, after } = change;
    let replaced: Promise<void> | undefined;
    const replaceOnce = () => (replaced ??= replace());
    const recorded = withDesiredPatch(copy, change, desiredPatch(change), replaceOnce);
    await (isEmergency ? recorded.catch(replaceOnce) : recorded);
    if (before.sha256 === after.sha256) return;
    const hashes = { before: before.sha256, after: after.sha256 };
    await logActivity(dataDir, context.actor, {
      action: request.action(change),
      intent: request.intent,
      bundle: copy.bundle,
      ...hashes,
      outcome: 'done',
    });
  }
  if (isOutOfReach(context.platform.env, copy.bundle))
    throw new Failure(advise('plugin-in-stopped-container'));
  if (!isEmergency) stopIfCancelled(context);
  const plan = (bundle: Bundle) => request.plan(bundle, catalog);
  return rewrite({ path: copy.bundle, catalog, seen, dryRun, plan, onStep: context.beginStep, wrapWrite });
}
