// Where OpenClaw may keep its state on this machine.
import { basename, dirname, join, resolve } from 'node:path';
import { isFile, isFolder, isLink, listFolder, realPath } from '../common/read';
import { containerOf } from './place';
import { expandTilde, homesOf, userHome, type Platform } from './platform';
import { findServices, flagOf, IDENTIFYING_VARIABLE, type Service } from './services';

export type SearchSource =
  'default' | 'profile' | 'legacy' | 'environment' | 'service' | 'added' | 'practice';

export interface StateDir {
  path: string;
  /** The link by which OpenClaw knows it, such as a `~/.openclaw` that leads to another disk. */
  link?: string;
  source: SearchSource;
  /** What `~` means in its config. */
  home: string;
  /** Where the config is, if not in the state dir. */
  configPath?: string;
  /** The port, if the environment or the service sets it over the config's. */
  port?: number;
  service?: Service;
  /** A legacy dir that OpenClaw passes over, since the default one exists. */
  superseded?: boolean;
}

const CONFIG_NAMES = ['openclaw.json', 'clawdbot.json'];

export const configFileIn = (folder: string): string | undefined =>
  CONFIG_NAMES.map((name) => join(folder, name)).find(isFile);

/** What follows `.openclaw-` in the dir's name. */
export const profileOf = (path: string): string | undefined => /^\.openclaw-(.+)$/.exec(basename(path))?.[1];

/** The name that `--profile` takes for this dir. OpenClaw refuses other characters, and reads `default` as none. */
export function profileFlagOf(path: string): string | undefined {
  const name = profileOf(path);
  return name && /^(?!default$)[a-z0-9][\w-]{0,63}$/i.test(name) ? name : undefined;
}

/** The path that says which profile a state dir is. */
export const nominalPath = ({ link, path }: StateDir): string => link ?? path;

function inHome(home: string): StateDir[] {
  const standard = join(home, '.openclaw');
  const legacy = join(home, '.clawdbot');
  const profiles = listFolder(home).filter((name) => profileOf(name) && isFolder(join(home, name)));
  return [
    { path: standard, source: 'default', home },
    ...profiles.map((name): StateDir => ({ path: join(home, name), source: 'profile', home })),
    ...(isFolder(legacy)
      ? [{ path: legacy, source: 'legacy' as const, home, superseded: isFolder(standard) }]
      : []),
  ];
}

/** The dirs that a gateway started with these variables reads. The first is its state dir. */
function fromEnvironment(
  env: NodeJS.ProcessEnv,
  accountHome: string,
  source: SearchSource,
  profile?: string,
): StateDir[] {
  const home = expandTilde(env.OPENCLAW_HOME || accountHome, accountHome);
  const pathOf = (value?: string) => (value?.trim() ? resolve(expandTilde(value.trim(), home)) : undefined);
  const [stateDir, configPath] = [pathOf(env.OPENCLAW_STATE_DIR), pathOf(env.OPENCLAW_CONFIG_PATH)];
  const usual =
    inHome(home).find((dir) => dir.source === 'legacy' && !dir.superseded)?.path ?? join(home, '.openclaw');
  const path = stateDir ?? (profile && profile !== 'default' ? join(home, `.openclaw-${profile}`) : usual);
  const own = { source, home, configPath, port: Number(env.OPENCLAW_GATEWAY_PORT) || undefined };
  return [{ ...own, path }, ...(configPath && !stateDir ? [{ ...own, path: dirname(configPath) }] : [])];
}

function fromService(service: Service): StateDir[] {
  const profile =
    flagOf(service, '--profile') ?? (service.argv.includes('--dev') ? 'dev' : service.env.OPENCLAW_PROFILE);
  const port = Number(flagOf(service, '--port')) || undefined;
  return fromEnvironment(service.env, service.home, 'service', profile).map((dir) => ({
    ...dir,
    service,
    port: port ?? dir.port,
  }));
}

/** To a manager inside a container, that container is the gateway's service. */
function containerServices({ env }: Platform): Service[] {
  const container = containerOf(env);
  if (!container) return [];
  const { home, argv } = container;
  const own = Object.entries(env).flatMap(([key, value]) =>
    value && IDENTIFYING_VARIABLE.test(key) ? [[key, value] as const] : [],
  );
  return [{ home, argv, env: Object.fromEntries(own), container }];
}

/** OpenClaw's compose file mounts this folder as the state dir. */
function fromCompose(platform: Platform): StateDir[] {
  const [path, home] = [platform.env.OPENCLAW_CONFIG_DIR, userHome(platform)];
  return path ? [{ path: expandTilde(path, home), source: 'environment', home }] : [];
}

/** One entry a folder. The first mention names its source, and later ones fill in what it did not know. */
export function mergeStateDirs(dirs: StateDir[]): StateDir[] {
  const byPath = new Map<string, StateDir>();
  for (const dir of dirs) {
    const path = realPath(resolve(dir.path));
    const first = byPath.get(path) ?? { ...dir, path };
    first.link ??= dir.link ?? (isLink(dir.path) ? dir.path : undefined);
    first.configPath ??= dir.configPath;
    first.port ??= dir.port;
    first.service ??= dir.service;
    first.superseded &&= dir.superseded;
    byPath.set(path, first);
  }
  return [...byPath.values()];
}

export async function findStateDirs(platform: Platform): Promise<StateDir[]> {
  const services = [...containerServices(platform), ...(await findServices(platform))];
  return mergeStateDirs([
    ...homesOf(platform).flatMap(inHome),
    ...services.flatMap(fromService),
    ...fromEnvironment(platform.env, userHome(platform), 'environment'),
    ...fromCompose(platform),
  ]);
}
