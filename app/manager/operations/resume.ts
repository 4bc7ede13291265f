// The rest of an operation, after the restart of its container has ended the manager that began it.
import { findLauncher } from '../../openclaw/launcher';
import { isOutOfReach } from '../../openclaw/place';
import { failed } from '../../openclaw/restarter';
import type { Host } from '../../openclaw/host';
import type { Context } from '../context';
import type { FoundCopy } from '../discovery/bots';
import { search } from '../discovery/search';
import { readRecord, type HandOver } from '../stores/operation';
import type { OperationContext } from './context';
import { withAdminNotification } from './notify-admin';
import { withAttemptLimit } from './repair';
import { checkRestart, conclude } from './restart';
import type { RestartResult } from './restart-result';
import type { Runner } from './runner';

/** What was seen from outside the container. */
export interface ContainerRestart {
  /** What the engine said, if it could not restart the container. */
  failure?: string;
  /** The container has stopped again since. */
  hasCrashed: boolean;
}

async function resultOf(
  context: OperationContext,
  [copy, host]: [FoundCopy, Host],
  { since }: HandOver,
  { failure, hasCrashed }: ContainerRestart,
): Promise<RestartResult> {
  if (failure) return failed(failure);
  // A container that has crashed has failed this step too.
  context.beginStep('health');
  const restarted = { outcome: 'done', by: 'service', host, since, launcher: null } as const;
  if (hasCrashed) return { ...restarted, verdict: { state: 'no-start' } };
  const launcher = await findLauncher(context.platform, host, [copy.pluginRoot]);
  return checkRestart(context, copy, { ...restarted, launcher });
}

/** Resolves to false if this manager finds no such operation, or cannot reach the bundle to roll it back. */
export async function resume(app: Context, runner: Runner, seen: ContainerRestart): Promise<boolean> {
  for (const bot of (await search(app)).bots) {
    const { host, dataDir, copies } = bot;
    const record = readRecord(dataDir);
    const handOver = record?.handOver;
    const copy = copies.find(({ id }) => id === handOver?.copyId);
    if (!host || !handOver || !copy) continue;
    const { plan, attempt, outcome } = handOver;
    const mayUndo = plan.canUndo && plan.undoneAfter === undefined;
    if (mayUndo && isOutOfReach(app.platform.env, copy.bundle)) return false;

    await runner.resume(bot, record, async (operation) => {
      const finish = async (context: OperationContext) => ({
        restart: await conclude(context, copy, plan, await resultOf(context, [copy, host], handOver, seen)),
      });
      const finished = attempt ? withAttemptLimit(operation, copy, attempt, finish) : finish(operation);
      const { restart } = await (attempt?.goal === 'patch'
        ? withAdminNotification(operation, copy, finished)
        : finished);
      return { ...outcome, restart: restart ?? undefined };
    });
    return true;
  }
  return false;
}
