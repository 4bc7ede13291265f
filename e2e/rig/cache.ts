import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { lock } from 'proper-lockfile';
import { run, type Command, type RunOptions } from '../../app/openclaw/run';
import { CACHE_DIR } from '../../patches/tools/builds';
import { tryThrice } from '../../patches/tools/retry';

export const FILL_TIMEOUT_MS = 900_000;

/**
 * A folder of the cache, filled by whichever process asks first while the others wait.
 * It is filled in place, because conda and OpenClaw record absolute paths.
 */
export async function cached(name: string, fill: (folder: string) => Promise<void>): Promise<string> {
  const folder = join(CACHE_DIR, name);
  const marker = `${folder}.complete`;
  const isFilled = () => existsSync(marker) && existsSync(folder);
  if (isFilled()) return folder;
  await mkdir(dirname(folder), { recursive: true });
  const retries = { retries: FILL_TIMEOUT_MS / 1000, factor: 1, minTimeout: 1000 };
  const release = await lock(folder, { realpath: false, stale: 60_000, retries });
  try {
    if (isFilled()) return folder;
    console.warn(`Filling the test cache, once: ${folder}`);
    await tryThrice(async () => {
      for (const leftover of [marker, folder]) await rm(leftover, { recursive: true, force: true });
      await fill(folder);
    });
    await writeFile(marker, '');
    return folder;
  } finally {
    await release();
  }
}

/** Runs a step of the set-up and returns its output; a failure names the command. */
export async function mustRun(command: Command, options: Partial<RunOptions> = {}): Promise<string> {
  const { exitCode, timedOut, stdout, stderr } = await run(command, {
    timeoutMs: FILL_TIMEOUT_MS,
    ...options,
  });
  if (exitCode === 0) return stdout;
  const outcome = timedOut ? 'timed out' : `failed (exit ${exitCode})`;
  throw new Error(`${command.join(' ')} ${outcome}:\n${(stdout + stderr).slice(-3000)}`);
}
