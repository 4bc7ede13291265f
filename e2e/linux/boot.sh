#!/bin/sh
# A machine's first process: see power.sh. It makes a disk in memory, with the real machine's programs and none of
# its homes, prints its own pid as the test sees it and its control group, and waits for stdin to close.
set -eu
umask 022
read -r pid _ </proc/self/stat
disk=$1/disk
shift

mkdir "$disk"
mount -t tmpfs -o mode=755 none "$disk"
cd "$disk"
mkdir -p dev home mnt opt proc run/sshd run/systemd/system srv sys var/lib var/log var/spool/cron
mkdir -m 700 root .layers .outside
mkdir -m 1777 tmp var/tmp
install -d -m 1730 -g crontab var/spool/cron/crontabs
ln -s ../run var/run
for link in /bin /sbin /lib*; do ln -s "usr$link" ".$link"; done

# Whatever is written to these stays in memory too.
for name in etc usr; do
  mkdir -p $name .layers/$name/upper .layers/$name/work
  mount -t overlay -o "lowerdir=/$name,upperdir=.layers/$name/upper,workdir=.layers/$name/work" none $name
done
for name in usr/local usr/lib/node_modules etc/containers etc/profile.d etc/ssh etc/systemd/system etc/systemd/user; do
  mkdir -p $name
  mount -t tmpfs -o mode=755 none $name
done
mkdir usr/local/bin
rm -f usr/bin/node usr/bin/nodejs usr/bin/openclaw usr/bin/docker etc/environment etc/cron.allow etc/cron.deny

# Only the system's own accounts stay, and without their passwords.
for name in passwd group; do awk -F: '$3 < 1000 || $3 == 65534' /etc/$name >etc/$name; done
sed 's/:.*/:*:::::::/' etc/passwd >etc/shadow
sed 's/:.*/:*::/' etc/group >etc/gshadow

mount -t proc none proc
mount --rbind /sys sys
mount --rbind /dev dev
mount -t tmpfs none dev/shm
for folder; do
  mkdir -p ".outside$folder"
  mount --bind "$folder" ".outside$folder"
done
pivot_root . mnt
umount --lazy /mnt

echo "$pid $GROUP"
# While it waits for this child, the shell also reaps the machine's orphans.
cat >/dev/null
