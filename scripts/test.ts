// `npm test`, and with the argument `package`, `npm run test:package`. Runs every suite, then sums them up.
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

const vitest = () =>
  runSuite([
    process.execPath,
    'node_modules/vitest/vitest.mjs',
    'run',
    '--reporter=default',
    '--reporter=json',
    `--outputFile.json=${REPORT}`,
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

const tallies =
  process.argv[2] === 'package'
    ? [playwright('package')]
    : [verifyPatch(), vitest(), playwright('chromium', 'electron')];
const { ok, lines } = summarise(tallies, !process.env.FPM_NO_SKIPS);
console.log(`\n${lines.join('\n')}`);
process.exitCode = ok ? 0 : 1;
