// Fetches published plugin builds through the user's own npm, so that their registry and proxy settings apply.
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { PLUGIN_PACKAGE } from './plugin-root';
import { run, type Command } from './run';

const DOWNLOAD_TIMEOUT_MS = 180_000;
const VERSION = /^\d[\w.+-]{0,63}$/;

/** npm as a script under the given Node: Windows cannot start `npm.cmd` without a shell. */
function npmBeside(node: string): Command {
  const script = [['..', 'lib'], []]
    .map((middle) => join(dirname(node), ...middle, 'node_modules', 'npm', 'bin', 'npm-cli.js'))
    .find((path) => existsSync(path));
  return script ? [node, script] : ['npm'];
}

/** Unpacks the published package into `target`, which appears whole or not at all. Runs none of its code. */
export async function downloadPlugin(
  version: string,
  target: string,
  { node, env, dependencies = true }: { node: string; env: NodeJS.ProcessEnv; dependencies?: boolean },
): Promise<void> {
  if (!VERSION.test(version)) throw new Error(`"${version}" is not a version number`);
  await mkdir(dirname(target), { recursive: true });
  const scratch = await mkdtemp(join(dirname(target), '.download-'));
  try {
    const flags = [
      '--ignore-scripts',
      '--loglevel=error',
      '--fetch-retries=1',
      '--fetch-retry-mintimeout=1000',
      // Where sudo keeps HOME, files of root's in the user's cache would break their own npm.
      ...(env.SUDO_USER ? [`--cache=${join(scratch, 'cache')}`] : []),
    ];
    const packed = await run([...npmBeside(node), 'pack', `${PLUGIN_PACKAGE}@${version}`, ...flags], {
      cwd: scratch,
      env: { ...env, PATH: [dirname(node), env.PATH ?? env.Path].join(delimiter) },
      timeoutMs: DOWNLOAD_TIMEOUT_MS,
    });
    const tarball = (await readdir(scratch)).find((name) => name.endsWith('.tgz'));
    if (packed.exitCode !== 0 || !tarball) {
      throw new Error(
        packed.timedOut ? 'npm did not answer in time' : packed.stderr.trim().split('\n', 2).join(' '),
      );
    }
    const { extract } = await import('tar');
    const unpacked = join(scratch, 'package');
    await mkdir(unpacked);
    // The bundled dependencies are thousands of files, which only a plugin that is to run needs.
    const filter = (path: string) => dependencies || !path.includes('/node_modules/');
    await extract({ file: join(scratch, tarball), cwd: unpacked, strip: 1, preserveOwner: false, filter });
    await rename(unpacked, target).catch((error: unknown) => {
      // Another process fetched the same build meanwhile.
      if (!existsSync(join(target, 'package.json'))) throw error;
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
