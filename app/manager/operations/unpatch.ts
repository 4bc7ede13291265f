// Back to the original, or to a backup.
import { basename } from 'node:path';
import { findBackupOf, listBackups } from '../../engine/backups';
import { planRestore, planRollback } from '../../engine/plan';
import type { Rewritten } from '../../engine/rewrite';
import type { WriteRequest } from '../api';
import type { FoundCopy } from '../discovery/bots';
import { readFacts } from '../status/facts';
import { refuseIfDamaged } from '../status/files';
import { NO_PULSE } from '../status/gateway';
import type { Wish } from '../stores/wish';
import type { Job } from './runner';
import { write } from './write';

export type RollbackRequest = Omit<WriteRequest, 'id'> & { backup?: string };

export async function unpatch(
  job: Job,
  copy: FoundCopy,
  { seen, dryRun, backup }: RollbackRequest,
): Promise<Rewritten> {
  if (backup !== undefined) {
    return write(job, copy, {
      ...{ seen, dryRun, action: () => 'restore' },
      plan: (bundle, catalog) => planRestore(bundle, catalog, basename(backup), copy.version),
    });
  }
  const { install, hasOriginal } = await readFacts(job, copy, NO_PULSE);
  // With an original among the backups, the engine asks for it by name.
  if (!hasOriginal) await refuseIfDamaged(job, copy);
  return write(job, copy, {
    ...{ seen, dryRun, action: () => 'rollback' },
    // On a build that an update has just brought there is nothing to restore, but the wish must still end.
    plan: async (bundle, catalog) =>
      install.lost && listBackups(bundle.path, catalog).length === 0 ? null : planRollback(bundle, catalog),
  });
}

/** After a patch has broken the bot: back to the bytes that it last ran, or failing those to the original. */
export const rescue = (job: Job, copy: FoundCopy, seen: string, last?: { before: string; wanted: Wish }) =>
  write({ ...job, begin() {} }, copy, {
    seen,
    rescue: { wanted: last?.wanted ?? null },
    action: () => 'auto-rollback',
    plan: async (bundle, catalog) =>
      (last && findBackupOf(bundle.path, last.before, catalog)?.bytes) ?? planRollback(bundle, catalog),
  });
