// Images laid out as OpenClaw's official one is. They are almost empty, so a container is quick to make: see runtime.sh.
import { join } from 'node:path';
import { PATH, type Identity, type Machine } from './machine';
import { installNode } from './node';
import { PACKAGE } from './package';

export const CONTAINER_HOME = '/home/node';
export const CONTAINER_STATE_DIR = `${CONTAINER_HOME}/.openclaw`;
export const CONTAINER_USER: Identity = { name: 'node', uid: 1000, gid: 1000, home: CONTAINER_HOME };
export const CONTAINER_OWNER = `${CONTAINER_USER.uid}:${CONTAINER_USER.gid}`;

export interface ImageParts {
  tag: string;
  /** The real machine's Node to have on its PATH. By default the test's own. */
  node?: string;
  /** Puts the image's own files under that folder of the machine. What is in /app becomes `node`'s. */
  fill?: (root: string) => unknown;
  /** Folders of the machine that pass for its own files, by their path in the image. */
  shown?: Record<string, { source: string; mode: 'ro' | 'rw' }>;
}

async function buildImage(machine: Machine, { tag, node, fill, shown }: ImageParts): Promise<string> {
  const name = `localhost/openclaw/openclaw:${tag}`;
  const folder = `/var/lib/images/${tag}`;
  const [root, local] = [join(folder, 'root'), join(folder, 'local')];
  await installNode(machine, local, node);
  const mounts = Object.entries({
    '/usr': { source: '/usr', mode: 'ro' },
    '/usr/local': { source: local, mode: 'ro' },
    [PACKAGE]: { source: PACKAGE, mode: 'ro' },
    ...shown,
  }).map(([destination, { source, mode }]) => ({
    ...{ destination, source, type: 'bind' },
    // The machine's own Node and stand-ins are mounts under its /usr, and stay out.
    options: [source === '/usr' ? 'bind' : 'rbind', mode],
  }));
  const files = {
    '.mounts': mounts.map((mount) => `${JSON.stringify(mount)},`).join(''),
    '.dockerenv': '',
    'etc/passwd': `root:x:0:0::/root:/bin/sh\nnode:x:${CONTAINER_OWNER}::${CONTAINER_HOME}:/bin/sh\n`,
    'etc/group': 'root:x:0:\nnode:x:1000:\n',
  };
  for (const [path, content] of Object.entries(files)) machine.writeFile(join(root, path), content);
  await fill?.(root);
  const changes = [
    'USER node',
    'WORKDIR /app',
    `ENV HOME=${CONTAINER_HOME}`,
    `ENV PATH=${PATH}`,
    'CMD ["node", "/app/openclaw.mjs", "gateway"]',
  ];
  await machine.mustRun(`set -e; cd ${root}
    mkdir -p app root usr .${PACKAGE} .${CONTAINER_STATE_DIR} .${Object.keys(shown ?? {}).join(' .')}
    mkdir -m 1777 tmp
    cp -a /bin /sbin /lib* .
    cp -a /etc/alternatives etc
    ln -s /app/openclaw.mjs ${local}/bin/openclaw
    chown -R ${CONTAINER_OWNER} app .${CONTAINER_HOME}
    tar -cf ../image.tar .
    podman import --quiet ${changes.map((change) => `--change '${change}'`).join(' ')} ../image.tar ${name}`);
  return name;
}

const images = new WeakMap<Machine, Map<string, Promise<string>>>();

/** Resolves to its name. Each tag is built once on a machine. */
export function imageOf(machine: Machine, parts: ImageParts): Promise<string> {
  const built = images.get(machine) ?? new Map<string, Promise<string>>();
  const image = built.get(parts.tag) ?? buildImage(machine, parts);
  images.set(machine, built.set(parts.tag, image));
  return image;
}
