// Finds OpenClaw and a Node that can run it. An app opened from the desktop has no shell's PATH to go by.
import { basename, delimiter, dirname, join } from 'node:path';
import { digText, isFile, listFolder, parseJson, tryReadJson, realPath, statOf } from '../common/read';
import { isHomeOnly, userHome, type Platform } from './platform';
import { selfAndAncestors } from './plugin-root';
import type { Finished, RunOptions } from './run';
import type { Service } from './services';
import { nominalPath, profileFlagOf, type StateDir } from './state-dirs';

export interface Launcher {
  node: string;
  /** The `openclaw` package's folder. */
  core: string;
  version: string;
  host: StateDir | null;
  /** Whom to run it as, if not as ourselves. */
  user: RunOptions['user'];
  platform: Platform;
}

const PROBE_TIMEOUT_MS = 10_000;

const isCore = (folder: string) =>
  isFile(join(folder, 'openclaw.mjs')) &&
  digText(tryReadJson(join(folder, 'package.json')), 'name') === 'openclaw';

const enclosingCore = (script: string) =>
  isFile(script) ? [...selfAndAncestors(realPath(script))].slice(1, 4).find(isCore) : undefined;

export const coreOfService = ({ argv }: Service): string | undefined => argv.map(enclosingCore).find(Boolean);

/** Folders where installers and version managers put `node` and `openclaw`. */
function programFolders(platform: Platform, home: string): string[] {
  const { env } = platform;
  const versions = (folder: string, ...bin: string[]) =>
    listFolder(join(home, folder))
      .reverse()
      .map((name) => join(home, folder, name, ...bin));
  const inHome = [
    '.openclaw/tools/node/bin',
    '.openclaw/bin',
    '.local/bin',
    '.npm-global/bin',
    '.volta/bin',
    '.bun/bin',
    '.nix-profile/bin',
  ];
  const ofSystem = isHomeOnly(platform)
    ? []
    : ['opt/homebrew/bin', 'home/linuxbrew/.linuxbrew/bin', 'usr/local/bin', 'usr/bin'];
  const ofWindows = [
    env.LOCALAPPDATA && join(env.LOCALAPPDATA, 'OpenClaw', 'deps', 'portable-node'),
    env.APPDATA && join(env.APPDATA, 'npm'),
    env.ProgramFiles && join(env.ProgramFiles, 'nodejs'),
  ];
  return [
    ...(env.PATH ?? env.Path ?? '').split(delimiter),
    ...inHome.map((folder) => join(home, folder)),
    ...versions('.nvm/versions/node', 'bin'),
    ...versions('.local/share/fnm/node-versions', 'installation', 'bin'),
    ...versions('Library/Application Support/fnm/node-versions', 'installation', 'bin'),
    ...versions('.asdf/installs/nodejs', 'bin'),
    ...(platform.os === 'win32' ? ofWindows : ofSystem.map((folder) => join(platform.systemRoot, folder))),
  ].filter((folder): folder is string => Boolean(folder));
}

/** The last resort: it is slow, and runs the user's profile scripts. */
async function loginShellFolders(platform: Platform): Promise<string[]> {
  const { os, env } = platform;
  if (os === 'win32' || !env.SHELL || isHomeOnly(platform)) return [];
  const { stdout } = await platform.run([env.SHELL, '-ilc', 'printenv PATH'], {
    env,
    timeoutMs: PROBE_TIMEOUT_MS,
  });
  return stdout.trim().split('\n').at(-1)?.split(delimiter) ?? [];
}

const coresIn = (folder: string) => [
  enclosingCore(join(folder, 'openclaw')),
  join(folder, '..', 'lib', 'node_modules', 'openclaw'),
  join(folder, 'node_modules', 'openclaw'),
];

/** Root runs another user's programs as that user, who can edit them. That also avoids files owned by root. */
export function ownerOf(path: string | undefined): RunOptions['user'] {
  const stats = path && process.getuid?.() === 0 ? statOf(path) : undefined;
  return stats && stats.uid !== 0 ? { uid: stats.uid, gid: stats.gid } : undefined;
}

