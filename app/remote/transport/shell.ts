// SSH, wsl.exe and docker exec differ only in how they start `sh` on the other machine.
import type { Readable, Writable } from 'node:stream';
import type { Command } from '../../openclaw/run';

export interface Shell {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Closes the streams. The remote process sees the end of its input. */
  close(): void;
}

/** A shell started by a local program, such as wsl.exe or docker. */
export async function childShell([program, ...args]: Command, env: NodeJS.ProcessEnv): Promise<Shell> {
  const { spawn } = await import('node:child_process');
  const child = spawn(program, args, { env, windowsHide: true });
  const { stdin, stdout, stderr } = child;
  child.on('error', (error) => stdout.destroy(error));
  return {
    stdin,
    stdout,
    stderr,
    // The program is not killed: that could end an operation that is still running.
    close() {
      stdin.end();
      stdout.destroy();
      stderr.destroy();
      child.unref();
    },
  };
}
