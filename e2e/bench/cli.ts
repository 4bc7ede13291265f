// `feishu-patch status` against a bare Node, and as the number of installs grows.
import { execFileSync } from 'node:child_process';
import { prepareRig } from '../rig/rig';
import { CLI, Home } from '../support/home';
import { addStoppedBot } from '../support/stopped-bot';
import { median } from './median';

const ROUNDS = 31;

const ms = (value: number) => `${value.toFixed(1)} ms`;

/** A command that must print `expected` this many times. */
const timed =
  (env: NodeJS.ProcessEnv, args: string[], expected = /^$/g, times = 1) =>
  () => {
    // NODE_EXTRA_CA_CERTS and its like slow every start of Node, which would flatter the ratio.
    const plain = Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('NODE_')));
    const began = performance.now();
    const output = execFileSync(process.execPath, args, {
      env: { ...plain, FEISHU_PATCH_HOME_ONLY: '1' },
      stdio: 'pipe',
    });
    const time = performance.now() - began;
    if (output.toString().match(expected)?.length !== times) throw new Error(`Unexpected: ${String(output)}`);
    return time;
  };

async function statusOf(count: number) {
  const home = new Home();
  process.once('exit', () => home.remove());
  for (let n = 0; n < count; n++) await addStoppedBot(home, { stateDir: `.openclaw-bot${n}` });
  await home.cli('install', '--all');
  return timed(home.env, [CLI, 'status'], / patched$/gm, count);
}

/** The median time of each. They take turns, so that all meet the same load. */
function race(...commands: (() => number)[]): number[] {
  const rounds = Array.from({ length: ROUNDS }, () => commands.map((command) => command()));
  return commands.map((_, index) => median(rounds.map((round) => round[index] ?? NaN)));
}

const bareNode = timed(process.env, ['-e', '0']);
const growth = race(bareNode, await statusOf(1), await statusOf(10), await statusOf(100));
const [bare = NaN, one = NaN, ten = NaN, hundred = NaN] = growth;

const rig = await prepareRig({ patched: true });
const [bareBeside = NaN, live = NaN] = await rig
  .start()
  .then(() => race(bareNode, timed(rig.env, [CLI, 'status'], /live: /g)))
  .finally(() => rig.close());

const results = [
  { measure: 'status to `node -e 0`, gateway stopped', ours: one, base: bare, limit: 2.5 },
  { measure: 'status to `node -e 0`, gateway running', ours: live, base: bareBeside, limit: 2.5 },
  {
    measure: 'each install from 10 to 100, to each from 1 to 10',
    ours: (hundred - ten) / 90,
    base: (ten - one) / 9,
    // Linear growth gives 1. The rest is room for noise.
    limit: 1.25,
  },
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
