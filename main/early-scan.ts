import type { Manager } from '../app/manager/api';

/**
 * Scans once `start` resolves, and answers the page's first scan with the result, unless something has changed since.
 * The scan then runs while the page loads, and not after it.
 */
export function withEarlyScan(manager: Manager, start: Promise<void>): Manager {
  let early: ReturnType<Manager['scan']> | undefined;
  let hasBeenAsked = false;
  void start.then(() => {
    if (!hasBeenAsked) early = manager.scan({});
  });
  manager.subscribe(() => (early = undefined));
  return {
    ...manager,
    scan(request) {
      const result = (!request.bots && early) || manager.scan(request);
      hasBeenAsked = true;
      early = undefined;
      return result;
    },
  };
}
