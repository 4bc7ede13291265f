#!/bin/sh
# Runs `systemd --user` until stdin closes, then ends all that it started. For root, in a mount namespace of its own.
#
# There is no PID namespace, so that a process has the same id for a test, for systemd and in OpenClaw's locks.
set -eu

# shellcheck source=e2e/support/systemd-group.sh
. "$(dirname "$0")/systemd-group.sh"
trap remove_group EXIT

# A process tells a user's unit from the system's by this name in its group's path.
manager="$group/user@$(id -u).service"
mkdir "$manager"
sh -c 'echo $$ >"$1/cgroup.procs" && exec /lib/systemd/systemd --user --log-target=null' sh "$manager" &
read -r _ || true
