// The gateway services that are defined on this machine.
import { basename, dirname, join } from 'node:path';
import { isFile, listFolder, MIB, tryReadText, readBounded } from '../common/read';
import { homeOfAccount, homesOf, isHomeOnly, type Platform } from './platform';
import {
  decodeScript,
  findGatewayCmd,
  parseEnvFile,
  parseGatewayCmd,
  parseLaunchdPlist,
  parseSystemdUnit,
  type Definition,
  type ServiceEnv,
} from './service-files';

export interface Service {
  /** The home of the account that it runs as. */
  home: string;
  /** Only the variables that say which gateway it is. */
  env: ServiceEnv;
  /** Every variable, secrets included, except those in files that `mayRead` rejects. */
  fullEnv?: (mayRead: (file: string) => boolean) => ServiceEnv;
  argv: string[];
  /** Set for a system-wide unit, which only root can restart. */
  systemUnit?: string;
}

const IDENTIFYING_VARIABLE =
  /^OPENCLAW_(HOME|STATE_DIR|CONFIG_PATH|PROFILE|GATEWAY_PORT|SYSTEMD_UNIT|LAUNCHD_LABEL|WINDOWS_TASK_NAME)$/;

const filesIn = (folder: string, pattern: RegExp, named?: string) =>
  listFolder(folder)
    .filter((name) => pattern.test(name) || name === named)
    .map((name) => join(folder, name));

function toService({ env, envFiles, argv }: Definition, home: string, defaults: ServiceEnv = {}): Service {
  const fullEnv: Service['fullEnv'] = (mayRead) => {
    const fromFiles = envFiles
      .filter(mayRead)
      .flatMap((file) => Object.entries(parseEnvFile(tryReadText(file))));
    return { ...defaults, ...env, ...Object.fromEntries(fromFiles) };
  };
  const identifying = Object.entries(fullEnv(() => true)).filter(([key]) => IDENTIFYING_VARIABLE.test(key));
  return { home, argv, env: Object.fromEntries(identifying), fullEnv };
}

const UNIT = /^(openclaw|clawdbot)(-gateway.*)?\.service$/;

function readUnit(file: string, homeOf: (text: string) => string): Service {
  const text = [file, ...filesIn(`${file}.d`, /\.conf$/)].map(tryReadText).join('\n');
  const home = homeOf(text);
  return toService(parseSystemdUnit(text, home), home, { OPENCLAW_SYSTEMD_UNIT: basename(file) });
}

function systemdServices(platform: Platform): Service[] {
  const named = platform.env.OPENCLAW_SYSTEMD_UNIT?.replace(/(\.service)?$/, '.service');
  const ofUsers = homesOf(platform).flatMap((home) =>
    filesIn(join(home, '.config', 'systemd', 'user'), UNIT, named).map((file) => readUnit(file, () => home)),
  );
  if (isHomeOnly(platform)) return ofUsers;
  const homeOf = (text: string) => homeOfAccount(platform, /^User=(\S+)/m.exec(text)?.[1] ?? 'root');
  const ofSystem = filesIn(join(platform.systemRoot, 'etc', 'systemd', 'system'), UNIT, named);
  return [...ofUsers, ...ofSystem.map((file) => ({ ...readUnit(file, homeOf), systemUnit: basename(file) }))];
}

function launchdServices(platform: Platform): Service[] {
  const label = platform.env.OPENCLAW_LAUNCHD_LABEL;
  return homesOf(platform).flatMap((home) =>
    filesIn(join(home, 'Library', 'LaunchAgents'), /^ai\.openclaw\..+\.plist$/, label && `${label}.plist`)
      .map((file) =>
        toService(parseLaunchdPlist(tryReadText(file)), home, {
          OPENCLAW_LAUNCHD_LABEL: basename(file, '.plist'),
        }),
      )
      .filter((service) => service.argv.includes('gateway')),
  );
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
    [...new Set(scripts)].map(async (script) =>
      toService(parseGatewayCmd(await readScript(script)), home, { OPENCLAW_STATE_DIR: dirname(script) }),
    ),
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
