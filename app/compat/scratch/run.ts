// Runs one of our scripts on a scratch copy of the plugin: with the bot's own Node and OpenClaw, and as its user.
import { chmod, chown, mkdir, mkdtemp, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SEAM } from '../../../patches/card/contract/seam';
import { run, type Finished, type RunOptions } from '../../openclaw/run';
import { SEAM_EXPORT, type ScratchInput } from './input';

export interface Programs {
  pluginRoot: string;
  /** The live bundle's path. It is never written to. */
  bundle: string;
  /** The user's Node, and their `openclaw` package. */
  node: string;
  core: string;
  /** Whose those programs are, where we are root and they are not. */
  user?: RunOptions['user'];
  /** The built script to run. */
  childScript: string;
}

export interface ScratchRun extends Programs {
  /** What the copy gets as its bundle. */
  source: Buffer;
  task: unknown;
  /** Given a folder that the process may write to. */
  envFor: (home: string) => NodeJS.ProcessEnv;
  timeoutMs: number;
}

export interface ScratchOutcome<Result> extends Finished {
  results: Result[];
}

const EXPORT_SEAM = `
export const ${SEAM_EXPORT} = { ${[SEAM.factory, ...SEAM.required].join(', ')} };
`;

/** The folder itself stays root's, so that the user cannot put a link in place of the results that root reads. */
async function chownForUser(scratch: string, { uid, gid }: NonNullable<RunOptions['user']>): Promise<void> {
  for (const name of await readdir(scratch, { recursive: true })) await chown(join(scratch, name), uid, gid);
  await chown(scratch, 0, gid);
  await chmod(scratch, 0o710);
}

async function runIn<Result>(scratch: string, options: ScratchRun): Promise<ScratchOutcome<Result>> {
  const { pluginRoot, bundle, node, core, user, task, timeoutMs } = options;
  const [home, script] = [join(scratch, 'home'), join(scratch, 'child.mjs')];
  const [sourceFile, resultsFile] = [join(scratch, 'bundle.mjs'), join(scratch, 'results.jsonl')];
  const copy = join(home, 'plugin');
  const input: ScratchInput<unknown> = { pluginRoot, bundle, core, sourceFile, resultsFile, copy, task };
  await mkdir(join(home, '.openclaw'), { recursive: true });
  // In the desktop app the script lies inside an archive, which the user's Node cannot read.
  await writeFile(script, await readFile(options.childScript));
  await writeFile(sourceFile, [options.source, EXPORT_SEAM]);
  await writeFile(resultsFile, '');
  if (user) await chownForUser(scratch, user);

  const env = options.envFor(home);
  const finished = await run([node, script, JSON.stringify(input)], { cwd: home, env, user, timeoutMs });
  const lines = (await readFile(resultsFile, 'utf8')).split('\n').slice(0, -1);
  return { ...finished, results: lines.map((line) => JSON.parse(line) as Result) };
}

/** Rejects only if the scratch folder cannot be prepared or read. */
export async function runOnCopy<Result>(options: ScratchRun): Promise<ScratchOutcome<Result>> {
  // Root's own temp folder may be closed to others, as it is on macOS.
  const parent = options.user ? '/tmp' : tmpdir();
  const scratch = await realpath(await mkdtemp(join(parent, 'feishu-patch-copy-')));
  try {
    return await runIn(scratch, options);
  } finally {
    // A leftover in the temp folder is no reason to lose the results.
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }
}
