#!/bin/sh
# Runs a machine until stdin closes, then removes all of it. For root, in a mount namespace of its own.
#
#   power.sh <scratch folder> <folder of the real machine to keep within reach>...
set -eu
here=$(dirname "$0")
folder=$1

# shellcheck source=e2e/support/systemd-group.sh
. "$here/../support/systemd-group.sh"
trap 'remove_group; rm -rf --one-file-system "$folder"' EXIT
chmod 755 "$group"

# The kernel ends every process of a PID namespace with its first, and the mounts go with the last.
GROUP=$group unshare --mount --pid --fork --kill-child sh "$here/boot.sh" "$@"
