// SSH, a local `sh` and wsl.exe differ only in how they start a shell.
import type { Socket } from 'node:net';
import { PassThrough, type Readable, type Writable } from 'node:stream';
import { formatCommand } from '../../common/command';
import { ignore } from '../../engine/durable';
import type { Command } from '../../openclaw/run';

export interface Shell {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Closes the streams. The remote process sees the end of its input. */
  close(): void;
}

/** Starts a script of `sh` in some place. What is then written to the shell is that script's input. */
export type Launch = (script: string) => Promise<Shell>;

export const quoted = (...words: readonly string[]): string => formatCommand(words, 'linux');

/** The script is sent as one compound command, so `sh` has read all of it before any of it runs. */
export const launchIn =
  (open: () => Promise<Shell>): Launch =>
  async (script) => {
    const shell = await open();
    shell.stdin.on('error', ignore).write(`{\n${script}\nexit\n}\n`);
    return shell;
  };

/** A program of this computer's. It is never killed, not even by Ctrl+C: that could end an operation half-way. */
export async function childShell([program, ...args]: Command, env: NodeJS.ProcessEnv): Promise<Shell> {
  const { spawn } = await import('node:child_process');
  const child = spawn(program, args, { env, windowsHide: true, detached: process.platform !== 'win32' });
  const stdout = child.stdout.pipe(new PassThrough());
  child.on('error', (error) => stdout.on('error', ignore).destroy(error));
  return {
    stdin: child.stdin.on('error', ignore),
    stdout,
    stderr: child.stderr,
    close() {
      child.stdin.end();
      stdout.destroy();
      // Its output is drained, since a write to a closed pipe would end it.
      for (const stream of [child.stdout.unpipe(), child.stderr]) (stream.resume() as Socket).unref();
      child.unref();
    },
  };
}
