// The machines on the way to a server, as OpenSSH reads them from its own config (`ssh -G`).
// That can run commands from the config, so it is done only on connecting.
import { devNull, hostname, userInfo } from 'node:os';
import { isFile, orElse, realPath } from '../../common/read';
import { parseAddress, type SshAddress } from '../../common/ssh-address';
import { advise, Failure } from '../../manager/advice';
import type { ServerAddress } from '../../manager/api';
import { cleanPath } from '../../openclaw/locate';
import { expandTilde, isHomeOnly, userHome, type Platform } from '../../openclaw/platform';
import { configFile, savedHosts } from './ssh-config';

const READ_WITHIN_MS = 20_000;
const ANSWER_WITHIN_MS = 20_000;
const MAX_JUMP_HOSTS = 8;
const MAX_DETAIL_CHARS = 300;
const DEFAULT_KEYS = ['~/.ssh/id_ed25519', '~/.ssh/id_ecdsa', '~/.ssh/id_rsa'];
const WINDOWS_AGENT = '\\\\.\\pipe\\openssh-ssh-agent';

export interface Endpoint {
  host: string;
  port: number;
}

export interface KeyFile {
  /** As the user knows it. */
  name: string;
  path: string;
  /** Given for this very sign-in, listed in the config, or one that `ssh` tries where the config lists none. */
  source: 'given' | 'config' | 'default';
}

/** The server, or a jump host. */
export interface Hop extends Endpoint {
  /** As it was given, which may be a name from the config. */
  name: string;
  isJumpHost: boolean;
  user: string;
  /** What its host key is remembered under. */
  knownAs: Endpoint;
  /** A shell command whose input and output stand for the socket. */
  proxyCommand?: string;
  answerWithinMs: number;
  usesKeys: boolean;
  keyFiles: KeyFile[];
  /** The agent's socket. */
  agent?: string;
  /** Of the agent's keys, only those in `keyFiles` are offered. */
  identitiesOnly: boolean;
}

/** The values of each of `ssh -G`'s keywords. */
type Settings = Map<string, string[]>;

const badConfig = (name: string, detail: string) =>
  new Failure(advise('bad-ssh-config', { cause: 'invalid', name, detail }));

const localUser = ({ env }: Platform) =>
  orElse(() => userInfo().username, env.USER ?? env.USERNAME ?? 'root');

/** `ssh` takes the home from the account, and we take it from HOME. Where they differ, it is told which file we mean. */
function configOption(platform: Platform): string[] {
  if (realPath(userHome(platform)) === orElse(() => realPath(userInfo().homedir), '')) return [];
  if (isFile(configFile(platform))) return ['-F', configFile(platform)];
  return isHomeOnly(platform) ? ['-F', platform.os === 'win32' ? 'NUL' : devNull] : [];
}

async function readSettings(
  address: SshAddress,
  platform: Platform,
  signal?: AbortSignal,
): Promise<Settings> {
  const { host, port, user } = address;
  const options = [
    ...configOption(platform),
    ...(port === undefined ? [] : ['-p', String(port)]),
    ...(user === undefined ? [] : ['-l', user]),
  ];
  const { exitCode, timedOut, stdout, stderr } = await platform.run(
    ['ssh', '-G', '-T', ...options, '--', host],
    { env: platform.env, timeoutMs: READ_WITHIN_MS, signal },
  );
  const settings: Settings = new Map();
  if (exitCode === null && stderr.includes('ENOENT')) {
    if (!(await savedHosts(platform)).includes(host)) return settings;
    throw new Failure(advise('bad-ssh-config', { cause: 'no-ssh', name: host }));
  }
  if (exitCode !== 0)
    throw badConfig(host, timedOut ? 'ssh -G did not finish.' : stderr.trim().slice(0, MAX_DETAIL_CHARS));
  for (const [, keyword = '', value = ''] of stdout.matchAll(/^(\w+) (.*)$/gm))
    settings.set(keyword, [...(settings.get(keyword) ?? []), value]);
  return settings;
}

