// Adds up what the test runners report.
import * as v from 'valibot';

export interface Tally {
  passed: number;
  failed: number;
  skipped: number;
}

const count = v.number();
const Report = v.union([
  v.pipe(
    v.object({ numPassedTests: count, numFailedTests: count, numTotalTests: count }),
    v.transform(({ numPassedTests: passed, numFailedTests: failed, numTotalTests: total }) => ({
      passed,
      failed,
      skipped: total - passed - failed,
    })),
  ),
  v.pipe(
    v.object({ stats: v.object({ expected: count, unexpected: count, flaky: count, skipped: count }) }),
    v.transform(({ stats }) => ({
      passed: stats.expected,
      failed: stats.unexpected + stats.flaky,
      skipped: stats.skipped,
    })),
  ),
]);

/** From vitest's or Playwright's JSON report. A runner that failed, or left no report, counts at least one failure. */
export function tallyOf(report: unknown, succeeded: boolean): Tally {
  const { success, output } = v.safeParse(Report, report);
  if (!success) return { passed: 0, failed: 1, skipped: 0 };
  return { ...output, failed: Math.max(output.failed, succeeded ? 0 : 1) };
}

export function summarise(tallies: Tally[], allowSkips: boolean): { ok: boolean; lines: string[] } {
  const sum = (key: keyof Tally) => tallies.reduce((total, tally) => total + tally[key], 0);
  const forbiddenSkips = !allowSkips && sum('skipped') > 0;
  return {
    ok: sum('failed') === 0 && !forbiddenSkips,
    lines: [
      ...(forbiddenSkips ? ['Tests were skipped, and FPM_NO_SKIPS allows none.'] : []),
      `${sum('passed')} passed, ${sum('failed')} failed, ${sum('skipped')} skipped`,
    ],
  };
}
