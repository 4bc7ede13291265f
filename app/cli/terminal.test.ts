import { afterEach, expect, it, vi } from 'vitest';
import { timeOf } from './terminal';

afterEach(() => vi.unstubAllEnvs());

it.each(['UTC', 'Asia/Shanghai', 'America/St_Johns'])('writes a time as the clocks in %s show it', (zone) => {
  vi.stubEnv('TZ', zone);
  for (const at of [Date.UTC(2026, 0, 1, 0, 5, 9), Date.UTC(2026, 6, 31, 23, 59, 59, 999)])
    expect(timeOf(at)).toBe(new Date(at).toLocaleString('sv'));
});
