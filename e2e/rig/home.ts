// A scratch home folder with the real plugin in its `.openclaw`, as OpenClaw's own installer lays it out.
import { existsSync, readdirSync } from 'node:fs';
import { cp, mkdir, mkdtemp, realpath, rm, symlink, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { findBundles, PLUGIN_PACKAGE } from '../../app/openclaw/plugin-root';
import { CACHE_DIR } from '../../patches/tools/builds';
import { cached, mustRun } from './cache';
import { envWithNode, openclawHost, ownState, type Host } from './host';

const QUIET = {
  OPENCLAW_NO_AUTO_UPDATE: '1',
  OPENCLAW_DISABLE_BONJOUR: '1',
  DO_NOT_TRACK: '1',
  NO_COLOR: '1',
};

/**
 * The types, source maps and manuals of the plugin's libraries, which are half of its files. A gateway copies and hashes
 * every file of the plugin up to four times before its first answer.
 */
const NEVER_RUN = /[\\/]feishu[\\/]node_modules[\\/].*\.([cm]?ts|map|md)$/;

/** Over a home's environment, for a reinstall of the plugin: the developer's own way to the registry. */
export const REGISTRY_ENV: NodeJS.ProcessEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) =>
      /^(npm_config_|NODE_EXTRA_CA_CERTS|(HTTPS?|NO)_PROXY)/i.test(name),
    ),
  ),
  npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), '.npmrc'),
  NODE_OPTIONS: '',
  OPENCLAW_OFFLINE: '',
};

export interface Home {
  home: string;
  stateDir: string;
  workspace: string;
  tmp: string;
  /** All that a process needs in order to live in this home, and nothing of the developer's. */
  env: NodeJS.ProcessEnv;
}

export async function writeFiles(folder: string, files: Record<string, string | Uint8Array>): Promise<void> {
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
}

async function makeTmp(home: string): Promise<string> {
  const tmp = join(home, 'tmp');
  const compiled = join(CACHE_DIR, 'node-compile-cache');
  for (const folder of [tmp, compiled]) await mkdir(folder, { recursive: true });
  // Node checks each entry against its source, so all homes can share what it has compiled.
  await symlink(compiled, join(tmp, 'node-compile-cache'), 'junction');
  return tmp;
}

/** Runs one of the `plugins` commands that go to the registry, with the developer's npm settings. */
export async function managePlugin(host: Host, home: string, verb: string, version: string): Promise<void> {
  const env = { ...envWithNode(host.node), ...ownState(home), ...QUIET, TMPDIR: join(home, 'tmp') };
  const spec = `${PLUGIN_PACKAGE}@${version}`;
  await mustRun([host.node, join(host.core, 'openclaw.mjs'), 'plugins', verb, spec], { env, cwd: home });
}

export const installedHome = (host: Host, version: string) =>
  cached(join('installs', `${version}-on-${host.version}`), async (home) => {
    const tmp = await makeTmp(home);
    await managePlugin(host, home, 'install', version);
    await rm(tmp, { recursive: true });
  });

/** The plugin finds OpenClaw by a link, which in the template leads to the host as it was published. */
export async function linkToHost(stateDir: string, host: Pick<Host, 'core'>): Promise<void> {
  const projects = join(stateDir, 'npm', 'projects');
  for (const project of readdirSync(projects)) {
    const link = join(projects, project, 'node_modules', PLUGIN_PACKAGE, 'node_modules', 'openclaw');
    await rm(link);
    await symlink(host.core, link, 'junction');
  }
}

export async function createHome(host: Host, pluginVersion: string): Promise<Home> {
  const template = await installedHome(await openclawHost(host.version), pluginVersion);
  const home = await realpath(await mkdtemp(join(tmpdir(), 'fpm-rig-')));
  const stateDir = join(home, '.openclaw');
  // Real copies, since OpenClaw drops a plugin whose files are hard links. The state database stays behind:
  // it names the template's folder, and OpenClaw makes its install record again from what it finds here.
  await cp(join(template, '.openclaw', 'npm'), join(stateDir, 'npm'), {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => !NEVER_RUN.test(path),
  });
  await linkToHost(stateDir, host);
  const tmp = await makeTmp(home);
  const env = {
    ...QUIET,
    PATH: envWithNode(host.node).PATH,
    HOME: home,
    TMPDIR: tmp,
    SHELL: '/bin/sh',
    FEISHU_PATCH_HOME_ONLY: '1',
    OPENCLAW_OFFLINE: '1',
    OPENCLAW_NO_RESPAWN: '1',
  };
  return { home, stateDir, workspace: join(stateDir, 'workspace'), tmp, env };
}

/** The bundle of the one copy of the plugin that an update has not retired. */
export function activeBundle(stateDir: string): string {
  const projects = join(stateDir, 'npm', 'projects');
  const [bundle, ...others] = readdirSync(projects)
    .filter((name) => !existsSync(join(projects, name, '.openclaw-retained-npm-installs')))
    .flatMap((name) => findBundles(join(projects, name, 'node_modules', PLUGIN_PACKAGE)));
  if (!bundle || others.length > 0) throw new Error(`Expected exactly one active bundle under ${projects}`);
  return bundle;
}

/** A local plugin from the source of its `register` function. Returns its folder. */
export async function writePlugin(
  home: string,
  id: string,
  register: string,
  tools: string[] = [],
): Promise<string> {
  const folder = join(home, 'plugins', id);
  const configSchema = { type: 'object', additionalProperties: false, properties: {} };
  await writeFiles(folder, {
    'package.json': JSON.stringify({ name: id, type: 'module', openclaw: { extensions: ['./index.js'] } }),
    'openclaw.plugin.json': JSON.stringify({
      id,
      configSchema,
      contracts: { tools },
      activation: { onStartup: true },
    }),
    'index.js': `export default { id: ${JSON.stringify(id)}, register: ${register} };\n`,
  });
  return folder;
}
