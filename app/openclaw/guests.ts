// Finds OpenClaw in a guest, that is, a Docker container or a WSL distro of this machine.
import { join } from 'node:path';
import {
  dig,
  digList,
  digText,
  isFile,
  isRecord,
  listFolder,
  parseJson,
  realPath,
  statOf,
} from '../common/read';
import { isHomeOnly, userHome, type Platform } from './platform';
import type { Command } from './run';

export type Guest =
  | { kind: 'docker'; container: string | null; port?: number; stopped?: boolean }
  | { kind: 'wsl'; distro: string };

/** A guest's state dir: its path on this machine, and its path inside the guest. */
interface Folder {
  here: string;
  inside: string;
}

export interface RunningGuest {
  kind: Guest['kind'];
  name: string;
  /** Starts `sh` in it, on the same stdin and stdout. */
  shell: Command;
  folders: Folder[];
}

const ASK_TIMEOUT_MS = 4_000;
const CONTAINER_GATEWAY_PORT = '18789/tcp';
/** Not `openclaw-sandbox` and the like, in which its agents' tools run. */
const OPENCLAW_IMAGE = /(^|\/)openclaw([:@]|$)/;
export const GUEST_VARIABLE = 'FEISHU_PATCH_GUEST';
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

/** An app opened from the Dock has a short PATH. */
const dockerProgram = ({ systemRoot }: Platform) =>
  [join(systemRoot, 'usr', 'local', 'bin', 'docker')].find(isFile) ?? 'docker';

/** Docker Desktop names a folder of this computer as its own virtual machine sees it. Null if it is not ours. */
export function mountedFolder(source: string, os: NodeJS.Platform): string | null {
  const [, base, path] = /^\/(host_mnt|run\/desktop\/mnt\/host)(\/.*)$/.exec(source) ?? [];
  if (path === undefined) return source;
  const [, drive, rest = ''] = /^\/([a-z])(\/.*)$/i.exec(path) ?? [];
  if (os === 'win32') return drive ? `${drive.toUpperCase()}:${rest.replaceAll('/', '\\')}` : null;
  // From within WSL, Windows' drives are under /mnt.
  return drive || base !== 'host_mnt' ? `/mnt${path}` : path;
}

interface Container {
  guest: Guest & { kind: 'docker' };
  /** Where its state is kept: a folder or a volume, which two containers may share. */
  stores: string[];
  folders: Folder[];
}

