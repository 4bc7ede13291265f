// Every write to a bundle goes through here, with the records that must stay in step with it.
import type { Catalog } from '../../engine/catalog';
import type { Bundle } from '../../engine/classify';
import { rewrite, type Change, type Rewritten } from '../../engine/rewrite';
import type { ActivityAction, WriteRequest } from '../api';
import type { FoundCopy } from '../discovery/bots';
import { logActivity } from '../stores/activity';
import { wishFor, withWish, type Wish } from '../stores/wish';
import { stopIfCancelled, type Job } from './runner';

export const WRITE_STEPS = ['check', 'backup', 'patch', 'verify'] as const;

export interface Write extends Pick<WriteRequest, 'seen' | 'dryRun'> {
  action: (change: Change) => ActivityAction;
  plan: (bundle: Bundle, catalog: Catalog) => Promise<Buffer | null>;
  /** In place of the bot's own. */
  catalog?: Catalog;
  /** For a write that the user did not ask for: the wish to go back to. It goes ahead even if that cannot be recorded. */
  rescue?: { wanted: Wish };
}

export function write(job: Job, copy: FoundCopy, request: Write): Promise<Rewritten> {
  const { dataDir } = copy.bot;
  const { seen, dryRun, rescue, catalog = job.catalog(dataDir) } = request;
  async function around(change: Change, replace: () => Promise<void>): Promise<void> {
    const { before, after } = change;
    let replaced: Promise<void> | undefined;
    const replaceOnce = () => (replaced ??= replace());
    const recorded = withWish(copy, change, rescue ? rescue.wanted : wishFor(after), replaceOnce);
    await (rescue ? recorded.catch(replaceOnce) : recorded);
    if (before.sha256 === after.sha256) return;
    const hashes = { before: before.sha256, after: after.sha256 };
    await logActivity(dataDir, {
      action: request.action(change),
      bundle: copy.bundle,
      ...hashes,
      outcome: 'done',
    });
  }
  if (!rescue) stopIfCancelled(job);
  const plan = (bundle: Bundle) => request.plan(bundle, catalog);
  return rewrite({ path: copy.bundle, catalog, seen, dryRun, plan, onStep: job.begin, around });
}
