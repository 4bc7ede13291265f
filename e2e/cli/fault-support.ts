// A bot on which a change to the disk is about to go wrong.
import { rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { readManifest } from '../../patches/tools/artifacts';
import { managerIn, value } from '../support/manager';
import { scratchHome } from '../support/scratch';
import { hiddenBeside, leftoversBeside, withRevision } from './helpers';

/** Calls `before` ahead of each change to the disk, until the returned function is called. */
type Intercept = (before: (name: string, args: string[]) => unknown) => () => void;

const require = createRequire(import.meta.url);
export const INJECT = require.resolve('./inject.cjs');
export const { intercept } = require(INJECT) as { intercept: Intercept };
export const fail = (code: string) => Promise.reject(Object.assign(new Error(code), { code }));
const build = readManifest().builds.find(({ version }) => version === '2026.9.5');

export async function prepare(job: 'install' | 'upgrade' | 'rollback') {
  const home = scratchHome();
  const plugin = await home.addPlugin();
  const app = managerIn(home);
  const method = job === 'rollback' ? 'rollback' : 'install';
  const dataDir = join(plugin.stateDir, 'feishu-patch');
  async function reset() {
    for (const name of hiddenBeside(plugin)) rmSync(join(dirname(plugin.bundle), name), { recursive: true });
    rmSync(dataDir, { recursive: true, force: true });
    writeFileSync(plugin.bundle, job === 'upgrade' ? withRevision(plugin.pristine, 0) : plugin.pristine);
    if (job === 'rollback') await value(app.manager.install(await app.target()));
    return plugin.hash();
  }
  const goal = job === 'rollback' ? build?.pristineSha256 : build?.patchedSha256;
  async function expectRecovery() {
    await value(app.manager[method](await app.target()));
    expect(plugin.hash()).toBe(goal);
    expect(leftoversBeside(plugin)).toEqual([]);
    expect((await value(app.manager.backups(await app.target()))).map(({ kind }) => kind)).not.toContain(
      'damaged',
    );
  }
  return { ...app, home, plugin, method, goal, dataDir, reset, expectRecovery };
}