function agentOf(setting = 'SSH_AUTH_SOCK', { env, os }: Platform): string | undefined {
  if (setting === 'SSH_AUTH_SOCK') return env.SSH_AUTH_SOCK || (os === 'win32' ? WINDOWS_AGENT : undefined);
  return /^\$\w+$/.test(setting) ? env[setting.slice(1)] : setting === 'none' ? undefined : setting;
}

/** Also gives the hop's own ProxyJump. */
function hopOf(address: ServerAddress, settings: Settings, platform: Platform) {
  const setting = (keyword: string) => settings.get(keyword)?.[0];
  const home = userHome(platform);
  const host = setting('hostname') ?? address.host;
  const port = Number(setting('port') ?? address.port ?? 22);
  const user = setting('user') ?? address.user ?? localUser(platform);
  const keyAlias = setting('hostkeyalias');

  // `ssh -G` leaves these for the moment of use.
  const tokens: Record<string, string> = {
    '%': '%',
    d: home,
    h: host,
    i: String(process.getuid?.() ?? ''),
    k: keyAlias ?? address.host,
    L: hostname().replace(/\..*/, ''),
    l: hostname(),
    n: address.host,
    p: String(port),
    r: user,
    u: localUser(platform),
  };
  const expand = (value: string) => value.replace(/%(.)/g, (whole, token: string) => tokens[token] ?? whole);
  const expandPath = (path: string) =>
    expandTilde(
      expand(path).replace(/\$\{(\w+)\}/g, (whole, name: string) => platform.env[name] ?? whole),
      home,
    );
  const proxy = (keyword: string) => {
    const value = setting(keyword);
    return value === undefined || value === 'none' ? undefined : expand(value);
  };

  const listed = settings.get('identityfile') ?? DEFAULT_KEYS;
  const source = DEFAULT_KEYS.every((path) => listed.includes(path)) ? 'default' : 'config';
  const configured = listed.map(expandPath).map((path): KeyFile => ({ name: path, path, source }));
  const { keyFile } = address;
  const keyFiles: KeyFile[] =
    keyFile === undefined
      ? configured
      : [
          { name: keyFile, path: cleanPath(keyFile, platform), source: 'given' },
          ...(source === 'config' ? configured : []),
        ];
  const allowsKeys =
    !/^(no|false)$/.test(setting('pubkeyauthentication') ?? '') &&
    (setting('preferredauthentications')?.includes('publickey') ?? true);

  const hop: Hop = {
    name: address.host,
    isJumpHost: false,
    host,
    port,
    user,
    knownAs: keyAlias === undefined ? { host, port } : { host: keyAlias, port: 22 },
    proxyCommand: proxy('proxycommand'),
    answerWithinMs: Number(setting('connecttimeout')) * 1000 || ANSWER_WITHIN_MS,
    usesKeys: allowsKeys || keyFile !== undefined,
    keyFiles,
    agent: agentOf(setting('identityagent'), platform),
    identitiesOnly: setting('identitiesonly') === 'yes',
  };
  return { hop, jumps: proxy('proxyjump')?.split(',') ?? [] };
}

/** The jump hosts in the order in which they are entered, then the server. */
export async function findRoute(
  server: ServerAddress,
  platform: Platform,
  signal?: AbortSignal,
): Promise<Hop[]> {
  const read = async (address: ServerAddress) =>
    hopOf(address, await readSettings(address, platform, signal), platform);
  const last = await read(server);
  const route = [last.hop];
  const pending = last.jumps;
  for (let jump = pending.pop(); jump !== undefined; jump = pending.pop()) {
    if (route.length > MAX_JUMP_HOSTS) throw badConfig(server.host, 'its jump hosts form a loop.');
    const address = parseAddress(jump);
    if (!address) throw badConfig(server.host, `${jump} is not a jump host’s address.`);
    const { hop, jumps } = await read(address);
    route.unshift({ ...hop, isJumpHost: true });
    // As in `ssh`, only the first host of a list is reached in the way that its own entry says.
    if (pending.length === 0) pending.push(...jumps);
  }
  return route;
}
