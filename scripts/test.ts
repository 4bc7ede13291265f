// `npm test`, and with an argument, `npm run test:builds`, `test:package` or `test:windows`. Sums its suites up.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { onDisplay, succeeds, tsx, type CommandLine } from './programs';
import { summarise, tallyOf, type Tally } from './tally';

const REPORT = resolve('test-results/report.json');

function runSuite(command: CommandLine): Tally {
  rmSync(REPORT, { force: true });
  const succeeded = succeeds(command, { PLAYWRIGHT_JSON_OUTPUT_FILE: REPORT });
  return tallyOf(existsSync(REPORT) ? JSON.parse(readFileSync(REPORT, 'utf8')) : undefined, succeeded);
}

function verifyPatch(): Tally {
  const passed = Number(succeeds(tsx('patches/tools/verify.ts')));
  return { passed, failed: 1 - passed, skipped: 0 };
}

const vitest = (...flags: string[]) =>
  runSuite([
    process.execPath,
    'node_modules/vitest/vitest.mjs',
    'run',
    '--reporter=default',
    '--reporter=json',
    `--outputFile.json=${REPORT}`,
    ...flags,
  ]);

const playwright = (...projects: string[]) =>
  runSuite(
    onDisplay([
      process.execPath,
      'node_modules/@playwright/test/cli.js',
      'test',
      '--reporter=list,json',
      ...projects.map((name) => `--project=${name}`),
    ]),
  );

function runLane(lane?: string): Tally[] {
  const slowTests = (...files: string[]) => vitest('--config=e2e/builds/vitest.config.ts', ...files);
  if (lane === 'package' || lane === 'windows') return [playwright(lane)];
  // With versions named, only their own gateways are of interest.
  if (lane === 'builds')
    return process.env.FPM_VERSIONS ? [slowTests('e2e/builds')] : [slowTests(), playwright('slow')];
  return [verifyPatch(), vitest(), playwright('chromium', 'electron')];
}

const tallies = runLane(process.argv[2]);
const { ok, lines } = summarise(tallies, !process.env.FPM_NO_SKIPS);
console.log(`\n${lines.join('\n')}`);
process.exitCode = ok ? 0 : 1;
