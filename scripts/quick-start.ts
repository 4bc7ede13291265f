// What the build does to keep the start of the command and the app short.
import { readFile, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { BuildResult, Plugin } from 'esbuild';

/** Each takes a millisecond or more to load, and a scan uses none. Commander imports `child_process` whether or not it is needed. */
const SELDOM_USED = /^node:(fs\/promises|timers\/promises|child_process)$/;

/** Loads those of Node's modules at their first use, and not where they are imported. */
export const lazyNodeModules: Plugin = {
  name: 'lazy-node-modules',
  setup(build) {
    build.onResolve({ filter: SELDOM_USED }, ({ path, namespace }) =>
      namespace === 'lazy' ? { external: true } : { path, namespace: 'lazy' },
    );
    // esbuild copies a module's own properties when it is imported, and keeps its prototype.
    build.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => ({
      contents: `module.exports = Object.create(new Proxy({}, { get: (_, name) => require('${path}')[name] }));`,
    }));
  },
};

/** The library names two stream classes that we never use, and Node loads its web streams as soon as one is named. */
export const withoutWebStreams: Plugin = {
  name: 'without-web-streams',
  setup: (build) =>
    build.onLoad({ filter: /encoding-browser\.browser\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace(
        ', TextDecoderStream, TextEncoderStream } = globalThis',
        ' } = globalThis, TextDecoderStream = undefined, TextEncoderStream = undefined',
      ),
    })),
};

/** One other character makes V8 keep the whole source at two bytes each. esbuild leaves those in regular expressions. */
export async function escapeToAscii(file: string): Promise<void> {
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  await writeFile(file, (await readFile(file, 'utf8')).replace(/[\u0080-\uffff]/g, escape));
}

/** Names in the page the files that its script imports, which would otherwise be asked for only once that is parsed. */
export function withPreloads(html: string, builds: BuildResult<{ metafile: true }>[]): string {
  const links = builds
    .flatMap(({ metafile }) => metafile.outputs['dist/renderer/app.js']?.imports ?? [])
    .filter(({ kind }) => kind === 'import-statement')
    .map(({ path }) => `  <link rel="modulepreload" href="${basename(path)}" />\n  `);
  return html.replace('</head>', `${links.join('')}</head>`);
}
