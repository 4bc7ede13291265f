// Runs a patched scratch copy of the plugin through four turns, in a process of its own.
import { chmod, chown, mkdir, mkdtemp, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SEAM } from '../../patches/card/contract/seam';
import { run, type Finished, type RunOptions } from '../openclaw/run';
import { FACTORY_EXPORT, STEPS, type Job, type StepResult } from './rehearsal/protocol';

/** Several times what a rehearsal takes, so that a busy machine does not fail a good build. */
const TIMEOUT_MS = 90_000;
const OUTPUT_LINES = 25;
/** The user's secrets, proxies and OpenClaw settings stay behind. */
const INHERITED =
  /^(PATH|PATHEXT|SYSTEMROOT|WINDIR|LANG|LC_ALL|LD_LIBRARY_PATH|OPENSSL_CONF|NODE_COMPILE_CACHE)$/i;

export interface RehearsalOptions {
  pluginRoot: string;
  /** The live bundle's path. It is never written to. */
  bundle: string;
  patched: Buffer;
  /** The user's Node, and their `openclaw` package. */
  node: string;
  core: string;
  /** Whose those programs are, where we are root and they are not. */
  user?: RunOptions['user'];
  /** The built `rehearsal/child.ts`. */
  childScript: string;
  env: NodeJS.ProcessEnv;
}

export interface Rehearsal {
  passed: boolean;
  /** One line for each step, and after a failure the end of the plugin's output. Holds no secret. */
  report: string;
}

function scratchEnv(home: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const folders = ['HOME', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA', 'TMPDIR', 'TEMP', 'TMP'];
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => INHERITED.test(name))),
    ...Object.fromEntries(folders.map((name) => [name, home])),
    OPENCLAW_STATE_DIR: join(home, '.openclaw'),
    NO_COLOR: '1',
  };
}

function judge(results: StepResult[], finished: Finished): Rehearsal {
  const byStep = new Map<string, string[]>(results.map(({ step, problems }) => [step, problems]));
  const hasPassed = (step: string) => byStep.get(step)?.length === 0;
  const lines = Object.entries(STEPS).flatMap(([step, title]) => {
    const problems = byStep.get(step);
    if (hasPassed(step)) return [`${title}: passed`];
    if (problems) return [`${title}: FAILED`, ...problems.map((problem) => `  ${problem}`)];
    return [`${title}: ${step === 'load' || hasPassed('load') ? 'DID NOT FINISH' : 'not run'}`];
  });
  if (finished.timedOut) lines.push(`The rehearsal was stopped at its time limit of ${TIMEOUT_MS / 1000} s.`);
  else if (finished.exitCode !== 0)
    lines.push(`The rehearsal ended early (exit code ${finished.exitCode ?? 'none'}).`);

  const passed = finished.exitCode === 0 && Object.keys(STEPS).every(hasPassed);
  const output = `${finished.stdout}\n${finished.stderr}`.split('\n').filter((line) => line.trim());
  if (!passed && output.length > 0) {
    lines.push('Its output ends:', ...output.slice(-OUTPUT_LINES).map((line) => `  ${line.slice(0, 300)}`));
  }
  return { passed, report: lines.join('\n') };
}

/** The folder itself stays root's, so that the user cannot put a link in place of the results that root reads. */
async function handOver(scratch: string, { uid, gid }: NonNullable<RunOptions['user']>): Promise<void> {
  for (const name of await readdir(scratch, { recursive: true })) await chown(join(scratch, name), uid, gid);
  await chown(scratch, 0, gid);
  await chmod(scratch, 0o710);
}

async function rehearseIn(scratch: string, options: RehearsalOptions): Promise<Rehearsal> {
  const { pluginRoot, bundle, patched, node, core, user, childScript, env } = options;
  const [home, script] = [join(scratch, 'home'), join(scratch, 'child.mjs')];
  const [patchedFile, resultsFile] = [join(scratch, 'patched.mjs'), join(scratch, 'results.jsonl')];
  const job: Job = { pluginRoot, bundle, core, patchedFile, resultsFile, copy: join(home, 'plugin') };
  await mkdir(join(home, '.openclaw'), { recursive: true });
  // In the desktop app the script lies inside an archive, which the user's Node cannot read.
  await writeFile(script, await readFile(childScript));
  await writeFile(patchedFile, [patched, `\nexport { ${SEAM.factory} as ${FACTORY_EXPORT} };\n`]);
  await writeFile(resultsFile, '');
  if (user) await handOver(scratch, user);

  const finished = await run([node, script, JSON.stringify(job)], {
    cwd: home,
    env: scratchEnv(home, env),
    user,
    timeoutMs: TIMEOUT_MS,
  });
  const lines = (await readFile(job.resultsFile, 'utf8')).split('\n').slice(0, -1);
  const results = lines.map((line) => JSON.parse(line) as StepResult);
  return judge(results, finished);
}

/** Never rejects: whatever stops it is in the report. */
export async function rehearse(options: RehearsalOptions): Promise<Rehearsal> {
  let scratch: string | undefined;
  try {
    // Root's own temp folder may be closed to others, as it is on macOS.
    const parent = options.user ? '/tmp' : tmpdir();
    scratch = await realpath(await mkdtemp(join(parent, 'feishu-patch-rehearsal-')));
    return await rehearseIn(scratch, options);
  } catch (error) {
    return { passed: false, report: `Prepare a scratch folder: FAILED\n  ${String(error)}` };
  } finally {
    // A leftover in the temp folder is no reason to lose the verdict.
    if (scratch) await rm(scratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }
}
