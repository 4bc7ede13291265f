// Finds the places on a computer or a server, and the places within those.
import { parseJson, realPath } from '../../common/read';
import { PLACE_VARIABLE, type Place as ToldPlace } from '../../openclaw/place';
import type { Platform } from '../../openclaw/platform';
import type { Command } from '../../openclaw/run';
import { machineIdOf } from '../store';
import { childShell, launchIn, quoted, type Launch } from '../transport/shell';
import { INSPECT_FORMAT, openClawContainers, type Container } from './containers';
import { enterFromShell, enterFromWindows } from './enter-container';
import { mountedFolder, pathBelow, toOutside, type SharedFolder } from './folders';
import { engineSocketOf, listPlaces, MAX_PLACES, type Account, type Listing } from './listing';
import type { Place } from './place';

export interface FoundPlaces {
  places: Place[];
  dockerFailure?: string;
}

/** Where a search stands: at the computer or server itself, or in a place on it. */
interface Parent {
  /** The server's id, which begins the id of each place on it. Empty for this computer. */
  serverId: string;
  id?: string;
  folders: SharedFolder[];
  /** The outside path of a mount's source. */
  sourceOf(source: string): string;
  distro?: string;
}

const ASK_WITHIN_MS = 10_000;
const SAME_PATHS = [{ outside: '/', inside: '/' }];

function idIn({ serverId, id = '' }: Parent, kind: Place['kind'], name: string): string {
  return [serverId, machineIdOf(id, kind, name)].filter(Boolean).join('_');
}

const told = (enter: string[]) =>
  `${PLACE_VARIABLE}=${JSON.stringify({ kind: 'account', enter } satisfies ToldPlace)}`;
const enterDistro = (distro: string, user: string) => ['wsl', '-d', distro, '-u', user, '--'];

/** Root's environment stays behind, and nothing of the account's runs before the switch. macOS has no `runuser`. */
function switchTo({ name, uid, home, hasEngine }: Account, enter: string[], launch: Launch): Launch {
  const variables = [
    ...[`HOME=${home}`, `USER=${name}`, `LOGNAME=${name}`, `XDG_RUNTIME_DIR=/run/user/${uid}`, told(enter)],
    ...(hasEngine ? [`DOCKER_HOST=unix://${engineSocketOf(uid)}`] : []),
  ];
  return (script) =>
    launch(`cd /
set -- env -i "PATH=$PATH" "LANG=$LANG" SHELL=/bin/bash ${quoted(...variables, 'sh', '-c', `cd; ${script}`)}
PATH=$PATH:/usr/sbin:/sbin
command -v runuser >/dev/null && exec runuser -u ${quoted(name)} -- "$@"
command -v sudo >/dev/null && exec sudo -n -u ${quoted(name)} -- "$@"
exec su -s /bin/sh -c '"$@"' -- ${quoted(name)} sh "$@"`);
}

function containerPlace(parent: Parent, container: Container, launch: Launch, listing?: Listing): Place {
  const { id, place, stateMounts, isGateway } = container;
  // The real path comes first, since that is what a manager outside would call it.
  const folders = stateMounts.flatMap(({ outside, inside }) =>
    [listing?.realPaths.get(outside) ?? outside, outside].map((path) => ({
      outside: parent.sourceOf(path),
      inside,
    })),
  );
  return {
    id: idIn(parent, 'docker', place.name),
    kind: 'docker',
    name: place.name,
    parentId: parent.id,
    launch,
    folders,
    owns: folders.map(({ outside }) => outside),
    isExpected: true,
    container: { id, usesHelper: place.isHelper, isGateway },
  };
}

async function placesIn(parent: Parent, launch: Launch, listing: Listing | null): Promise<Place[]> {
  if (!listing) return [];
  const containers = openClawContainers(listing.containers, listing.now).map((container) =>
    containerPlace(parent, container, enterFromShell(container, launch), listing),
  );
  const ofAccounts = listing.accounts.map(async (account) => {
    const { name, uid, hasOpenClaw, hasEngine } = account;
    const { distro, folders } = parent;
    const home = toOutside(folders, account.home) ?? account.home;
    const id = idIn(parent, 'account', name);
    const asAccount = switchTo(account, distro ? enterDistro(distro, name) : ['sudo', '-Hu', name], launch);
    const own = hasEngine ? await placesIn({ ...parent, id }, asAccount, await listPlaces(asAccount)) : [];
    // Its OpenClaw folder may be there only for a container to mount.
    const isMounted = [...containers, ...own].some(({ owns }) =>
      owns.some((path) => pathBelow(home, path) !== undefined),
    );
    const place: Place = {
      id,
      kind: 'account',
      name,
      parentId: parent.id,
      launch: asAccount,
      folders,
      owns: [home, ...[...listing.owners].flatMap(([path, owner]) => (owner === uid ? [path] : []))],
      isExpected: hasOpenClaw && !isMounted,
    };
    return hasOpenClaw || own.length > 0 ? [place, ...own] : [];
  });
  return [...(await Promise.all(ofAccounts)).flat(), ...containers];
}

