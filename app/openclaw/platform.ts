// The machine as data, so that every system's rules can be tested on any.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { tryReadText } from '../common/read';
import { run } from './run';

export interface Platform {
  os: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  /** The home folder that the OS has for the account. */
  accountHome: string;
  /** Where `/etc`, `/usr` and `/var` are. */
  systemRoot: string;
  /** The Node that runs us. Null under Electron, whose binary does not act as one. */
  ownNode: string | null;
  run: typeof run;
}

export const currentPlatform = (): Platform => ({
  os: process.platform,
  env: process.env,
  accountHome: homedir(),
  systemRoot: '/',
  ownNode: process.versions.electron ? null : process.execPath,
  run,
});

/** With FEISHU_PATCH_HOME_ONLY, system-wide services, other accounts, Docker and WSL are not searched. */
export const isHomeOnly = ({ env }: Platform): boolean => Boolean(env.FEISHU_PATCH_HOME_ONLY);

/** HOME wins on Windows too, as it does in OpenClaw. */
export const userHome = ({ env, accountHome }: Platform): string =>
  env.HOME || env.USERPROFILE || accountHome;

/** Where Linux programs keep a user's configuration. */
export const configHome = (platform: Platform): string =>
  platform.env.XDG_CONFIG_HOME || join(userHome(platform), '.config');

export const expandTilde = (path: string, home: string): string =>
  /^~($|[\\/])/.test(path) ? join(home, path.slice(1)) : path;

/** The accounts in `/etc/passwd`. Those of a directory service are not among them. */
export const listedAccounts = ({ systemRoot }: Platform) =>
  tryReadText(join(systemRoot, 'etc', 'passwd'))
    .split('\n')
    .map((line) => line.split(':'))
    .map(([name = '', , uid, , , home]) => ({ name, uid: Number(uid), home }));

export function homeOfAccount(platform: Platform, name: string): string {
  const { os, systemRoot } = platform;
  const listed = listedAccounts(platform).find((account) => account.name === name)?.home;
  return join(systemRoot, listed ?? join(os === 'darwin' ? 'Users' : 'home', name));
}

/** Every home in which this user's OpenClaw may be. */
export function homesOf(platform: Platform): string[] {
  const { env, os } = platform;
  const home = userHome(platform);
  const homes = [
    env.OPENCLAW_HOME && expandTilde(env.OPENCLAW_HOME, home),
    home,
    // A shell such as Git Bash sets HOME, and the gateway's scheduled task does not see it.
    os === 'win32' && env.USERPROFILE,
    !isHomeOnly(platform) && env.SUDO_USER && homeOfAccount(platform, env.SUDO_USER),
  ];
  return [...new Set(homes.filter((entry): entry is string => Boolean(entry)))];
}
