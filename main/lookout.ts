// The heart of "Keep watch": notices that an update removed the patch. It never writes to a plugin.
import * as v from 'valibot';
import type { Install, Manager } from '../app/manager/api';
import type { Stored } from './stored';

/** File events are lost during sleep and on network shares, so it also looks by the clock. */
const LOOK_EVERY_MS = 15 * 60_000;

/** The losses that the user has been told of, each as an install's id and its bundle's hash. */
export const Announced = v.object({ losses: v.array(v.string()) });
export type Announced = v.InferOutput<typeof Announced>;

export interface LookoutOptions {
  manager: Manager;
  announced: Stored<Announced>;
  /** Called once for each loss, after the compatibility check if the build needed one. */
  announce: (install: Install) => void;
  /** Called after each look, with all that are still without the patch. */
  report: (lost: Install[]) => void;
}

const keyOf = ({ id, sha256 }: Install) => `${id} ${sha256}`;

/** Watches until the returned function is called. */
export function startLookout({ manager, announced, announce, report }: LookoutOptions): () => void {
  let known = announced.read()?.losses ?? [];
  let stopped = false;

  async function checked(install: Install): Promise<Install> {
    if (install.support) return install;
    // No consent is given here, so code that is not a published release is never run unasked.
    const adoption = await manager.adopt({ id: install.id });
    return adoption.ok ? adoption.value.install : install;
  }

  async function look(): Promise<void> {
    const scan = await manager.scan({});
    if (!scan.ok) return;
    const lost = scan.value.installs.filter(
      (found) => found.lost && found.active !== false && !found.practice,
    );
    for (const install of lost.filter((found) => !known.includes(keyOf(found)))) {
      if (stopped) return;
      const outcome = await checked(install);
      if (!stopped) announce(outcome);
    }
    if (stopped) return;
    // A repaired install drops out of the list, so losing the patch again is news again.
    const losses = lost.map(keyOf);
    if (losses.join() !== known.join()) announced.write({ losses });
    known = losses;
    report(lost);
  }

  // One look at a time, and at most one waiting behind it.
  let last = Promise.resolve();
  let waiting = false;
  function lookSoon(): void {
    if (waiting) return;
    waiting = true;
    last = last
      .then(() => {
        waiting = false;
        return stopped ? undefined : look();
      })
      .catch((error: unknown) => console.error(error));
  }

  const unsubscribe = manager.subscribe((event) => event.type === 'changed' && lookSoon());
  const timer = setInterval(lookSoon, LOOK_EVERY_MS);
  lookSoon();
  return () => {
    stopped = true;
    unsubscribe();
    clearInterval(timer);
  };
}
