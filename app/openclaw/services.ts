// The gateway services that are defined on this machine.
import { basename, dirname, isAbsolute, join } from 'node:path';
import { isFile, isWithin, listFolder, MIB, tryReadText, readBounded, statOf } from '../common/read';
import { identifyingArguments } from './gateway-arguments';
import { findGatewayCommand } from './gateway-command';
import { expandTilde, homesOf, isHomeOnly, userHome, type Platform } from './platform';
import type { ContainerPlace } from './place';
import { accountFinder, type Account, type FindAccount } from './service-accounts';
import {
  decodeScript,
  findGatewayCmd,
  parseGatewayCmd,
  parseLaunchdPlist,
  type Definition,
  type ServiceEnv,
} from './service-files';
import { findUnits, type SystemdUnit } from './systemd-units';

export interface Service {
  /** The home of the account that it runs as. */
  home: string;
  /** Only the variables that say which gateway it is. */
  env: ServiceEnv;
  /** Every variable, secrets included, except those in files that `mayRead` rejects. */
  fullEnv?: (mayRead: (file: string) => boolean) => ServiceEnv;
  /** The gateway's own command, behind any wrappers, with only the arguments that say which gateway it is. */
  argv: string[];
  /** Set for a system-wide unit, which only root can restart. */
  systemUnit?: string;
  /** Set for the container that this manager runs in, which only a program outside it can restart. */
  container?: ContainerPlace;
}

export const IDENTIFYING_VARIABLE =
  /^OPENCLAW_(HOME|STATE_DIR|CONFIG_PATH|PROFILE|GATEWAY_PORT|SYSTEMD_UNIT|LAUNCHD_LABEL|WINDOWS_TASK_NAME)$/;

const filesIn = (folder: string, pattern: RegExp) =>
  listFolder(folder)
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));

const MAX_SCRIPT_BYTES = 64 * 1024;

/** Most programs that services name are large binaries, which this does not open. */
const readSmallFile = (path: string) =>
  (statOf(path)?.size ?? 0) <= MAX_SCRIPT_BYTES ? tryReadText(path) : '';

const identifying = (env: ServiceEnv) =>
  Object.fromEntries(Object.entries(env).filter(([key]) => IDENTIFYING_VARIABLE.test(key)));

/** A unit or a launchd agent, which may or may not run a gateway. */
interface Candidate {
  home: string;
  /** Its name, as OpenClaw's command takes it. That outranks the service's own, which a copied file has wrong. */
  naming: ServiceEnv;
  /** It has the name that OpenClaw gives its own, or that the user has told OpenClaw. */
  hasGatewayName: boolean;
  isForking?: boolean;
  define: (read: (file: string) => string) => Definition;
}

interface Found {
  service: Service;
  switchedTo?: Account;
  isDeclared: boolean;
  isDetached: boolean;
}

function findGateway(
  { home, naming, hasGatewayName, isForking = false, define }: Candidate,
  findAccount: FindAccount,
): Found | null {
  function follow(read: (file: string) => string) {
    const { argv, env, cwd = home } = define(read);
    const isDeclared = hasGatewayName || env.OPENCLAW_SERVICE_KIND === 'gateway';
    const homeOf = (user: string) => findAccount(user).home;
    const start = { argv, env: { HOME: home, ...env }, cwd };
    const mayDetach = isDeclared || isForking;
    return { start, isDeclared, gateway: findGatewayCommand(start, { read, homeOf, isDeclared, mayDetach }) };
  }

  const { gateway, isDeclared } = follow(readSmallFile);
  if (!gateway) return null;
  const service: Service = {
    home: gateway.env.HOME ?? home,
    argv: gateway.argv,
    env: { ...identifying(gateway.env), ...naming },
    fullEnv(mayRead) {
      const allowed = follow((file) => (mayRead(file) ? readSmallFile(file) : ''));
      return { ...(allowed.gateway ?? allowed.start).env, ...naming };
    },
  };
  const switchedTo = gateway.user === undefined ? undefined : findAccount(gateway.user);
  return { service, switchedTo, isDeclared, isDetached: gateway.isDetached ?? false };
}

function keepsStateIn(folder: string, { home, env }: Service): boolean {
  const path = expandTilde(env.OPENCLAW_STATE_DIR ?? env.OPENCLAW_HOME ?? home, home);
  return isAbsolute(path) && isWithin(folder, path);
}

/** Of the units that serve one folder, the lowest is its service. Each trait outweighs the later ones. */
const rankOf = ({ unit, isDeclared, isDetached }: Found & { unit: SystemdUnit }) =>
  [unit.isActive, unit.isEnabled, isDeclared, !isDetached].reduce((rank, has) => rank * 2 + Number(!has), 0);

