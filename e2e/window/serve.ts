import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI } from '../support/home';

export interface Served {
  url: string;
  isRunning: () => boolean;
  stop: (signal?: NodeJS.Signals) => Promise<void>;
}

/** Runs the built `feishu-patch ui`. `wrapper` is a command to run it under. */
export async function serve(
  env: NodeJS.ProcessEnv,
  wrapper: string[] = [],
  cli = CLI,
  more: string[] = [],
): Promise<Served> {
  const [program = process.execPath, ...args] = [
    ...wrapper,
    process.execPath,
    cli,
    'ui',
    '--no-open',
    '--port',
    '0',
    ...more,
  ];
  const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const url = await new Promise<string>((resolve, reject) => {
    let printed = '';
    child.stdout.on('data', (chunk: Buffer) => {
      const [, address] = /(http:\S+#token=[\w-]+)\s/.exec((printed += chunk.toString())) ?? [];
      if (address) resolve(address);
    });
    exited.then(() => reject(new Error(`feishu-patch ui ended, having printed:\n${printed}`)), reject);
  });
  return {
    url,
    isRunning: () => !child.killed,
    async stop(signal) {
      child.kill(signal);
      await exited;
    },
  };
}