async function findFromShell(parent: Parent, launch: Launch, paths: string[]): Promise<FoundPlaces | null> {
  const listing = await listPlaces(launch, paths);
  return listing && { places: await placesIn(parent, launch, listing), dockerFailure: listing.dockerFailure };
}

/** Null if the search was cut short. Each of `paths` is given to the account that owns it, wherever it lies. */
export const findOnServer = (
  serverId: string,
  launch: Launch,
  paths: string[],
): Promise<FoundPlaces | null> =>
  findFromShell({ serverId, folders: SAME_PATHS, sourceOf: (source) => source }, launch, paths);

/** A distro is entered as root, and is then searched as a server is. Docker Desktop's containers show in it too. */
async function findInDistro(
  here: Parent,
  distro: string,
  platform: Platform,
  known: Place[],
): Promise<Place[]> {
  const shell: Command = ['wsl.exe', '--distribution', distro, '--user', 'root', '--exec', 'env'];
  const launch = launchIn(() =>
    childShell([...shell, told(enterDistro(distro, 'root')), 'sh'], platform.env),
  );
  const id = idIn(here, 'wsl', distro);
  const disk = `\\\\wsl$\\${distro}`;
  const folders = [{ outside: disk, inside: '/' }];
  const sourceOf = (source: string) => toOutside(folders, source) ?? source;
  const listing = await listPlaces(launch);
  const within = (await placesIn({ serverId: '', id, folders, sourceOf, distro }, launch, listing)).filter(
    ({ container }) => !container || !known.some((other) => other.container?.id === container.id),
  );
  const isExpected = listing?.hasOpenClaw ?? true;
  const place: Place = { id, kind: 'wsl', name: distro, launch, folders, owns: [disk], isExpected };
  return isExpected || within.length > 0 ? [place, ...within] : [];
}

async function findOnWindows(here: Parent, platform: Platform): Promise<FoundPlaces> {
  async function ask(command: Command, encoding?: BufferEncoding): Promise<string[]> {
    const env = { ...platform.env, WSL_UTF8: '0' };
    const { stdout } = await platform.run(command, { env, encoding, timeoutMs: ASK_WITHIN_MS });
    return stdout.split(/[\r\n]+/).filter(Boolean);
  }
  const isEngineHere = /^(npipe:|unix:|$)/.test(platform.env.DOCKER_HOST ?? '');
  const [ids, distros] = await Promise.all([
    isEngineHere ? ask(['docker', 'ps', '--all', '--quiet']) : [],
    // Entering a stopped distro would start it.
    ask(['wsl.exe', '--list', '--running', '--quiet'], 'utf16le'),
  ]);
  const inspect: Command = ['docker', 'inspect', '--format', INSPECT_FORMAT, ...ids.slice(0, MAX_PLACES)];
  const inspected = ids.length > 0 ? (await ask(inspect)).map(parseJson) : [];
  const places = openClawContainers(inspected, Date.now()).map((container) =>
    containerPlace(here, container, enterFromWindows(container, platform)),
  );
  // One by one, since distros may share an engine.
  for (const distro of distros.filter((name) => /^(?!docker-desktop)\w[\w.-]*$/.test(name)))
    places.push(...(await findInDistro(here, distro, platform, places)));
  return { places };
}

export function findOnThisComputer(platform: Platform, paths: string[]): Promise<FoundPlaces | null> {
  const sourceOf = (source: string) => {
    const path = mountedFolder(source, platform.os);
    return platform.os === 'win32' ? path : realPath(path);
  };
  const here = { serverId: '', folders: SAME_PATHS, sourceOf };
  return platform.os === 'win32'
    ? findOnWindows(here, platform)
    : findFromShell(
        here,
        launchIn(() => childShell(['/bin/sh'], platform.env)),
        paths,
      );
}
