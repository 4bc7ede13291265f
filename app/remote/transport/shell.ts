// SSH, wsl.exe and docker exec differ only in how they start `sh` on the other machine.
import type { Readable, Writable } from 'node:stream';
import type { Command } from '../../openclaw/run';

export interface Shell {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Lets go of it. What runs there sees its input end. */
  close(): void;
}

/** Through a program on this computer. */
export async function childShell([program, ...args]: Command, env: NodeJS.ProcessEnv): Promise<Shell> {
  const { spawn } = await import('node:child_process');
  const child = spawn(program, args, { env, windowsHide: true });
  const { stdin, stdout, stderr } = child;
  child.on('error', (error) => stdout.destroy(error));
  return {
    stdin,
    stdout,
    stderr,
    // The program is not killed: it may take down an operation that has yet to finish.
    close() {
      stdin.end();
      stdout.destroy();
      stderr.destroy();
      child.unref();
    },
  };
}
