// Runs one scan at a time, and merges the requests made meanwhile into one more. Safe in a browser.

/** Scans the bots with these ids, or everything if there is no list. */
export type Rescan = (bots?: string[]) => Promise<void>;

/** The returned function resolves once a scan that began after the call has finished. */
export function createRescanQueue(scan: Rescan): Rescan {
  let last = Promise.resolve();
  let pending: { bots?: string[] } | undefined;

  function runPending(): Promise<void> {
    const bots = pending?.bots;
    pending = undefined;
    return scan(bots);
  }

  return (bots) => {
    if (pending) {
      pending.bots = pending.bots && bots && [...new Set([...pending.bots, ...bots])];
    } else {
      last = last.then(runPending, runPending);
      pending = { bots };
    }
    return last;
  };
}
