// Runs a patched scratch copy of the plugin through four turns, and after a failure an unpatched one as a control.
import { join } from 'node:path';
import { readBlock } from '../engine/block';
import { CONTROL_STEPS, STEPS, type RehearsalTask, type StepResult } from './rehearsal/protocol';
import { runOnCopy, type Programs, type ScratchOutcome } from './scratch/run';

/** Several times what a rehearsal takes, so that a busy machine does not fail a good build. */
const TIMEOUT_MS = 90_000;
const OUTPUT_LINES = 25;
/** The user's secrets, proxies and OpenClaw settings are not passed on. */
const INHERITED =
  /^(PATH|PATHEXT|SYSTEMROOT|WINDIR|LANG|LC_ALL|LD_LIBRARY_PATH|OPENSSL_CONF|NODE_COMPILE_CACHE)$/i;

export interface RehearsalOptions extends Programs {
  /** As `appendBlock` makes it. */
  patched: Buffer;
  env: NodeJS.ProcessEnv;
}

export interface Rehearsal {
  passed: boolean;
  /** `not-checked`: the plugin fails the rehearsal without the patch too, so nothing is known of the patch. */
  verdict: 'compatible' | 'incompatible' | 'not-checked';
  /** One line for each step, and after a failure the end of the plugin's output. Holds no secret. */
  report: string;
}

interface Attempt {
  passed: boolean;
  /** Stopped from outside, which a machine that is short of time or memory does to a good build too. */
  wasKilled: boolean;
  lines: string[];
}

const indent = (line: string) => `  ${line}`;

function scratchEnv(home: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const folders = ['HOME', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA', 'TMPDIR', 'TEMP', 'TMP'];
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => INHERITED.test(name))),
    ...Object.fromEntries(folders.map((name) => [name, home])),
    OPENCLAW_STATE_DIR: join(home, '.openclaw'),
    NO_COLOR: '1',
  };
}

function summarise(steps: Record<string, string>, outcome: ScratchOutcome<StepResult>): Attempt {
  const { results, exitCode, timedOut, stdout, stderr } = outcome;
  const byStep = new Map<string, string[]>(results.map(({ step, problems }) => [step, problems]));
  const hasPassed = (step: string) => byStep.get(step)?.length === 0;
  const lines = Object.entries(steps).flatMap(([step, title]) => {
    const problems = byStep.get(step);
    if (hasPassed(step)) return [`${title}: passed`];
    if (problems) return [`${title}: FAILED`, ...problems.map(indent)];
    return [`${title}: ${step === 'load' || hasPassed('load') ? 'DID NOT FINISH' : 'not run'}`];
  });
  if (timedOut) lines.push(`The rehearsal was stopped at its time limit of ${TIMEOUT_MS / 1000} s.`);
  else if (exitCode !== 0) lines.push(`The rehearsal ended early (exit code ${exitCode ?? 'none'}).`);

  const passed = exitCode === 0 && Object.keys(steps).every(hasPassed);
  const output = `${stdout}\n${stderr}`.split('\n').filter((line) => line.trim());
  if (!passed && output.length > 0) {
    lines.push('Its output ends:', ...output.slice(-OUTPUT_LINES).map((line) => indent(line.slice(0, 300))));
  }
  return { passed, wasKilled: exitCode === null, lines };
}

async function attempt(options: RehearsalOptions, task: RehearsalTask, source: Buffer): Promise<Attempt> {
  try {
    const envFor = (home: string) => scratchEnv(home, options.env);
    const outcome = await runOnCopy<StepResult>({ ...options, source, task, envFor, timeoutMs: TIMEOUT_MS });
    return summarise(task === 'control' ? CONTROL_STEPS : STEPS, outcome);
  } catch (error) {
    const lines = ['Prepare a scratch folder: FAILED', indent(String(error))];
    return { passed: false, wasKilled: true, lines };
  }
}

const toRehearsal = (verdict: Rehearsal['verdict'], lines: string[]): Rehearsal => ({
  passed: verdict === 'compatible',
  verdict,
  report: lines.join('\n'),
});

/** Never rejects: whatever stops it is in the report. */
export async function rehearse(options: RehearsalOptions): Promise<Rehearsal> {
  const { patched } = options;
  const first = await attempt(options, 'patched', patched);
  if (first.passed) return toRehearsal('compatible', first.lines);

  const control = await attempt(options, 'control', readBlock(patched)?.pristine ?? patched);
  // The control shows that the machine can run a rehearsal now, but not that it could a moment ago.
  const last = control.passed && first.wasKilled ? await attempt(options, 'patched', patched) : first;
  if (last.passed) return toRehearsal('compatible', last.lines);
  const lines = [...last.lines, 'Control, without the patch:', ...control.lines.map(indent)];
  return toRehearsal(control.passed ? 'incompatible' : 'not-checked', lines);
}
