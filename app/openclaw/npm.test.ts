import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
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
