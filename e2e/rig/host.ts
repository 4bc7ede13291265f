// Real OpenClaw hosts, and a Node that can run them.
import { mkdir, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { satisfies } from 'semver';
import { run } from '../../app/openclaw/run';
import { cached, mustRun } from './cache';

/** What the newest host asks for; the older ones accept it too. */
const NODE_RANGE = '>=24.16.0 <25 || >=26.1.0';

export interface Host {
  version: string;
  node: string;
  /** The `openclaw` package. Shared by all tests: never write to it. */
  core: string;
}

/** This process's environment with the given Node first on the PATH. */
export const envWithNode = (node: string): NodeJS.ProcessEnv => ({
  ...process.env,
  PATH: [dirname(node), process.env.PATH].join(delimiter),
});

async function npmInstall(folder: string, spec: string, env = process.env): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'package.json'), '{ "private": true }\n');
  await mustRun(['npm', 'install', '--no-audit', '--no-fund', '--loglevel=error', spec], {
    cwd: folder,
    env,
  });
}

async function findNode(): Promise<string> {
  const probe = await run(['node', '-p', 'process.version + " " + process.execPath'], { timeoutMs: 60_000 });
  const [, version = '', path] = /^(\S+) (.+)/.exec(probe.stdout) ?? [];
  if (path && satisfies(version, NODE_RANGE)) return path;

  if ((await run(['micromamba', '--version'], { timeoutMs: 60_000 })).exitCode === 0) {
    const prefix = await cached('node', async (folder) => {
      await mustRun(['micromamba', 'create', '-qy', '-p', folder, '-c', 'conda-forge', 'nodejs>=24.16,<25']);
    });
    return join(prefix, 'bin', 'node');
  }
  const project = await cached('node-from-npm', (folder) => npmInstall(folder, 'node@^24.16.0'));
  return join(project, 'node_modules', 'node', 'bin', 'node');
}

let foundNode: Promise<string> | undefined;

/** The Node on the PATH if it fits, else conda-forge's, else the one in npm's `node` package. */
export const gatewayNode = (): Promise<string> => (foundNode ??= findNode());

export async function openclawHost(version: string): Promise<Host> {
  const node = await gatewayNode();
  const coreIn = (folder: string) => join(folder, 'node_modules', 'openclaw');
  const project = await cached(join('hosts', version), async (folder) => {
    // The package's install scripts tidy up OpenClaw's state, which must not be the developer's own.
    const env = { ...envWithNode(node), ...ownState(join(folder, 'install-home')) };
    await npmInstall(folder, `openclaw@${version}`, env);
    // Where npm skipped those scripts, the first run makes up for it. Tests must not race to be that run.
    await mustRun([node, join(coreIn(folder), 'openclaw.mjs'), '--version'], { env });
  });
  return { version, node, core: coreIn(project) };
}

/** Points OpenClaw at a scratch home, and leaves npm the developer's registry settings. */
export const ownState = (home: string): NodeJS.ProcessEnv => ({
  OPENCLAW_HOME: home,
  OPENCLAW_STATE_DIR: join(home, '.openclaw'),
  OPENCLAW_CONFIG_PATH: join(home, '.openclaw', 'openclaw.json'),
  OPENCLAW_PROFILE: undefined,
});
