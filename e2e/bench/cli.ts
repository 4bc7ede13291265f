// `feishu-patch status` against a bare Node, and as the number of installs grows.
import { execFileSync } from 'node:child_process';
import { CLI, Home } from '../support/home';
import { addStoppedBot } from '../support/stopped-bot';

const ROUNDS = 31;
const COUNTS = [1, 10, 100];

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

async function patchedHome(count: number): Promise<Home> {
  const home = new Home();
  for (let n = 0; n < count; n++) await addStoppedBot(home, { stateDir: `.openclaw-bot${n}` });
  await home.cli('install', '--all');
  const patched = (await home.cli('status')).stdout.match(/ patched$/gm)?.length;
  if (patched !== count) throw new Error(`Expected ${count} patched installs, and status shows ${patched}.`);
  return home;
}

function timeOf(home: Home, ...args: string[]): number {
  const began = performance.now();
  execFileSync(process.execPath, args, { env: home.env });
  return performance.now() - began;
}

const homes: Home[] = [];
for (const count of COUNTS) homes.push(await patchedHome(count));
// In turn, so that all meet the same load.
const rounds = Array.from({ length: ROUNDS }, () => [
  timeOf(homes[0]!, '-e', '0'),
  ...homes.map((home) => timeOf(home, CLI, 'status')),
]);
for (const home of homes) home.remove();

const column = (index: number) => median(rounds.map((round) => round[index] ?? NaN));
const [bare, one, ten, hundred] = [column(0), column(1), column(2), column(3)];
const ms = (value: number) => `${value.toFixed(1)} ms`;
const [early, late] = [(ten - one) / 9, (hundred - ten) / 90];

const results = [
  { measure: 'status, 1 install, to `node -e 0`', ours: one, base: bare, limit: 3 },
  // Linear growth gives 1. The rest is room for noise.
  { measure: 'each install from 10 to 100, to each from 1 to 10', ours: late, base: early, limit: 1.25 },
];
console.log(`Median of ${ROUNDS}. 10 installs: ${ms(ten)}; 100 installs: ${ms(hundred)}.`);
console.table(
  results.map(({ measure, ours, base, limit }) => ({
    measure,
    ours: ms(ours),
    base: ms(base),
    ratio: (ours / base).toFixed(2),
    target: `≤ ${limit}`,
  })),
);
if (!results.every(({ ours, base, limit }) => ours <= base * limit)) process.exitCode = 1;
