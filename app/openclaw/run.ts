import { spawn } from 'node:child_process';

/** A program with its leading arguments, such as Node and a script. Never given to a shell. */
export type Command = readonly [program: string, ...args: string[]];

export interface RunOptions {
  timeoutMs: number;
  /** Ends the program early. */
  signal?: AbortSignal;
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  encoding?: BufferEncoding;
  /** Whom to run it as. Only root may set this. */
  user?: { uid: number; gid: number };
}

export interface Finished {
  /** Null if the program could not start or was ended by a signal. */
  exitCode: number | null;
  timedOut: boolean;
  stdout: string;
  stderr: string;
}

const MAX_OUTPUT_CHARS = 8 * 2 ** 20;
const PIPE_GRACE_MS = 200;

/** Runs a program to its end or its time limit. Never rejects. */
export function run([program, ...args]: Command, options: RunOptions): Promise<Finished> {
  const result: Finished = { exitCode: null, timedOut: false, stdout: '', stderr: '' };
  return new Promise<Finished>((resolve) => {
    const { env, cwd, user, signal, timeoutMs, encoding = 'utf8' } = options;
    const child = spawn(program, args, {
      env,
      cwd,
      ...user,
      signal,
      killSignal: 'SIGKILL',
      stdio: ['ignore', 'pipe', 'pipe'],
      windowsHide: true,
    });
    let timer = setTimeout(() => {
      result.timedOut = true;
      child.kill('SIGKILL');
    }, timeoutMs);
    const finish = () => {
      clearTimeout(timer);
      child.stdout.destroy();
      child.stderr.destroy();
      resolve(result);
    };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding(encoding).on('data', (text: string) => {
        if (result[name].length < MAX_OUTPUT_CHARS) result[name] += text;
      });
    }
    child.on('error', (error) => {
      result.stderr += error.message;
      finish();
    });
    child.on('exit', (code) => {
      result.exitCode = code;
      clearTimeout(timer);
      // A daemon that the program left behind may hold the pipes open for ever.
      timer = setTimeout(finish, PIPE_GRACE_MS);
    });
    child.on('close', finish);
  }).catch((error: unknown) => ({ ...result, stderr: String(error) }));
}
