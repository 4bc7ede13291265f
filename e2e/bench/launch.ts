import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { desktopEnv, ELECTRON_FLAGS, runnableElectron } from '../electron/desktop';
import { ROOT, type Home } from '../support/home';

export const PARTS = join(ROOT, 'e2e', 'bench', 'window');
export const electron = runnableElectron() ?? process.exit(1);

/** From starting the process to the first frame that shows `selector`. */
export async function launchTime(home: Home, entry: string, selector: string): Promise<number> {
  const began = performance.now();
  const child = spawn(electron, [...ELECTRON_FLAGS, join(PARTS, 'stopwatch.cjs')], {
    env: { ...desktopEnv(home), BENCH_ENTRY: entry, BENCH_SELECTOR: selector },
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: 60_000,
  });
  let time: number | undefined;
  child.stdout.on('data', (text: Buffer) => text.includes('painted') && (time = performance.now() - began));
  await once(child, 'close');
  if (time === undefined) throw new Error(`${entry} never showed ${selector}`);
  return time;
}