/** The first Node that is within `range`, trying `preferred` before the usual places. */
export async function findNode(
  platform: Platform,
  range = '*',
  host: StateDir | null = null,
  preferred: string[] = [],
  user?: RunOptions['user'],
) {
  const { default: satisfies } = await import('semver/functions/satisfies');
  const nodeIn = (folder: string) => join(folder, platform.os === 'win32' ? 'node.exe' : 'node');
  const firstInRange = async (paths: string[]) => {
    for (const node of new Set(paths.filter(isFile))) {
      const options = { env: platform.env, user, timeoutMs: PROBE_TIMEOUT_MS };
      if (satisfies((await platform.run([node, '--version'], options)).stdout.trim(), range)) return node;
    }
    return null;
  };
  // Root runs nothing as itself from another account's folder, such as Homebrew's.
  const usual = programFolders(platform, host?.home ?? userHome(platform))
    .filter((folder) => user !== undefined || !ownerOf(folder))
    .map(nodeIn);
  return (
    (await firstInRange([...preferred, ...usual, platform.ownNode ?? ''])) ??
    (await firstInRange((await loginShellFolders(platform)).map(nodeIn)))
  );
}

export async function findLauncher(
  platform: Platform,
  host: StateDir | null,
  pluginRoots: string[],
): Promise<Launcher | null> {
  const firstCore = (folders: (string | undefined)[]) => folders.find((folder) => folder && isCore(folder));
  const found =
    firstCore([
      host?.service && coreOfService(host.service),
      // OpenClaw links itself into each plugin that it installs.
      ...pluginRoots.map((root) => join(root, 'node_modules', 'openclaw')),
      ...programFolders(platform, host?.home ?? userHome(platform)).flatMap(coresIn),
    ]) ?? firstCore((await loginShellFolders(platform)).flatMap(coresIn));
  if (!found) return null;

  const core = realPath(found);
  const json = tryReadJson(join(core, 'package.json'));
  const user = ownerOf(host?.path ?? pluginRoots[0]);
  const preferred = [
    ...(host?.service?.argv.filter((word) => /^node(\.exe)?$/.test(basename(word))) ?? []),
    join(core, '..', '..', '..', 'bin', 'node'),
    join(core, '..', '..', 'node.exe'),
  ];
  const node = await findNode(platform, digText(json, 'engines', 'node'), host, preferred, user);
  return node ? { node, core, version: digText(json, 'version') ?? '0', host, user, platform } : null;
}

/** The flags and variables that point OpenClaw's CLI at this state dir. It manages a service only for `~/.openclaw` and profiles. */
export function hostSelector(host: StateDir): { flags: string[]; env: Record<string, string> } {
  const isIn = (folder: string, path: string) => realPath(dirname(path)) === realPath(folder);
  const path = nominalPath(host);
  const profile = profileFlagOf(path);
  const isStandardDir = isIn(host.home, path) && (profile !== undefined || basename(path) === '.openclaw');
  const config = host.configPath && !isIn(host.path, host.configPath) ? host.configPath : undefined;
  return {
    flags: isStandardDir && profile ? ['--profile', profile] : [],
    env: {
      ...(!isStandardDir && { OPENCLAW_STATE_DIR: host.path }),
      ...(config && { OPENCLAW_CONFIG_PATH: config }),
    },
  };
}

/** The environment for running this OpenClaw. */
export function openClawEnv({ node, host, user, platform }: Launcher): NodeJS.ProcessEnv {
  // Our own environment may point at another of this machine's gateways.
  const inherited = Object.entries(platform.env).filter(
    ([key]) => !/^OPENCLAW_(HOME|STATE_DIR|CONFIG_PATH|PROFILE|GATEWAY_PORT)$/.test(key),
  );
  return {
    ...Object.fromEntries(inherited),
    ...host?.service?.env,
    ...(host && hostSelector(host).env),
    ...(host && { HOME: host.home }),
    ...(host?.port && { OPENCLAW_GATEWAY_PORT: String(host.port) }),
    ...(user && { XDG_RUNTIME_DIR: `/run/user/${user.uid}` }),
    PATH: [dirname(node), platform.env.PATH ?? platform.env.Path].join(delimiter),
    NO_COLOR: '1',
  };
}

/** Runs one of OpenClaw's own commands, and reads the JSON that it prints. */
export async function runOpenClaw(
  launcher: Launcher,
  args: string[],
  timeoutMs: number,
  signal?: AbortSignal,
  extraEnv?: NodeJS.ProcessEnv,
): Promise<Finished & { json: unknown }> {
  const { node, core, host, user, platform } = launcher;
  const env = { ...openClawEnv(launcher), ...extraEnv };
  const command = [
    node,
    join(core, 'openclaw.mjs'),
    ...(host ? hostSelector(host).flags : []),
    ...args,
  ] as const;
  const finished = await platform.run(command, { env, user, signal, timeoutMs, cwd: host?.path });
  // Warnings may come first, and may begin with a bracket too.
  const start = finished.stdout.search(/^(\{|\[$)/m);
  return { ...finished, json: parseJson(finished.stdout.slice(Math.max(0, start))) };
}
