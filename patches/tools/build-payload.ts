import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';
import { licenceNotices } from '../../scripts/notices';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/**
 * markdown-it imports these to decode entities and addresses, which the card keeps as they were written.
 * They would double the parser's size.
 */
const LEFT_OUT: Record<string, string> = {
  entities: 'export const decodeHTML = (text) => text, decodeHTMLStrict = decodeHTML;',
  mdurl: 'export {};',
};

const leaveOut: Plugin = {
  name: 'leave-out',
  setup(bundler) {
    const namespace = 'left-out';
    const filter = new RegExp(`^(?:${Object.keys(LEFT_OUT).join('|')})$`);
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace }));
    bundler.onLoad({ filter, namespace }, ({ path }) => ({ contents: LEFT_OUT[path] }));
  },
};

/**
 * The block that is appended to a bundle: readable, in its own scope, the same bytes on every machine.
 * It travels without the app, so it ends with the licences of the libraries in it.
 */
export async function buildPayload(): Promise<string> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['card/entry.ts'],
    bundle: true,
    format: 'iife',
    platform: 'neutral',
    conditions: ['browser'],
    mainFields: ['module', 'main'],
    // Each file's path is printed above its code, and must not depend on where node_modules really is.
    preserveSymlinks: true,
    target: 'node22',
    charset: 'utf8',
    plugins: [leaveOut],
    metafile: true,
    write: false,
  });
  const bundled = Object.keys(metafile.inputs).map((file) => join(ROOT, file).replaceAll('\\', '/'));
  const notices = licenceNotices(bundled).trimEnd().split(/\r?\n/);
  return [
    ...outputFiles.map(({ text }) => text),
    ...notices.map((line) => `${`// ${line}`.trimEnd()}\n`),
  ].join('');
}
