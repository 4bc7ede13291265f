// The script that `sh` is given on the other machine: it finds a Node, and hands over to our loader.
import { formatCommand } from '../../common/command';
import { COMMAND_ENGINES } from '../../engine/command-copy';
import { GUEST_VARIABLE } from '../../openclaw/guests';
import type { Greeting } from '../protocol';

/** A non-interactive shell has none of these on its PATH. */
const NODE_FOLDERS = [
  '"$HOME"/.openclaw/tools/node*/bin',
  '"$HOME"/.nvm/versions/node/*/bin',
  '"$HOME"/.local/share/fnm/node-versions/*/installation/bin',
  '"$HOME/Library/Application Support"/fnm/node-versions/*/installation/bin',
  '"$HOME"/.volta/tools/image/node/*/bin',
  '"$HOME"/.asdf/installs/nodejs/*/bin',
  '"$HOME"/.local/share/mise/installs/node/*/bin',
  '"$HOME"/.local/bin',
  '"$HOME"/.nix-profile/bin',
];
const SYSTEM_FOLDERS = ['/opt/homebrew/bin', '/home/linuxbrew/.linuxbrew/bin', '/usr/local/bin'];

const quoted = (...words: string[]) => formatCommand(words, 'linux');
/** On a line of its own, whatever a profile script has printed. */
const printGreeting = (feishuPatch: Greeting['feishuPatch']) =>
  `printf '\\n%s\\n' ${quoted(JSON.stringify({ feishuPatch }))}`;

/**
 * It is one compound command, so the shell has read all of it before any of it runs, and what follows on stdin is
 * the loader's. The Node that runs the gateway comes first, then the service's, then any other.
 * A machine with no Node, such as a NAS, may have its OpenClaw in a container.
 */
export function startScript(loader: string, args: string[]): string {
  const [major, minor] = COMMAND_ENGINES.node.match(/\d+/g) ?? [];
  return `{
try() {
  case $1 in */node | */nodejs) ;; *) return ;; esac
  version=$("$1" --version 2>/dev/null </dev/null) || return
  version=\${version#v}; major=\${version%%.*}; version=\${version#*.}
  [ "$((major * 1000 + \${version%%.*}))" -ge ${Number(major) * 1000 + Number(minor)} ] || return
  echo
  exec "$1" --eval ${quoted(loader, '--', ...args)}
}
for pid in $(pgrep -u "$(id -u)" '^openclaw' 2>/dev/null); do try "$(readlink "/proc/$pid/exe")"; done
for unit in "$HOME"/.config/systemd/user/openclaw-gateway*.service; do
  [ -f "$unit" ] && try "$(sed -n 's/^ExecStart="*\\([^" ]*\\).*/\\1/p' "$unit")"
done
try "$(command -v node)"
for folder in ${NODE_FOLDERS.join(' ')}; do try "$folder/node"; done
if [ -z "$FEISHU_PATCH_HOME_ONLY" ]; then
  for folder in ${SYSTEM_FOLDERS.join(' ')}; do try "$folder/node"; done
  try "$("\${SHELL:-sh}" -ilc 'command -v node' 2>/dev/null </dev/null | tail -n 1)"
  PATH=$PATH:/usr/local/bin
fi
container=$(docker ps --format '{{.Names}} {{.Image}} {{.Ports}}' 2>/dev/null </dev/null |
  grep -E '18789|[ /]openclaw[:@ ]' | sed 's/ .*//;q')
[ -n "$container" ] && ${printGreeting('in-container')} &&
  exec docker exec -i -e "${GUEST_VARIABLE}=docker:$container" "$container" sh
${printGreeting('no-node')}
exit 1
}
`;
}
