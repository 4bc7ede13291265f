// Ways to use one version of the command, whichever it is.
import { join } from 'node:path';
import { sha256 } from '../../app/engine/hash';
import type { Result } from '../../app/manager/api';
import { run } from '../../app/openclaw/run';
import { writeFile, type Home, type Plugin } from '../support/home';
import { serve } from '../window/serve';

export const commandAt = (cli: string, { env, path }: Pick<Home, 'env' | 'path'>): Pick<Home, 'cli'> => ({
  cli: (...args) => run([process.execPath, cli, ...args], { env, cwd: path, timeoutMs: 240_000 }),
});

export async function withRoutes<T>(
  cli: string,
  home: Home,
  work: (call: (method: string, request: object) => Promise<unknown>) => Promise<T>,
): Promise<T> {
  const { url, stop } = await serve(home.env, [], cli);
  const [origin, token] = url.split('/#token=');
  const post = async (method: string, request: object) => {
    const init = {
      method: 'POST',
      headers: { Authorization: `Bearer ${token}` },
      body: JSON.stringify(request),
    };
    const result = (await (await fetch(`${origin}/api/call/${method}`, init)).json()) as Result<unknown>;
    if (!result.ok) throw new Error(`${method}: ${result.problem.code}`);
    return result.value;
  };
  return work(post).finally(stop);
}

export const PACK_LINE = '// From a pack.\n';

/** A pack that adds one line at the end, so that its diff quotes nothing of the plugin. */
export function packFor({ pristine }: Plugin): Record<string, Buffer> {
  const lines = pristine.toString().split('\n').length - 1;
  const diff = `--- a\n+++ b\n@@ -${lines},0 +${lines + 1} @@\n+${PACK_LINE}`;
  const entry = {
    version: '2026.9.5',
    original_sha256: sha256(pristine),
    patched_sha256: sha256(pristine.toString() + PACK_LINE),
    patch_sha256: sha256(diff),
    patch: 'card.patch',
  };
  const manifest = JSON.stringify({ schema: 1, versions: [entry] }, null, 2);
  return { 'patches/MANIFEST.json': Buffer.from(manifest), 'patches/card.patch': Buffer.from(diff) };
}

export function writePack(folder: string, plugin: Plugin): void {
  for (const [name, bytes] of Object.entries(packFor(plugin))) writeFile(join(folder, name), bytes);
}