/** The containers that hold an OpenClaw. */
async function findContainers(platform: Platform): Promise<Container[]> {
  if (!mayHaveDocker(platform)) return [];
  const ask = async (...args: string[]) =>
    (await platform.run([dockerProgram(platform), ...args], { env: platform.env, timeoutMs: ASK_TIMEOUT_MS }))
      .stdout;
  const ids = lines(await ask('ps', '--all', '--quiet')).filter((id) => /^[0-9a-f]+$/.test(id));
  if (ids.length === 0) return [];

  // The format leaves out the containers' environments, which hold secrets.
  const format =
    '{"name":{{json .Name}},"image":{{json .Config.Image}},"running":{{json .State.Running}},"mounts":{{json .Mounts}},"ports":{{json .HostConfig.PortBindings}}}';
  const containers = lines(await ask('inspect', '--format', format, ...ids.slice(0, 200))).map(parseJson);
  const found = containers.filter(isRecord).flatMap((container): Container[] => {
    const port = Number(dig(digList(container, 'ports', CONTAINER_GATEWAY_PORT)[0], 'HostPort')) || undefined;
    const mountsAt = (place: RegExp) =>
      digList(container, 'mounts').filter((mount) => place.test(digText(mount, 'Destination') ?? ''));
    const states = mountsAt(/\/\.openclaw$/);
    if (states.length === 0 && !port && !OPENCLAW_IMAGE.test(digText(container, 'image') ?? '')) return [];
    const name = digText(container, 'name')?.replace(/^\//, '') ?? null;
    const guest = { kind: 'docker' as const, container: name, port, stopped: container.running === false };
    const folders = states.flatMap((mount) => {
      const here =
        dig(mount, 'Type') === 'bind' && mountedFolder(digText(mount, 'Source') ?? '', platform.os);
      return here ? { here, inside: digText(mount, 'Destination') ?? '' } : [];
    });
    const stores = mountsAt(/\/\.openclaw$|^\/home\/node$/).flatMap(
      (mount) => digText(mount, 'Source') ?? [],
    );
    return [{ guest, stores, folders }];
  });
  // Compose runs the gateway and the CLI on one mount. The gateway is the one with the port, and of
  // several such, the one that runs.
  return found.sort(
    ({ guest: a }, { guest: b }) =>
      Number(!a.port) - Number(!b.port) || Number(a.stopped) - Number(b.stopped),
  );
}

/** State dirs that containers mount from this machine. */
export const dockerStateDirs = async (platform: Platform): Promise<{ path: string; guest: Guest }[]> =>
  (await findContainers(platform)).flatMap(({ guest, folders }) =>
    folders.map(({ here }) => ({ path: here, guest })),
  );

/** Only of distros that run already: touching a stopped one's disk would start it. */
export async function wslHomes(
  platform: Platform,
): Promise<{ home: string; inside: string; guest: Guest & { kind: 'wsl' } }[]> {
  if (platform.os !== 'win32') return [];
  const listed = await platform.run(['wsl.exe', '--list', '--running', '--quiet'], {
    env: { ...platform.env, WSL_UTF8: '0' },
    encoding: 'utf16le',
    timeoutMs: ASK_TIMEOUT_MS,
  });
  const distros = listed.exitCode === 0 ? lines(listed.stdout).filter((name) => /^[\w.-]+$/.test(name)) : [];
  return distros.flatMap((distro) => {
    const disk = [platform.wslRoot, distro].join(platform.wslRoot.startsWith('\\') ? '\\' : '/');
    const homes = [...listFolder(join(disk, 'home')).map((user) => `/home/${user}`), '/root'];
    return homes.map((inside) => ({
      home: join(disk, inside),
      inside,
      guest: { kind: 'wsl' as const, distro },
    }));
  });
}

async function runningDistros(platform: Platform): Promise<RunningGuest[]> {
  const found = new Map<string, Folder[]>();
  for (const { home, inside, guest } of await wslHomes(platform)) {
    for (const name of listFolder(home).filter((entry) => /^\.(openclaw(-.+)?|clawdbot)$/.test(entry))) {
      const folder = { here: realPath(join(home, name)), inside: `${inside}/${name}` };
      found.set(guest.distro, [...(found.get(guest.distro) ?? []), folder]);
    }
  }
  return [...found].map(([name, folders]) => ({
    kind: 'wsl',
    name,
    shell: ['wsl.exe', '--distribution', name, '--exec', 'env', `${GUEST_VARIABLE}=wsl:${name}`, 'sh'],
    folders,
  }));
}

async function runningContainers(platform: Platform): Promise<RunningGuest[]> {
  const running = (await findContainers(platform)).filter(({ guest }) => !guest.stopped);
  return running.flatMap(({ guest: { container: name }, stores, folders }, index) => {
    const sharesState = running
      .slice(0, index)
      .some((other) => other.stores.some((one) => stores.includes(one)));
    if (!name || sharesState) return [];
    return {
      kind: 'docker',
      name,
      shell: [dockerProgram(platform), 'exec', '-i', '-e', `${GUEST_VARIABLE}=docker:${name}`, name, 'sh'],
      folders: folders.map(({ here, inside }) => ({ here: realPath(here), inside })),
    };
  });
}

/** The guests that hold an OpenClaw, and in which a program can be started. */
export const runningGuests = async (platform: Platform): Promise<RunningGuest[]> =>
  isHomeOnly(platform)
    ? []
    : (await Promise.all([runningDistros(platform), runningContainers(platform)])).flat();

/** The guest that this process was started in from outside. Commands that we suggest are typed outside it. */
export function enclosingGuest({ env }: Platform): Guest | undefined {
  const [kind, name] = env[GUEST_VARIABLE]?.split(':') ?? [];
  if (!name) return undefined;
  return kind === 'wsl' ? { kind, distro: name } : { kind: 'docker', container: name };
}
