// "Install on all": one bot at a time, so that a card that breaks one bot never reaches the next.
import type { Bot, Install, Problem } from '../../app/manager/api';
import { bridge } from '../state/manager';
import { canRestart, isRunning, OUR_PATCH } from '../state/operations';
import { rescan } from '../state/scan';

export const awaitsTheCard = ({ situation, practice, operation }: Bot): boolean =>
  !practice && !isRunning(operation) && ['off', 'unchecked', 'outdated', 'lost'].includes(situation.kind);

export interface Progress {
  /** How many are done. */
  done: number;
  /** Why the next one failed. */
  problem?: Problem;
  isOver: boolean;
}

/** `installs` are as the user saw them. When `stopped` is aborted, the bot in hand is the last. */
export async function installOnAll(
  installs: Install[],
  stopped: AbortSignal,
  report: (progress: Progress) => void,
): Promise<void> {
  for (const [done, install] of installs.entries()) {
    if (stopped.aborted) return;
    report({ done, isOver: false });
    const { id, botId, sha256: seen } = install;
    const reply = await bridge.call('install', { id, seen, packId: OUR_PATCH, restart: canRestart(install) });
    await rescan([botId]);
    if (!reply.ok) return report({ done, problem: reply.problem, isOver: true });
  }
  report({ done: installs.length, isOver: true });
}
