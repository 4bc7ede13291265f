// The gateway services that are defined on this machine.
import { basename, dirname, join } from 'node:path';
import { isFile, listFolder, MIB, tryReadText, readBounded, statOf } from '../common/read';
import { identifyingArguments } from './gateway-arguments';
import { findGatewayCommand } from './gateway-command';
import { homesOf, isHomeOnly, type Platform } from './platform';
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
  container?: string;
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
  define: (read: (file: string) => string) => Definition;
}

function findGateway(
  { home, naming, hasGatewayName, define }: Candidate,
  findAccount: FindAccount,
): { service: Service; switchedTo?: Account } | null {
  function follow(read: (file: string) => string) {
    const { argv, env, cwd = home } = define(read);
    const isDeclared = hasGatewayName || env.OPENCLAW_SERVICE_KIND === 'gateway';
    const homeOf = (user: string) => findAccount(user).home;
    const start = { argv, env: { HOME: home, ...env }, cwd };
    return { start, gateway: findGatewayCommand(start, { read, homeOf, isDeclared }) };
  }

  const { gateway } = follow(readSmallFile);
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
  return { service, switchedTo: gateway.user === undefined ? undefined : findAccount(gateway.user) };
}

async function systemdServices(platform: Platform): Promise<Service[]> {
  const findAccount = accountFinder(platform);
  const named = platform.env.OPENCLAW_SYSTEMD_UNIT?.replace(/(\.service)?$/, '.service');
  const gatewayOf = ({ name, account: { home }, define }: SystemdUnit) => {
    const hasGatewayName = name === named || /^(openclaw|clawdbot)-gateway\b/.test(name);
    return findGateway(
      { home, naming: { OPENCLAW_SYSTEMD_UNIT: name }, hasGatewayName, define },
      findAccount,
    );
  };
  const ownUid = process.getuid?.();
  const units = await findUnits(platform, findAccount, (unit) => gatewayOf(unit) !== null);
  return units.flatMap((unit) => {
    const found = gatewayOf(unit);
    if (!found) return [];
    if (unit.scope === 'user') return found.service;
    const isOursToList = ownUid === 0 || (found.switchedTo ?? unit.account).uid === ownUid;
    return isOursToList ? { ...found.service, systemUnit: unit.name } : [];
  });
}

function launchdServices(platform: Platform): Service[] {
  const findAccount = accountFinder(platform);
  const agents = homesOf(platform).flatMap((home) =>
    filesIn(join(home, 'Library', 'LaunchAgents'), /\.plist$/).map((file) => {
      const {
        label = basename(file, '.plist'),
        isDisabled,
        ...definition
      } = parseLaunchdPlist(tryReadText(file));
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
