// A machine's container engine: Podman, serving Docker's API at Docker's socket. It pulls nothing and uses no
// control groups. Containers are on the test's network, so none publishes a port.
import { existsSync, readFileSync } from 'node:fs';
import type { Machine } from './machine';

const SOCKET = '/run/docker.sock';
const RUNTIME = '/etc/containers/crun';

const CONFIG = `[containers]
cgroups = "disabled"
netns = "host"
default_ulimits = []
log_driver = "k8s-file"
[engine]
cgroup_manager = "cgroupfs"
events_logger = "file"
runtime = "crun"
[engine.runtimes]
crun = ["${RUNTIME}"]
`;
const STORAGE = `[storage]
driver = "vfs"
graphroot = "/var/lib/containers/storage"
runroot = "/run/containers/storage"
`;
/** Whatever is asked for, no registry is called. */
const POLICY = {
  default: [{ type: 'reject' }],
  transports: { tarball: { '': [{ type: 'insecureAcceptAnything' }] } },
};

export async function startEngine(machine: Machine): Promise<void> {
  machine.writeFile(RUNTIME, readFileSync(new URL('runtime.sh', import.meta.url)), 0o755);
  machine.writeFile('/etc/containers/containers.conf', CONFIG);
  machine.writeFile('/etc/containers/storage.conf', STORAGE);
  machine.writeFile('/etc/containers/policy.json', JSON.stringify(POLICY));
  await machine.startDaemon(['podman', 'system', 'service', '--time=0', `unix://${SOCKET}`], () =>
    existsSync(machine.pathOutside(SOCKET)),
  );
  await machine.mustRun(`groupadd --force --system docker && chgrp docker ${SOCKET} && chmod 660 ${SOCKET}`);
}
