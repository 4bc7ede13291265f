// Keeps all the cards of one Feishu app within its rate limits: 50 calls a second and 1,000 a minute to each endpoint.
import { sleep } from './refusals';

/** A little under the limits, since requests do not arrive as evenly as they leave. */
const WINDOWS = [
  { calls: 10, ms: 250 },
  { calls: 950, ms: 60_000 },
];
const REMEMBERED = Math.max(...WINDOWS.map(({ calls }) => calls));

/** Every write is metered, so a card is written about once a second and the typewriter bridges the gap. */
const PACE_MS = 1050;
/** With many cards they share 800 writes a minute, which leaves room to close them. */
const SHARE_MS = 75;

export class AppLoad {
  /** How many cards have something to write. */
  writers = 0;
  private readonly departures = new Map<string, number[]>();

  get paceMs(): number {
    return Math.max(PACE_MS, this.writers * SHARE_MS);
  }

  /** Resolves when a call to the endpoint may leave. Calls leave in the order that they asked. */
  async admit(endpoint: string): Promise<void> {
    const times = this.departures.get(endpoint) ?? [];
    this.departures.set(endpoint, times);
    const now = performance.now();
    const at = Math.max(now, ...WINDOWS.map(({ calls, ms }) => (times.at(-calls) ?? -Infinity) + ms));
    if (times.push(at) > REMEMBERED) times.shift();
    if (at > now) await sleep(at - now);
  }
}
