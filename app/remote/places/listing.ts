// Asks a machine for its accounts and containers. It is a script of `sh`, because root, or a NAS, often has no Node.
import { parseJson } from '../../common/read';
import { readMessages } from '../protocol';
import { quoted, type Launch } from '../transport/shell';
import { DOCKER_PATH, INSPECT_FORMAT } from './containers';

const TAG = 'feishu-patch';
const LIST_WITHIN_MS = 30_000;
export const MAX_PLACES = 200;
export const NO_ANSWER = 'it does not answer';

export interface Account {
  name: string;
  uid: number;
  home: string;
  /** It has an OpenClaw folder or service. */
  hasOpenClaw: boolean;
  /** It has a Docker engine of its own. */
  hasEngine: boolean;
}

export interface Listing {
  /** The account that was asked has an OpenClaw folder or service. */
  hasOpenClaw: boolean;
  /** Only root is told of others. */
  accounts: Account[];
  /** As `INSPECT_FORMAT` prints them. */
  containers: unknown[];
  /** The real path of each mount's source. */
  realPaths: Map<string, string>;
  /** The uid that owns each of the paths that were asked about. */
  owners: Map<string, number>;
  /** What `docker` said, if an engine is there and would not answer. */
  dockerFailure?: string;
  /** By that machine's clock. */
  now: number;
}

export const engineSocketOf = (uid: number | string): string => `/run/user/${uid}/docker.sock`;

/** Under sudo, the caller's bots are the own manager's. A remote engine's containers are another machine's. */
const SCRIPT = `say() { printf '\\n${TAG}'; printf '\\t%s' "$@"; echo; }
has_openclaw() {
  for path in "$1"/.openclaw "$1"/.openclaw-* "$1"/.clawdbot; do [ -d "$path" ] && return; done
  for path in "$1"/.config/systemd/user/*.service "$1"/Library/LaunchAgents/*.plist; do
    [ -f "$path" ] && grep -qE 'openclaw|clawdbot' "$path" && return
  done
  return 1
}
accounts() {
  getent passwd || cat /etc/passwd
  for path in /Users/*; do uid=$(id -u "\${path##*/}") && echo "\${path##*/}::$uid:::$path:"; done
}
exec </dev/null 2>/dev/null
trap 'say end' EXIT
[ -z "$FEISHU_PATCH_HOME_ONLY" ] || exit
say now "$(date +%s)"
for path; do ls -Ldn "$path" | { read -r _ _ uid _ && say owner "$path" "$uid"; }; done
has_openclaw "$HOME" && say self
if [ "$(id -u)" = 0 ]; then
  runs_unit=$(for path in /etc/systemd/system/*.service; do
    [ -f "$path" ] && grep -qE 'openclaw|clawdbot' "$path" && sed -n 's/^User=\\([^[:space:]]*\\).*/ \\1 /p' "$path"
  done)
  accounts | while IFS=: read -r name _ uid _ _ home _; do
    [ "$uid" != 0 ] && [ "$name" != "$SUDO_USER" ] && [ "$home" != / ] && [ -d "$home" ] || continue
    bot= engine=
    case $runs_unit in *" $name "* | *" $uid "*) bot=1 ;; *) has_openclaw "$home" && bot=1 ;; esac
    [ -S "${engineSocketOf('$uid')}" ] && engine=1
    [ -z "$bot$engine" ] || say account "$name" "$uid" "$bot" "$engine" "$home"
  done
fi
${DOCKER_PATH}
case $DOCKER_HOST in '' | unix:*) ;; *) exit ;; esac
if ids=$(docker ps --all --quiet); then
  [ -n "$ids" ] || exit
  docker inspect --format ${quoted(`${TAG}\tcontainer\t${INSPECT_FORMAT}{{range .Mounts}}{{println}}{{.Source}}{{end}}`)} $ids |
    while IFS= read -r line; do
      case $line in
        /*) (cd -P "$line" && say real-path "$line" "$PWD") ;;
        *) printf '%s\\n' "$line" ;;
      esac
    done
elif [ -S /var/run/docker.sock ]; then
  say docker-failure "$(docker ps 2>&1 | tail -n 1)"
fi`;

/** Null if the shell has ended before the list did. */
export async function listPlaces(launch: Launch, paths: string[] = []): Promise<Listing | null> {
  const listing: Listing = {
    hasOpenClaw: false,
    accounts: [],
    containers: [],
    realPaths: new Map(),
    owners: new Map(),
    now: Date.now(),
  };
  const shell = await launch(`${quoted('set', '--', ...paths)}\n${SCRIPT}`);
  shell.stderr.resume();
  // An engine that hangs must not hide the accounts.
  const timer = setTimeout(() => {
    listing.dockerFailure = NO_ANSWER;
    shell.stdout.destroy();
  }, LIST_WITHIN_MS);
  try {
    for await (const line of readMessages(shell.stdout)) {
      const [tag, kind, ...fields] = typeof line === 'string' ? line.split('\t') : [];
      const [first = '', second = '', bot, engine, home = ''] = fields;
      if (tag !== TAG) continue;
      if (kind === 'end') return listing;
      if (kind === 'now') listing.now = Number(first) * 1000;
      if (kind === 'self') listing.hasOpenClaw = true;
      if (kind === 'owner' && paths.includes(first)) listing.owners.set(first, Number(second));
      if (kind === 'real-path' && listing.realPaths.size < 100 * MAX_PLACES)
        listing.realPaths.set(first, second);
      if (kind === 'docker-failure') listing.dockerFailure = first.slice(0, 300);
      if (kind === 'container' && listing.containers.length < 10 * MAX_PLACES)
        listing.containers.push(parseJson(first));
      if (kind === 'account' && /^[^-]/.test(first) && listing.accounts.length < MAX_PLACES)
        listing.accounts.push({
          name: first,
          uid: Number(second),
          home,
          hasOpenClaw: bot === '1',
          hasEngine: engine === '1',
        });
    }
  } catch {
    // Its end has not come.
  } finally {
    clearTimeout(timer);
    shell.close();
  }
  return listing.dockerFailure ? listing : null;
}
