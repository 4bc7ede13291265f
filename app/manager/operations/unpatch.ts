// Back to the original, or to a backup.
import { basename } from 'node:path';
import { findBackupOf, listBackups } from '../../engine/backups';
import { planRestore, planRollback } from '../../engine/plan';
import type { Rewritten } from '../../engine/rewrite';
import type { WriteRequest } from '../api';
import type { FoundCopy } from '../discovery/bots';
import { readFacts } from '../status/facts';
import { refuseIfDamaged } from '../status/files';
import { NO_PROBE } from '../status/gateway';
import type { DesiredPatch } from '../stores/desired-patch';
import type { OperationContext } from './context';
import { write } from './write';

export type RollbackRequest = Omit<WriteRequest, 'id'> & {
  backup?: string;
  /** The backup is that of the last write, which the user is taking back. */
  undo?: boolean;
};

export async function unpatch(
  context: OperationContext,
  copy: FoundCopy,
  { seen, dryRun, backup, undo }: RollbackRequest,
): Promise<Rewritten> {
  if (backup !== undefined) {
    return write(context, copy, {
      seen,
      dryRun,
      action: () => 'restore',
      intent: undo ? 'undo' : undefined,
      plan: (bundle, catalog) => planRestore(bundle, catalog, basename(backup), copy.version),
    });
  }
  const { install, hasOriginal } = await readFacts(context, copy, NO_PROBE);
  // With an original among the backups, the engine asks for it by name.
  if (!hasOriginal) await refuseIfDamaged(context, copy);
  return write(context, copy, {
    seen,
    dryRun,
    action: () => 'rollback',
    // On a build that an update has just brought there is nothing to restore, but the patch must no longer be wanted.
    plan: async (bundle, catalog) =>
      install.lost && listBackups(bundle.path, catalog).length === 0 ? null : planRollback(bundle, catalog),
  });
}

/** After a patch has broken the bot: back to the bytes that it last ran, or failing those to the original. */
export async function autoRollback(
  context: OperationContext,
  copy: FoundCopy,
  seen: string,
  last?: { before: string; wanted: DesiredPatch },
): Promise<Rewritten> {
  context.assertLocked();
  return write({ ...context, beginStep() {} }, copy, {
    seen,
    isEmergency: true,
    desiredPatch: () => last?.wanted ?? null,
    action: () => 'auto-rollback',
    plan: async (bundle, catalog) =>
      (last && findBackupOf(bundle.path, last.before, catalog)?.bytes) ?? planRollback(bundle, catalog),
  });
}
