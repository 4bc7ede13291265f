// Which containers hold an OpenClaw, from what `docker inspect` says of them.
import { posix } from 'node:path';
import * as v from 'valibot';
import type { ContainerPlace } from '../../openclaw/place';
import { AGENT_FOLDER } from '../protocol';
import { pathBelow, toOutside, type SharedFolder } from './folders';

/** Neither a session of SSH nor an app that was opened from the Dock has these on its PATH. */
export const DOCKER_PATH = 'PATH=$PATH:/usr/local/bin:/opt/homebrew/bin:/snap/bin';
export const HELPER_LABEL = 'feishu-patch.helper';

const GATEWAY_PORT = '18789/tcp';
/** Not `openclaw-sandbox` and the like, in which its agents' tools run. */
const OPENCLAW_IMAGE = /(^|\/)openclaw([:@]|$)/;
/** Of systemd's Podman units, Swarm and Kubernetes, which take a restart by anyone else for the container's end. */
const SUPERVISOR_LABELS = ['PODMAN_SYSTEMD_UNIT', 'com.docker.swarm.task.id', 'io.kubernetes.pod.uid'];
/** The others may hold secrets, and are not even printed. */
const VARIABLES = [
  'HOME',
  'PATH',
  'OPENCLAW_HOME',
  'OPENCLAW_STATE_DIR',
  'OPENCLAW_CONFIG_PATH',
  'OPENCLAW_PROFILE',
  'OPENCLAW_GATEWAY_PORT',
];
/** A gateway that has been up for this long has loaded its plugins. */
const SETTLED_AFTER_MS = 60_000;

const FIELDS = {
  id: '.ID',
  name: '.Name',
  imageId: '.Image',
  image: '.Config.Image',
  user: '.Config.User',
  workDir: '.Config.WorkingDir',
  labels: '.Config.Labels',
  path: '.Path',
  args: '.Args',
  status: '.State.Status',
  startedAt: '.State.StartedAt',
  restarts: '.RestartCount',
  autoRemove: '.HostConfig.AutoRemove',
  mounts: '.Mounts',
  ports: '.HostConfig.PortBindings',
};

export const INSPECT_FORMAT = `{${Object.entries(FIELDS)
  .map(([name, field]) => `"${name}":{{json ${field}}},`)
  .join(
    '',
  )}"env":[{{range .Config.Env}}{{if eq (index (split . "=") 0) "${VARIABLES.join('" "')}"}}{{json .}},{{end}}{{end}}"="]}`;

const Inspected = v.object({
  id: v.pipe(v.string(), v.regex(/^[0-9a-f]+$/)),
  name: v.pipe(v.string(), v.regex(/^\/?\w[\w.-]*$/)),
  imageId: v.pipe(v.string(), v.regex(/^\w/)),
  image: v.string(),
  user: v.string(),
  workDir: v.string(),
  labels: v.nullish(v.record(v.string(), v.string()), {}),
  path: v.string(),
  args: v.nullish(v.array(v.string()), []),
  status: v.string(),
  startedAt: v.string(),
  restarts: v.number(),
  autoRemove: v.boolean(),
  mounts: v.nullish(
    v.array(
      v.object({
        Type: v.string(),
        Source: v.optional(v.string(), ''),
        Destination: v.string(),
        RW: v.boolean(),
      }),
    ),
    [],
  ),
  ports: v.nullish(v.record(v.string(), v.unknown()), {}),
  env: v.array(v.string()),
});
type Inspected = v.InferOutput<typeof Inspected>;

export interface Container extends Pick<Inspected, 'id' | 'imageId' | 'user' | 'env'> {
  /** What the manager in it is told. `isHelper` is how it has to be reached now. */
  place: ContainerPlace;
  /** It shows more signs of OpenClaw than a mount, which a backup or a dashboard has too. */
  isGateway: boolean;
  /** The mounts that hold its state dir, or a part of it. */
  stateMounts: SharedFolder[];
}