async function systemdServices(platform: Platform): Promise<Service[]> {
  const findAccount = accountFinder(platform);
  const named = platform.env.OPENCLAW_SYSTEMD_UNIT?.replace(/(\.service)?$/, '.service');
  const gatewayOf = ({ name, account: { home }, isForking, define }: SystemdUnit) => {
    const hasGatewayName = name === named || /^(openclaw|clawdbot)(-gateway\b|\.service$)/.test(name);
    return findGateway(
      { home, naming: { OPENCLAW_SYSTEMD_UNIT: name }, hasGatewayName, isForking, define },
      findAccount,
    );
  };
  const ownUid = process.getuid?.();
  const units = await findUnits(platform, findAccount, (unit) => gatewayOf(unit) !== null);
  const gateways = units.flatMap((unit) => {
    const found = gatewayOf(unit);
    return found ? { ...found, unit } : [];
  });
  return gateways
    .sort((a, b) => rankOf(a) - rankOf(b))
    .flatMap(({ unit, service, switchedTo }) => {
      if (unit.scope === 'user') return service;
      const isOursToList =
        ownUid === 0 ||
        (switchedTo ?? unit.account).uid === ownUid ||
        keepsStateIn(userHome(platform), service);
      return isOursToList ? { ...service, systemUnit: unit.name } : [];
    });
}

/** launchd starts it from time to time, as it does a watchdog or an update. */
function isScheduledAgent(plist: string): boolean {
  const text = plist.replace(/<!--.*?-->/gs, '');
  return /<key>Start(Calendar)?Interval</.test(text) && !/<key>KeepAlive<\/key>\s*<(true|dict)/.test(text);
}

function launchdServices(platform: Platform): Service[] {
  const findAccount = accountFinder(platform);
  const agents = homesOf(platform).flatMap((home) =>
    filesIn(join(home, 'Library', 'LaunchAgents'), /\.plist$/).flatMap((file) => {
      const plist = tryReadText(file);
      if (isScheduledAgent(plist)) return [];
      const { label = basename(file, '.plist'), isDisabled, ...definition } = parseLaunchdPlist(plist);
      const hasGatewayName =
        label === platform.env.OPENCLAW_LAUNCHD_LABEL || label.startsWith('ai.openclaw.');
      const naming = { OPENCLAW_LAUNCHD_LABEL: label };
      return { home, naming, hasGatewayName, isDisabled, define: () => definition };
    }),
  );
  return agents
    .sort((a, b) => Number(a.isDisabled) - Number(b.isDisabled))
    .flatMap((agent) => findGateway(agent, findAccount)?.service ?? []);
}

/** Empty if the script cannot be read. */
async function readScript(path: string): Promise<string> {
  try {
    return await decodeScript(readBounded(path, MIB));
  } catch {
    return '';
  }
}

async function windowsServices(platform: Platform): Promise<Service[]> {
  const { env } = platform;
  const home = env.USERPROFILE ?? platform.accountHome;
  const startup = join(env.APPDATA ?? home, 'Microsoft', 'Windows', 'Start Menu', 'Programs', 'Startup');
  const launchers = await Promise.all(filesIn(startup, /^OpenClaw Gateway.*\.(cmd|vbs)$/i).map(readScript));
  if (!isHomeOnly(platform)) {
    const task = env.OPENCLAW_WINDOWS_TASK_NAME ?? 'OpenClaw Gateway';
    const query = await platform.run(['schtasks.exe', '/Query', '/TN', task, '/XML'], {
      env,
      timeoutMs: 3_000,
    });
    launchers.push(query.stdout);
  }
  const inProfiles = filesIn(home, /^\.openclaw(-.+)?$/).map((folder) => join(folder, 'gateway.cmd'));
  const scripts = [...launchers.flatMap((text) => findGatewayCmd(text) ?? []), ...inProfiles].filter(isFile);
  return Promise.all(
    [...new Set(scripts)].map(async (script) => {
      const { argv, env: own } = parseGatewayCmd(await readScript(script));
      const all = { OPENCLAW_STATE_DIR: dirname(script), ...own };
      const at = Math.max(0, argv.indexOf('gateway'));
      const kept = [...argv.slice(0, at), ...identifyingArguments(argv.slice(at))];
      return { home, argv: kept, env: identifying(all), fullEnv: () => all };
    }),
  );
}

export async function findServices(platform: Platform): Promise<Service[]> {
  if (platform.os === 'win32') return windowsServices(platform);
  return platform.os === 'darwin' ? launchdServices(platform) : systemdServices(platform);
}

/** The value of `--flag value` or `--flag=value` in the service's command. */
export function flagOf({ argv }: Service, flag: string): string | undefined {
  const at = argv.indexOf(flag);
  return at >= 0 ? argv[at + 1] : argv.find((word) => word.startsWith(`${flag}=`))?.slice(flag.length + 1);
}
