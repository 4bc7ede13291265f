// A real gateway that runs as the scratch account of a real sshd.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { formatCommand } from '../../app/common/command';
import { CACHE_DIR } from '../../patches/tools/builds';
import { mustRun } from '../rig/cache';
import { prepareRig, type Rig, type RigOptions } from '../rig/rig';
import { ROOT, writeFile } from '../support/home';
import { Sshd } from './sshd';

/** The cache is in root's home, which no other user may enter. Links make the copy quick, where the disk allows. */
const copy = (from: string, to: string) =>
  mustRun(['cp', '-alT', from, to]).catch(() => {
    fs.rmSync(to, { recursive: true, force: true });
    return mustRun(['cp', '-aT', from, to]);
  });

async function handOver(rig: Rig, sshd: Sshd): Promise<void> {
  const { host } = rig;
  const modules = join(sshd.folder, 'node_modules');
  const node = join(sshd.folder, 'node', 'bin', 'node');
  await copy(dirname(host.core), modules);
  if (host.node.startsWith(CACHE_DIR)) await copy(join(host.node, '../..'), join(node, '../..'));
  else await mustRun(['install', '-D', host.node, node]);
  const links = await mustRun(['find', rig.stateDir, '-type', 'l', '-name', 'openclaw']);
  for (const link of links.split('\n').filter(Boolean))
    await mustRun(['ln', '-sfT', join(modules, 'openclaw'), link]);
  fs.rmSync(join(rig.home, 'tmp', 'node-compile-cache'));
  await sshd.own();

  const { uid, gid } = sshd.owner;
  const asAccount = formatCommand(
    ['setpriv', `--reuid=${uid}`, `--regid=${gid}`, '--clear-groups', node],
    'linux',
  );
  host.core = join(modules, 'openclaw');
  host.node = writeFile(join(sshd.folder, 'as-account'), `#!/bin/sh\nexec ${asAccount} "$@"\n`);
  fs.chmodSync(host.node, 0o755);
}

/** Its Node is in no usual place: only the running gateway leads to it. */
export async function startRealServer(
  defer: (cleanUp: () => unknown) => void,
  config?: RigOptions['config'],
): Promise<{ rig: Rig; sshd: Sshd }> {
  // conda-forge's Node would look for OpenSSL's config in the cache.
  const rig = await prepareRig({ config, env: { OPENSSL_CONF: '/dev/null', PATH: '/usr/sbin:/usr/bin' } });
  defer(() => rig.close());
  const preload = join(rig.home, 'loopback.cjs');
  fs.copyFileSync(join(ROOT, 'e2e', 'rig', 'loopback.cjs'), preload);
  rig.env.NODE_OPTIONS = `--require ${preload}`;
  const shared = Object.entries(rig.env).filter(([name]) => !['PATH', 'HOME', 'SHELL'].includes(name));
  const sshd = await Sshd.start(rig.home, Object.fromEntries(shared) as Record<string, string>);
  defer(() => sshd.close());
  await handOver(rig, sshd);
  await rig.start();
  return { rig, sshd };
}
