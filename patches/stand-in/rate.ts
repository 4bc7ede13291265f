import { Refusal, type Tenant } from './protocol';

export interface Limit {
  calls: number;
  perMs: number;
  code: number;
}

/** Sliding windows, which are stricter than any fixed window of the same size. */
export class RateLimiter {
  readonly #recent = new Map<string, number[]>();

  constructor(
    private readonly tenant: Tenant,
    private readonly limit: Limit,
  ) {}

  /** Counts one call, or refuses it. */
  take(key: string): void {
    if (!this.tenant.switches.rateLimits) return;
    const { calls, perMs, code } = this.limit;
    const now = this.tenant.clock.now();
    const times = (this.#recent.get(key) ?? []).filter((time) => now - time < perMs);
    if (times.length >= calls) {
      const resetSeconds = Math.ceil(((times[0] ?? now) + perMs - now) / 1000);
      const headers = { 'x-ogw-ratelimit-limit': `${calls}`, 'x-ogw-ratelimit-reset': `${resetSeconds}` };
      throw new Refusal(code, 'request trigger frequency limit', code === 99991400 ? { headers } : {});
    }
    this.#recent.set(key, [...times, now]);
  }

  clear(): void {
    this.#recent.clear();
  }
}
