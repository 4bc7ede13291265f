let last = Promise.resolve();

/**
 * Resolves in a turn of the event loop that no other caller shares. A scan takes one for each install,
 * since in the desktop app every click passes through this process.
 */
export const yieldToEventLoop = (): Promise<void> =>
  (last = last.then(() => new Promise((go) => setImmediate(go))));
