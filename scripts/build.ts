// Builds everything into dist/. Each entry sits two folders below the package's root and finds patches/ from there.
import { chmod, cp, readFile, rm, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import { licenceNotices } from './notices';
import { escapeToAscii, lazyNodeModules, withoutWebStreams, withPreloads } from './quick-start';

const APP = 'dist/cli/main.cjs';
const CLI = 'dist/cli/feishu-patch.cjs';

const common: BuildOptions = { bundle: true, charset: 'utf8' };
const node: BuildOptions = {
  ...common,
  platform: 'node',
  target: 'node18',
  format: 'cjs',
  external: ['electron'],
  // Its build for Node brings 400 kB of tables for encodings that we never ask for.
  alias: { '@exodus/bytes/encoding-browser.js': './node_modules/@exodus/bytes/encoding-browser.browser.js' },
  // Names are kept, so that a stack trace in a report still reads.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
};
// Parsing these would be a third of a start-up that seldom needs them, so each is a file of its own.
const LIBRARIES = [
  'acorn',
  'diff',
  'hash-wasm/dist/argon2.umd.min.js',
  'iconv-lite',
  'semver/functions/satisfies',
  'ssh-config',
  'ssh2',
  'sshpk',
  'tar',
  'yauzl',
];
const UPDATER = 'electron-updater';
/** The desktop app's updater stays out of libraries/, which every copy of the command carries. */
const libraryFile = (name: string) => `${name === UPDATER ? 'main' : 'libraries'}/${name.split('/')[0]}.cjs`;
const APART = [...LIBRARIES, UPDATER];
const library = (name: string): BuildOptions => ({
  ...node,
  minify: true,
  // ssh2 does without its optional addons.
  external: ['electron', 'cpu-features', '*.node'],
  outfile: `dist/${libraryFile(name)}`,
});
const quickToStart: BuildOptions = {
  ...node,
  external: ['electron', ...APART.map((name) => `../${libraryFile(name)}`)],
  alias: { ...node.alias, ...Object.fromEntries(APART.map((name) => [name, `../${libraryFile(name)}`])) },
  // One byte a character: such a source is read and parsed faster.
  charset: 'ascii',
  // `require` spares the start of Node's module loader.
  supported: { 'dynamic-import': false },
  plugins: [lazyNodeModules, withoutWebStreams],
};
/** Loads app/index.ts from its own built file, so that the package holds the manager once. */
const usingApp: BuildOptions = {
  ...quickToStart,
  plugins: [
    ...(quickToStart.plugins ?? []),
    {
      name: 'app',
      setup: (bundler) =>
        bundler.onResolve({ filter: /\/index$/ }, ({ resolveDir, path }) =>
          resolve(resolveDir, path) === resolve('app/index')
            ? { path: '../cli/main.cjs', external: true }
            : null,
        ),
    },
  ],
};
const browser: BuildOptions = {
  ...common,
  target: 'chrome114',
  minify: true,
  // What the first screen does not need is loaded later.
  format: 'esm',
  splitting: true,
  define: { 'process.env.NODE_ENV': '"production"' },
};

const targets: Record<string, BuildOptions> = {
  'app/index.ts': { ...quickToStart, outfile: APP },
  'app/cli/start.ts': { ...usingApp, outfile: CLI },
  'app/cli/skill-doctor.ts': {
    ...quickToStart,
    charset: 'utf8',
    minify: true,
    outfile: 'dist/skill/doctor.cjs',
  },
  'app/compat/rehearsal/child.ts': { ...node, format: 'esm', outfile: 'dist/rehearsal/child.mjs' },
  'app/compat/feishu-test/child.ts': { ...node, format: 'esm', outfile: 'dist/rehearsal/feishu-test.mjs' },
  'app/remote/agent/loader.ts': { ...node, minify: true, outfile: 'dist/remote/loader.cjs' },
  'main/main.ts': { ...usingApp, outfile: 'dist/main/main.cjs' },
  'main/preload.ts': { ...node, outfile: 'dist/main/preload.cjs' },
  'renderer/main.tsx': { ...browser, outdir: 'dist/renderer', entryNames: 'app' },
  ...Object.fromEntries(APART.map((name) => [name, library(name)])),
};

const copies = {
  'icons/icon.svg': 'dist/renderer/icon.svg',
  'icons/app': 'dist/main',
};

await rm('dist', { recursive: true, force: true });
const results = await Promise.all(
  Object.entries(targets).map(([entry, options]) =>
    build({ ...options, entryPoints: [entry], metafile: true }),
  ),
);
for (const [from, to] of Object.entries(copies)) await cp(from, to, { recursive: true });
await writeFile(
  'dist/renderer/index.html',
  withPreloads(await readFile('renderer/index.html', 'utf8'), results),
);
await escapeToAscii(APP);
await chmod(CLI, 0o755);

const bundled = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
await writeFile('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(bundled));
