// `npm test`, and with an argument, `npm run test:builds`, `test:package` or `test:windows`. Sums its suites up.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { onDisplay, succeeds, tsx, type CommandLine } from './programs';
import { summarise, tallyOf, type Tally } from './tally';

const VITEST_REPORT = resolve('test-results/vitest.json');
const PLAYWRIGHT_REPORT = resolve('test-results/playwright.json');

async function runSuite([program, ...args]: CommandLine, report: string, env = {}): Promise<Tally> {
  rmSync(report, { force: true });
  const runner = spawn(program, args, { stdio: 'inherit', env: { ...process.env, ...env } });
  await once(runner, 'exit');
  const counts: unknown = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')) : undefined;
  return tallyOf(counts, runner.exitCode === 0);
}

function verifyPatch(): Tally {
  const passed = Number(succeeds(tsx('patches/tools/verify.ts')));
  return { passed, failed: 1 - passed, skipped: 0 };
}

const vitest = (...flags: string[]) =>
  runSuite(
    [
      process.execPath,
      'node_modules/vitest/vitest.mjs',
      'run',
      '--reporter=default',
      '--reporter=json',
      `--outputFile.json=${VITEST_REPORT}`,
      ...flags,
    ],
    VITEST_REPORT,
  );

const playwright = (...flags: string[]) =>
  runSuite(
    onDisplay([
      process.execPath,
      'node_modules/@playwright/test/cli.js',
      'test',
      '--reporter=list,json',
      ...flags,
    ]),
    PLAYWRIGHT_REPORT,
    // A runner that redraws its lines would wipe out the other's.
    { PLAYWRIGHT_JSON_OUTPUT_FILE: PLAYWRIGHT_REPORT, PLAYWRIGHT_FORCE_TTY: '0' },
  );

/** A lane's two runners work side by side: either alone leaves the processor idle while its tests wait. */
async function runLane(lane?: string): Promise<Tally[]> {
  const slowTests = (...flags: string[]) => vitest('--config=e2e/builds/vitest.config.ts', ...flags);
  if (lane === 'package' || lane === 'windows') return [await playwright(`--project=${lane}`)];
  // With versions named, only their own gateways are of interest.
  if (lane === 'builds' && process.env.FPM_VERSIONS) return [await slowTests('e2e/builds')];
  // Four gateways at a time in all. Two cores are busy with that many, and more only bring each nearer its time limits.
  if (lane === 'builds') return Promise.all([slowTests(), playwright('--project=slow', '--workers=1')]);
  const patch = verifyPatch();
  return [patch, ...(await Promise.all([vitest(), playwright('--project=chromium', '--project=electron')]))];
}

const tallies = await runLane(process.argv[2]);
const { ok, lines } = summarise(tallies, !process.env.FPM_NO_SKIPS);
console.log(`\n${lines.join('\n')}`);
process.exitCode = ok ? 0 : 1;
