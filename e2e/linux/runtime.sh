#!/bin/sh
# Podman's runtime: crun, with the mounts that the image lists in /.mounts. They give an almost empty image its
# programs. The engine knows nothing of them, so to `docker inspect` and `--volumes-from` they are the image's files.
set -eu
previous=
for word; do
  if [ "$previous" = --bundle ]; then
    root=$(sed -n 's/.*"root":{"path":"\([^"]*\)".*/\1/p' "$word/config.json")
    sed -i "s|\"mounts\":\[|&$(cat "$root/.mounts")|" "$word/config.json"
  fi
  previous=$word
done
exec /usr/bin/crun "$@"
