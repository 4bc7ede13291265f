// Holds a restart back until it would interrupt nobody, and lose no answer. Answers that are saved on disk survive it.
import { setTimeout as sleep } from 'node:timers/promises';
import { anySignal } from '../../common/abort';
import { ignore } from '../../engine/durable';
import type { Launcher } from '../../openclaw/launcher';
import { askWorkload } from '../../openclaw/workload';
import type { FoundBot } from '../discovery/bots';
import { hasUnsavedAnswers } from './undelivered';
import type { OperationContext } from './context';

/** A scheduled repair must end. And if the bot itself runs this command, it is never idle. */
export const WAIT_LIMIT_MINUTES = 15;
const PAUSE_MS = 2_000;

export type Waited = 'go' | 'cancelled' | 'still-busy' | 'timed-out';

export async function waitUntilIdle(
  context: OperationContext,
  bot: FoundBot,
  launcher: Launcher,
): Promise<Waited> {
  context.beginStep('wait');
  const signal = anySignal([context.cancelled, context.skipWait]);
  const deadline = Date.now() + WAIT_LIMIT_MINUTES * 60_000;
  let wasUnknown = false;
  while (!signal.aborted) {
    const workload = await askWorkload(launcher, signal);
    if (signal.aborted) break;
    if (workload === 'timed-out') return workload;
    // A busy gateway may miss one question. One that never answers still lets running turns finish by itself.
    const isIdle = workload === 'idle' || (workload === 'unknown' && wasUnknown);
    // OpenClaw knows nothing of what the card has yet to send.
    if (isIdle && !(await hasUnsavedAnswers(bot))) return 'go';
    if (Date.now() > deadline) return 'still-busy';
    wasUnknown = workload === 'unknown';
    await sleep(PAUSE_MS, undefined, { signal }).catch(ignore);
  }
  return context.cancelled.aborted ? 'cancelled' : 'go';
}
