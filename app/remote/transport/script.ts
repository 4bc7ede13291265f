// The script that `sh` is given on the other machine: it finds a Node, and hands over to our loader.
import { COMMAND_ENGINES } from '../../engine/command-copy';
import type { Greeting } from '../protocol';
import { quoted } from './shell';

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

const NO_NODE: Greeting = { feishuPatch: 'no-node' };

/**
 * The Node that runs the gateway comes first, then a service's, then any other. Each greeting has a line of its own,
 * whatever a profile script has printed.
 */
export function startScript(loader: string, args: string[]): string {
  const [major, minor] = COMMAND_ENGINES.node.match(/\d+/g) ?? [];
  return `try() {
  case $1 in */node | */nodejs) ;; *) return ;; esac
  version=$("$1" --version 2>/dev/null </dev/null) || return
  version=\${version#v}; major=\${version%%.*}; version=\${version#*.}
  [ "$((major * 1000 + \${version%%.*}))" -ge ${Number(major) * 1000 + Number(minor)} ] || return
  echo
  exec "$1" --eval ${quoted(loader, '--', ...args)}
}
for pid in $(pgrep -u "$(id -u)" '^openclaw' 2>/dev/null); do
  # A container's process names its program by the container's paths.
  [ "/proc/$pid/root" -ef / ] && try "$(readlink "/proc/$pid/exe")"
done
for unit in "$HOME"/.config/systemd/user/*.service; do
  [ -f "$unit" ] && grep -q openclaw "$unit" && try "$(sed -n 's/^ExecStart="*\\([^" ]*\\).*/\\1/p' "$unit")"
done
try "$(command -v node)"
for folder in ${NODE_FOLDERS.join(' ')}; do try "$folder/node"; done
if [ -z "$FEISHU_PATCH_HOME_ONLY" ]; then
  for folder in ${SYSTEM_FOLDERS.join(' ')}; do
    # Homebrew's belongs to whoever installed it, and root runs nothing of another account's.
    { [ "$(id -u)" != 0 ] || [ -O "$folder" ]; } && try "$folder/node"
  done
  try "$("\${SHELL:-sh}" -ilc 'command -v node' 2>/dev/null </dev/null | tail -n 1)"
fi
printf '\\n%s\\n' ${quoted(JSON.stringify(NO_NODE))}
exit 1`;
}