/** Only what says which OpenClaw and which gateway it is. The rest may be a token. */
function argvOf({ path, args, workDir }: Inspected): string[] {
  const words = [path, ...args].flatMap((word) => word.split(/\s+/));
  const scripts = [...words.filter((word) => /\.m?js$|\/openclaw$/.test(word)), 'openclaw.mjs'];
  const isKept = (word: string, index: number) =>
    /^(gateway$|--dev$|--(profile|port)(=|$))/.test(word) ||
    /^--(profile|port)$/.test(words[index - 1] ?? '');
  return [...scripts.map((script) => posix.resolve('/', workDir, script)), ...words.filter(isKept)];
}

function read(inspected: Inspected, now: number): (Container & { rank: number }) | undefined {
  const { id, imageId, image, user, labels, status, startedAt, restarts, autoRemove, ports } = inspected;
  const env = inspected.env.filter((variable) => variable !== '=');
  const valueOf = (name: string) => env.find((one) => one.startsWith(`${name}=`))?.slice(name.length + 1);
  const mounts = inspected.mounts.filter(({ Type }) => Type !== 'tmpfs');
  const mounted = mounts.find(({ Destination }) => Destination.endsWith('/.openclaw'))?.Destination;
  const named = valueOf('OPENCLAW_STATE_DIR');
  const argv = argvOf(inspected);
  const [hasPort, hasImage] = [GATEWAY_PORT in ports, OPENCLAW_IMAGE.test(image)];
  if (HELPER_LABEL in labels || !(mounted || named || hasPort || hasImage)) return undefined;
  const runsGateway = hasPort || argv.includes('gateway');
  const isGateway = runsGateway || hasImage;
  const isSupervised = autoRemove || SUPERVISOR_LABELS.some((label) => label in labels);

  const ownHome = /^(root|0|)(:|$)/.test(user)
    ? '/root'
    : `/home/${/^\d/.test(user) ? 'node' : user.split(':')[0]}`;
  const home = mounted ? posix.dirname(mounted) : (valueOf('HOME') ?? ownHome);
  const stateDir = named || posix.join(valueOf('OPENCLAW_HOME') || home, '.openclaw');
  const holds = ({ Destination }: { Destination: string }) => pathBelow(Destination, stateDir) !== undefined;
  const stateMounts = mounts.filter(
    (mount) => holds(mount) || pathBelow(stateDir, mount.Destination) !== undefined,
  );
  const folder = mounts.some((mount) => mount.RW && holds(mount))
    ? posix.join(stateDir, AGENT_FOLDER)
    : undefined;

  const isRunning = status === 'running';
  const isCrashing = restarts > 1 && now - Date.parse(startedAt) < SETTLED_AFTER_MS;
  // A helper sees nothing but the mounts.
  if (!isRunning && !folder) return undefined;
  return {
    id,
    imageId,
    user,
    env,
    isGateway,
    stateMounts: stateMounts.map(({ Source, Destination }) => ({ outside: Source, inside: Destination })),
    place: {
      kind: 'container',
      name: inspected.name.replace(/^\//, ''),
      argv,
      home,
      mounts: mounts.map(({ Destination }) => Destination),
      folder,
      canRestart: isGateway && !isSupervised,
      isHelper: folder !== undefined && (!isRunning || isCrashing),
    },
    rank: 4 * Number(runsGateway) + 2 * Number(hasImage) + Number(isRunning),
  };
}

/**
 * Compose runs the gateway and its CLI on one mount, and an old container may be left beside a new one. Of those that
 * share their state, only the gateway is kept, and of several gateways the one that runs.
 */
export function openClawContainers(inspected: unknown[], now: number): Container[] {
  const found = inspected
    .flatMap((json) => {
      const parsed = v.safeParse(Inspected, json);
      return (parsed.success && read(parsed.output, now)) || [];
    })
    .sort((a, b) => b.rank - a.rank);
  const stateOf = ({ id, place: { folder }, stateMounts }: Container) =>
    (folder && toOutside(stateMounts, folder)) ?? id;
  return found
    .filter((container) => found.find((other) => stateOf(other) === stateOf(container)) === container)
    .sort((a, b) => a.place.name.localeCompare(b.place.name));
}
