// A real install whose build the app does not know.
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { rehearse, type RehearsalOptions } from '../../app/compat/rehearse';
import { appendBlock } from '../../app/engine/block';
import { sha256 } from '../../app/engine/hash';
import { DEFAULT_PAIRING } from '../../app/openclaw/pairings';
import { run } from '../../app/openclaw/run';
import { patchesFile, readManifest } from '../../patches/tools/artifacts';
import { CACHE_DIR, pluginBuild } from '../../patches/tools/builds';
import { copyPackage } from '../cli/helpers';
import { hasNewConfig } from '../rig/config';
import { openclawHost, type Host } from '../rig/host';
import { Home, ROOT } from '../support/home';
import { managerIn } from '../support/manager';

export interface StrangerOptions {
  version: string;
  /** Leaves the build in the app's manifest after all. */
  known?: boolean;
  /** Changes the bundle's source. */
  mutate?: (source: string) => string;
  /** Changes the source of the payload that the app carries. */
  payload?: (source: string) => string;
  /** Whether npm can fetch the release to compare with. By default, only for a bundle that is not changed. */
  online?: boolean;
  /** In place of the newest. With one that is outside the cache, the install takes nothing from the cache at all. */
  host?: Host;
}

const FACTORY = 'function createFeishuReplyDispatcher(';

/** A mutation that puts a factory of this body in front of the real one, which becomes `stock`. */
export const wrapFactory = (body: string) => (source: string) =>
  source.replace(FACTORY, () => `${FACTORY}params) { ${body} }\nfunction stock(`);

/** The built app, with this version left out of its manifest. */
function appWithout({ version, known, payload = (source) => source }: StrangerOptions, home: Home) {
  const app = copyPackage(home);
  const source = payload(readFileSync(patchesFile('payload.js'), 'utf8'));
  const manifest = readManifest();
  const builds = manifest.builds.filter((build) => known || build.version !== version);
  writeFileSync(
    join(app.root, 'patches/MANIFEST.json'),
    JSON.stringify({ ...manifest, builds, payloadSha256: sha256(source) }),
  );
  writeFileSync(join(app.root, 'patches/payload.js'), source);
  cpSync(join(ROOT, 'dist/rehearsal'), join(app.root, 'dist/rehearsal'), { recursive: true });
  return app;
}

/** Copying the dependencies would take longer than the check itself. */
async function linkToCache(version: string, root: string): Promise<void> {
  const build = await pluginBuild(version);
  cpSync(join(build.root, 'dist'), join(root, 'dist'), { recursive: true });
  for (const name of readdirSync(join(build.root, 'node_modules'))) {
    symlinkSync(join(build.root, 'node_modules', name), join(root, 'node_modules', name), 'junction');
  }
}

/** Removed when the test ends. A concurrent test must pass its own context. */
export async function stranger(options: StrangerOptions, test = { onTestFinished }) {
  const { version, mutate, online = !mutate } = options;
  // The newest host of the build's line. `npm run test:builds` rehearses each build on its own.
  const host =
    options.host ?? (await openclawHost(hasNewConfig(version) ? DEFAULT_PAIRING.host : '2026.7.35'));
  const usesCache = host.core.startsWith(CACHE_DIR);
  const home = new Home();
  test.onTestFinished(() => home.remove());
  Object.assign(home.env, {
    PATH: [dirname(host.node), home.env.PATH].join(delimiter),
    NODE_COMPILE_CACHE: usesCache ? join(CACHE_DIR, 'node-compile-cache') : undefined,
    npm_config_prefer_offline: 'true',
    ...(!online && { npm_config_offline: 'true', npm_config_cache: join(home.path, 'empty-cache') }),
  });
  const plugin = await home.addPlugin({ version, core: host.core, whole: !usesCache });
  if (usesCache) await linkToCache(version, plugin.root);
  if (mutate) {
    const mutated = mutate(plugin.pristine.toString());
    if (mutated === plugin.pristine.toString()) throw new Error('The mutation changed nothing.');
    writeFileSync(plugin.bundle, mutated);
  }
  const app = appWithout(options, home);
  const cli = (...args: string[]) =>
    run([process.execPath, app.cli, ...args], { env: home.env, timeoutMs: 240_000 });
  return { home, host, plugin, cli, ...managerIn(home, { root: app.root }) };
}

/** Rehearses the install's bundle as it is on disk, with `code` after the payload. */
export function rehearsalOf(
  { home, host, plugin }: Awaited<ReturnType<typeof stranger>>,
  code = '',
  more: Partial<RehearsalOptions> = {},
) {
  const bytes = Buffer.from(`${readFileSync(patchesFile('payload.js'), 'utf8')}\n${code}`);
  return rehearse({
    ...host,
    pluginRoot: plugin.root,
    bundle: plugin.bundle,
    patched: appendBlock(readFileSync(plugin.bundle), { revision: readManifest().revision, bytes }),
    childScript: join(ROOT, 'dist/rehearsal/child.mjs'),
    env: home.env,
    ...more,
  });
}
