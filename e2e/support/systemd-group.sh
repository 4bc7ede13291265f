# shellcheck shell=sh
# Sourced by root, in a mount namespace of its own. Makes $group, a control group for user managers to run in.

# systemd runs only on a machine that looks booted by it. The one hierarchy that it is shown has no resource
# controller, so it changes no limit of the machine's.
mount -t tmpfs none /run
mount -t tmpfs none /sys/fs/cgroup
mkdir -p /run/systemd/system /sys/fs/cgroup/systemd
mount -t cgroup -o none,name=systemd none /sys/fs/cgroup/systemd
group=$(mktemp -d /sys/fs/cgroup/systemd/fpm-test-XXXXXX)

# A group can be removed only once it is empty, and a process may fork while it is being killed.
remove_group() {
  until find "$group" -depth -type d -delete 2>/dev/null; do
    find "$group" -name cgroup.procs -exec xargs -r -a {} kill -KILL \; 2>/dev/null || true
    sleep 0.1
  done
  wait
}
