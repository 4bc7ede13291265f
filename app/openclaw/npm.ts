// Fetches published plugin builds: through the user's own npm, so that their registry and proxy settings apply,
// and on a computer with no Node.js straight from the registry.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { digText } from '../common/read';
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

async function packWithNpm(
  version: string,
  folder: string,
  node: string,
  env: NodeJS.ProcessEnv,
): Promise<void> {
  const flags = [
    '--ignore-scripts',
    '--loglevel=error',
    '--fetch-retries=1',
    '--fetch-retry-mintimeout=1000',
    // Where sudo keeps HOME, files of root's in the user's cache would break their own npm.
    ...(env.SUDO_USER ? [`--cache=${join(folder, 'cache')}`] : []),
  ];
  const packed = await run([...npmBeside(node), 'pack', `${PLUGIN_PACKAGE}@${version}`, ...flags], {
    cwd: folder,
    env: { ...env, PATH: [dirname(node), env.PATH ?? env.Path].join(delimiter) },
    timeoutMs: DOWNLOAD_TIMEOUT_MS,
  });
  if (packed.exitCode !== 0)
    throw new Error(
      packed.timedOut ? 'npm did not answer in time' : packed.stderr.trim().split('\n', 2).join(' '),
    );
}

async function fetchFromRegistry(version: string, folder: string, env: NodeJS.ProcessEnv): Promise<void> {
  const signal = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
  const get = async (url = '') => {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new Error(`the registry answered ${response.status}`);
    return response;
  };
  const registry = (env.npm_config_registry ?? (await import('registry-url')).defaultUrl).replace(/\/$/, '');
  const release: unknown = await (await get(`${registry}/${PLUGIN_PACKAGE}/${version}`)).json();
  const bytes = Buffer.from(await (await get(digText(release, 'dist', 'tarball'))).arrayBuffer());
  if (
    digText(release, 'dist', 'integrity') !== `sha512-${createHash('sha512').update(bytes).digest('base64')}`
  )
    throw new Error('the download does not have the hash that the registry names');
  await writeFile(join(folder, 'package.tgz'), bytes);
}

/** Unpacks the published package into `target`, which appears whole or not at all. Runs none of its code. */
export async function downloadPlugin(
  version: string,
  target: string,
  { node, env, dependencies = true }: { node: string | null; env: NodeJS.ProcessEnv; dependencies?: boolean },
): Promise<void> {
  if (!VERSION.test(version)) throw new Error(`"${version}" is not a version number`);
  await mkdir(dirname(target), { recursive: true });
  const scratch = await mkdtemp(join(dirname(target), '.download-'));
  try {
    await (node ? packWithNpm(version, scratch, node, env) : fetchFromRegistry(version, scratch, env));
    const tarball = (await readdir(scratch)).find((name) => name.endsWith('.tgz'));
    if (!tarball) throw new Error('npm fetched nothing');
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
