import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { create } from 'tar';
import { expect, it, onTestFinished } from 'vitest';
import { pluginBuild } from '../../patches/tools/builds';
import { scratchHome } from '../../e2e/support/scratch';
import { downloadPlugin } from './npm';
import { findBundles } from './plugin-root';

it('leaves the user’s npm cache alone under sudo', async () => {
  const home = scratchHome();
  const [cache, target] = [join(home.path, '.npm'), join(home.path, 'plugin')];
  const env = { ...home.env, npm_config_cache: cache, SUDO_USER: 'admin' };
  await downloadPlugin('2026.6.11', target, { node: process.execPath, env, dependencies: false });
  expect(findBundles(target)).toHaveLength(1);
  expect(existsSync(cache)).toBe(false);
});

it('needs no Node.js, and takes only the bytes that the registry vouches for', async () => {
  const { root, bundle } = await pluginBuild('2026.9.5');
  const tarball = await create({ cwd: root, prefix: 'package', gzip: true }, [
    'package.json',
    bundle,
  ]).concat();
  let integrity = 'sha512-wrong';
  const registry = createServer(({ url }, response) =>
    response.end(
      url === '/@openclaw/feishu/2026.9.5'
        ? JSON.stringify({ dist: { tarball: `${address}/a.tgz`, integrity } })
        : tarball,
    ),
  );
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void registry.close());
  const address = `http://127.0.0.1:${registry.address().port}`;
  const target = join(scratchHome().path, 'plugin');
  const download = () =>
    downloadPlugin('2026.9.5', target, { node: null, env: { npm_config_registry: address } });

  await expect(download()).rejects.toThrow('hash');
  expect(existsSync(target)).toBe(false);
  integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
  await download();
  expect(findBundles(target)).toHaveLength(1);
});
