import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** The block that is appended to a bundle: readable, in its own scope, the same bytes on every machine. */
export async function buildPayload(): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: fileURLToPath(new URL('..', import.meta.url)),
    entryPoints: ['card/entry.ts'],
    bundle: true,
    format: 'iife',
    platform: 'neutral',
    conditions: ['browser'],
    mainFields: ['module', 'main'],
    target: 'node22',
    charset: 'utf8',
    write: false,
  });
  return outputFiles.map((file) => file.text).join('');
}
