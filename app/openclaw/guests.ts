// OpenClaw inside something else: a Docker container or a WSL distro. We can reach its files, not its processes.
import { join } from 'node:path';
import { dig, digList, digText, isFile, isRecord, listFolder, parseJson, statOf } from '../common/read';
import { userHome, type Platform } from './platform';

export type Guest =
  | { kind: 'docker'; container: string | null; port?: number; stopped?: boolean }
  | { kind: 'wsl'; distro: string };

const ASK_TIMEOUT_MS = 4_000;
const CONTAINER_GATEWAY_PORT = '18789/tcp';
const lines = (text: string) =>
  text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);

function mayHaveDocker(platform: Platform): boolean {
  // A remote engine's mounts are not on this disk.
  if (platform.env.DOCKER_HOST) return /^(unix|npipe):/.test(platform.env.DOCKER_HOST);
  if (platform.os === 'win32') return true;
  const home = userHome(platform);
  const sockets = [
    join(platform.systemRoot, 'var', 'run', 'docker.sock'),
    join(home, '.docker', 'run', 'docker.sock'),
    join(home, '.docker', 'desktop', 'docker.sock'),
    join(platform.env.XDG_RUNTIME_DIR ?? home, 'docker.sock'),
  ];
  return sockets.some((path) => statOf(path));
}

/** State dirs that containers mount from this machine. */
export async function dockerStateDirs(platform: Platform): Promise<{ path: string; guest: Guest }[]> {
  if (!mayHaveDocker(platform)) return [];
  // An app opened from the Dock has a short PATH.
  const docker = [join(platform.systemRoot, 'usr', 'local', 'bin', 'docker')].find(isFile) ?? 'docker';
  const ask = async (...args: string[]) =>
    (await platform.run([docker, ...args], { env: platform.env, timeoutMs: ASK_TIMEOUT_MS })).stdout;
  const ids = lines(await ask('ps', '--all', '--quiet')).filter((id) => /^[0-9a-f]+$/.test(id));
  if (ids.length === 0) return [];

  // The format leaves out the containers' environments, which hold secrets.
  const format =
    '{"name":{{json .Name}},"running":{{json .State.Running}},"mounts":{{json .Mounts}},"ports":{{json .HostConfig.PortBindings}}}';
  const containers = lines(await ask('inspect', '--format', format, ...ids.slice(0, 200))).map(parseJson);
  const found = containers.filter(isRecord).flatMap((container) => {
    const port = Number(dig(digList(container, 'ports', CONTAINER_GATEWAY_PORT)[0], 'HostPort')) || undefined;
    const guest = {
      kind: 'docker' as const,
      container: digText(container, 'name')?.replace(/^\//, '') ?? null,
      port,
      stopped: container.running === false,
    };
    return digList(container, 'mounts')
      .filter(
        (mount) => dig(mount, 'Type') === 'bind' && digText(mount, 'Destination')?.endsWith('/.openclaw'),
      )
      .map((mount) => ({ path: digText(mount, 'Source') ?? '', guest }));
  });
  // Compose runs the gateway and the CLI on one mount. The gateway is the one with the port, and of
  // several such, the one that runs.
  return found.sort(
    ({ guest: a }, { guest: b }) =>
      Number(!a.port) - Number(!b.port) || Number(a.stopped) - Number(b.stopped),
  );
}

/** Only of distros that run already: touching a stopped one's disk would start it. */
export async function wslHomes(platform: Platform): Promise<{ home: string; guest: Guest }[]> {
  if (platform.os !== 'win32') return [];
  const listed = await platform.run(['wsl.exe', '--list', '--running', '--quiet'], {
    env: { ...platform.env, WSL_UTF8: '0' },
    encoding: 'utf16le',
    timeoutMs: ASK_TIMEOUT_MS,
  });
  const distros = listed.exitCode === 0 ? lines(listed.stdout).filter((name) => /^[\w.-]+$/.test(name)) : [];
  return distros.flatMap((distro) => {
    const disk = [platform.wslRoot, distro].join(platform.wslRoot.startsWith('\\') ? '\\' : '/');
    const homes = [
      ...listFolder(join(disk, 'home')).map((user) => join(disk, 'home', user)),
      join(disk, 'root'),
    ];
    return homes.map((home) => ({ home, guest: { kind: 'wsl' as const, distro } }));
  });
}
