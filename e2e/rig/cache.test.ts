// Real npm, against a registry on loopback that drops the connection halfway through a download.
import { readdirSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { create } from 'tar';
import { expect, it, onTestFinished, vi } from 'vitest';
import { pluginBuild } from '../../patches/tools/builds';
import { scratchFolder } from '../support/scratch';
import { listen } from './serve';

const [name, version] = ['@openclaw/feishu', '2026.9.5'];

/** The cache's modules, loaded anew on an empty cache and a registry that cuts its first downloads. */
async function behindCuts(cuts) {
  const real = await pluginBuild(version);
  const files = ['package.json', real.bundle];
  const tarball = await create({ cwd: real.root, prefix: 'package', gzip: true }, files).concat();
  const registry = await listen(
    createServer(({ url }, response) => {
      if (url !== '/a.tgz') {
        const release = { name, version, dist: { tarball: `${address}/a.tgz` } };
        return response.end(JSON.stringify({ name, versions: { [version]: release } }));
      }
      response.setHeader('content-length', tarball.length);
      if (cuts-- <= 0) return response.end(tarball);
      response.write(tarball.subarray(0, tarball.length >> 1), () => response.socket.end());
    }),
  );
  const address = `http://127.0.0.1:${registry.port}`;
  onTestFinished(() => {
    registry.close();
    vi.unstubAllEnvs();
  });
  vi.stubEnv('FPM_CACHE_DIR', scratchFolder());
  vi.stubEnv('npm_config_cache', scratchFolder());
  vi.stubEnv('npm_config_registry', address);
  vi.resetModules();
  return { real, ...(await import('../../patches/tools/builds')), ...(await import('./cache')) };
}

/** A fill that leaves a file behind before it downloads, as an install does. */
const packWith = (mustRun) => async (folder) => {
  await mkdir(folder);
  await writeFile(join(folder, 'begun'), '');
  await mustRun(['npm', 'pack', `${name}@${version}`], { cwd: folder });
};

it('fetches a plugin build whole after a cut', async () => {
  const { real, pluginBuild } = await behindCuts(1);
  const fetched = await pluginBuild(version);
  expect(fetched.root).not.toBe(real.root);
  expect(fetched.bytes.equals(real.bytes)).toBe(true);
});

it('fills a folder from the start after a cut', async () => {
  const { cached, mustRun } = await behindCuts(1);
  const folder = await cached('packed', packWith(mustRun));
  expect(readdirSync(folder).sort()).toEqual(['begun', `openclaw-feishu-${version}.tgz`]);
});

it('gives up with the cause when every download is cut', async () => {
  const { cached, mustRun } = await behindCuts(Infinity);
  await expect(cached('packed', packWith(mustRun))).rejects.toThrow(/npm pack .*ECONNRESET/s);
});
