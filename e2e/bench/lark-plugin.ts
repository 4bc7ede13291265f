// Lark's own plugin for OpenClaw, the peer that a user would pick instead.
import { mkdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cached, mustRun } from '../rig/cache';
import { envWithNode, openclawHost } from '../rig/host';
import type { RigOptions } from '../rig/rig';

export const LARK_VERSION = '2026.7.16';
const ID = 'openclaw-lark';

/** `openclaw plugins install` leaves it unable to start, so it is unpacked and given its dependencies here. */
async function unpack(hostVersion: string): Promise<string> {
  const host = await openclawHost(hostVersion);
  const cache = await cached(join('peers', `${ID}-${LARK_VERSION}-on-${hostVersion}`), async (folder) => {
    const env = envWithNode(host.node);
    const root = join(folder, 'package');
    await mkdir(folder, { recursive: true });
    const packed = await mustRun(['npm', 'pack', '--silent', `@larksuite/${ID}@${LARK_VERSION}`], {
      cwd: folder,
      env,
    });
    await mustRun(['tar', '-xzf', packed.trim(), '--no-same-owner'], { cwd: folder });
    const manifest = await readFile(join(root, 'package.json'), 'utf8');
    const { dependencies } = JSON.parse(manifest) as { dependencies: object };
    await writeFile(join(root, 'package.json'), JSON.stringify({ private: true, dependencies }));
    await mustRun(['npm', 'install', '--ignore-scripts', '--legacy-peer-deps', '--no-audit', '--no-fund'], {
      cwd: root,
      env,
    });
    await writeFile(join(root, 'package.json'), manifest);
    const link = join(root, 'node_modules', 'openclaw');
    await rm(link, { recursive: true, force: true });
    await symlink(host.core, link, 'junction');
  });
  return join(cache, 'package');
}

/** Puts it in the place of `@openclaw/feishu`, with its streaming cards on. */
export async function larkConfig(hostVersion: string): Promise<RigOptions['config']> {
  return {
    plugins: {
      allow: [ID],
      entries: { feishu: null, [ID]: { enabled: true } },
      load: { paths: [await unpack(hostVersion)] },
    },
    channels: { feishu: { streaming: true } },
  };
}
