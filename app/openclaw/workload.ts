// Whether a restart would interrupt anything: a turn, a reply on its way, a sub-agent, a scheduled job.
import { dig } from '../common/read';
import { runOpenClaw, type Launcher } from './launcher';

const TIMEOUT_MS = 60_000;

export type Workload = 'idle' | 'busy' | 'unknown' | 'timed-out';

/** OpenClaw's newer way to ask, `gateway.suspend.prepare`, turns messages away once the answer is "idle". */
export async function askWorkload(launcher: Launcher, signal: AbortSignal): Promise<Workload> {
  const args = [
    'gateway',
    'call',
    'gateway.restart.preflight',
    '--json',
    '--timeout',
    String(TIMEOUT_MS / 2),
  ];
  const { json, timedOut } = await runOpenClaw(launcher, args, TIMEOUT_MS, signal);
  const isSafe = dig(json, 'safe');
  if (typeof isSafe === 'boolean') return isSafe ? 'idle' : 'busy';
  return timedOut ? 'timed-out' : 'unknown';
}
