// The process that a stored card or delivery belongs to, and whether it still runs.

export interface Writer {
  pid: number;
  startedAt: number;
}

/** The same for every copy of the payload in this process. In a container the pid alone outlasts a restart. */
export const THIS_PROCESS: Writer = { pid: process.pid, startedAt: Math.round(performance.timeOrigin) };

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    // Another user's process is no gateway of this state dir either.
    return false;
  }
}

/**
 * A command or a second gateway may load the plugin beside the first, so another process that runs keeps what it has.
 * `isServing`: this one takes the turns, so that pid has been reused.
 */
export function hasEnded({ pid, startedAt }: Writer, { isServing }: { isServing: boolean }): boolean {
  if (pid === THIS_PROCESS.pid) return startedAt !== THIS_PROCESS.startedAt;
  return isServing || !isRunning(pid);
}
