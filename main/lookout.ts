// The heart of "Keep watch": notices that an update removed the patch. It never writes to a plugin.
import * as v from 'valibot';
import type { Install, Manager, SituationKind } from '../app/manager/api';
import type { Stored } from './stored';

/** File events are lost during sleep and on network shares, so it also looks by the clock. */
const LOOK_EVERY_MS = 15 * 60_000;
/** At login the network is often a minute behind. Each further wait is twice as long. */
const FIRST_RETRY_MS = 60_000;
const LOSSES: SituationKind[] = ['lost', 'lost-pack'];

/** The losses that the user has been told of, each as an install's id and its bundle's hash. */
export const Announced = v.object({ losses: v.array(v.string()) });
export type Announced = v.InferOutput<typeof Announced>;

/** `repairable`: one click may put it back. `needs-a-look`: the check refused it, or the pack does not fit. */
export type Outlook = 'repairable' | 'needs-a-look';

export interface LookoutOptions {
  manager: Manager;
  announced: Stored<Announced>;
  /** Called once for each loss, and again if a check that had to wait then refuses the build. */
  announce: (install: Install, outlook: Outlook) => void;
  /** Called after each look, with all that are still without the patch. */
  report: (lost: Install[]) => void;
}

const keyOf = ({ id, sha256 }: Install) => `${id} ${sha256}`;

/** Watches until the returned function is called. */
export function startLookout({ manager, announced, announce, report }: LookoutOptions): () => void {
  let known = announced.read()?.losses ?? [];
  /** Losses whose check reached no verdict. */
  const undecided = new Map<string, { waitMs: number; timer?: NodeJS.Timeout }>();
  let stopped = false;

  async function outlookFor({ id, situation }: Install): Promise<Outlook | 'undecided'> {
    if (situation.action !== 'repair') return 'needs-a-look';
    if (!situation.others.includes('adopt')) return 'repairable';
    // No consent is given here, so code that is not a published release is never run unasked.
    const adoption = await manager.adopt({ id });
    if (adoption.ok) return 'repairable';
    return adoption.problem.transient ? 'undecided' : 'needs-a-look';
  }

  function retryLater(key: string, waitMs: number): void {
    const timer = setTimeout(() => {
      undecided.set(key, { waitMs });
      lookSoon();
    }, waitMs);
    undecided.set(key, { waitMs, timer });
  }

  async function assess(install: Install): Promise<void> {
    const key = keyOf(install);
    const earlier = undecided.get(key);
    if (known.includes(key) || earlier?.timer) return;
    const outlook = await outlookFor(install);
    if (stopped) return;
    undecided.delete(key);
    if (outlook === 'undecided')
      retryLater(key, earlier ? Math.min(2 * earlier.waitMs, LOOK_EVERY_MS) : FIRST_RETRY_MS);
    if (outlook === 'needs-a-look') announce(install, outlook);
    else if (!earlier) announce(install, 'repairable');
  }

  async function look(bots: string[] | undefined): Promise<void> {
    const scan = await manager.scan({ bots });
    if (!scan.ok) return;
    const lost = scan.value.installs.filter(
      ({ situation, practice }) => LOSSES.includes(situation.kind) && !practice,
    );
    for (const install of lost) if (!stopped) await assess(install);
    if (stopped) return;
    // A repaired install drops out of the list, so losing the patch again is news again. One out of reach stays.
    const unseen = (scan.value.machines ?? []).filter(({ state }) => state !== 'online');
    const losses = [
      ...known.filter((key) => unseen.some(({ id }) => key.startsWith(`${id}:`))),
      ...lost.map(keyOf).filter((key) => !undecided.has(key)),
    ];
    if (losses.join() !== known.join()) announced.write({ losses });
    known = losses;
    report(lost);
  }

  // One look at a time, and at most one waiting behind it.
  let last = Promise.resolve();
  let waiting: { bots?: string[] } | undefined;
  function lookSoon(bots?: string[]): void {
    if (waiting) return void (waiting.bots = waiting.bots && bots && [...waiting.bots, ...bots]);
    const next = (waiting = { bots });
    last = last
      .then(() => {
        waiting = undefined;
        return stopped ? undefined : look(next.bots);
      })
      .catch((error: unknown) => console.error(error));
  }

  const unsubscribe = manager.subscribe((event) => event.type === 'changed' && lookSoon(event.bots));
  const clock = setInterval(() => lookSoon(), LOOK_EVERY_MS);
  lookSoon();
  return () => {
    stopped = true;
    unsubscribe();
    clearInterval(clock);
    for (const { timer } of undecided.values()) clearTimeout(timer);
  };
}
