// Builds everything into dist/. Each entry sits two folders below the package's root and finds patches/ from there.
import { existsSync } from 'node:fs';
import { cp, readFile, rm } from 'node:fs/promises';
import { build, type BuildOptions } from 'esbuild';

const { version } = JSON.parse(await readFile('package.json', 'utf8')) as { version: string };
const common: BuildOptions = {
  bundle: true,
  charset: 'utf8',
  define: { APP_VERSION: JSON.stringify(version) },
};
const node: BuildOptions = {
  ...common,
  platform: 'node',
  target: 'node18',
  format: 'cjs',
  external: ['electron'],
};

const targets: Record<string, BuildOptions> = {
  'app/cli/main.ts': { ...node, outfile: 'dist/cli/feishu-patch.cjs' },
  'app/compat/rehearsal/child.ts': { ...node, format: 'esm', outfile: 'dist/rehearsal/child.mjs' },
  'main/main.ts': { ...node, outfile: 'dist/main/main.cjs' },
  'main/preload.ts': { ...node, outfile: 'dist/main/preload.cjs' },
  'renderer/main.tsx': { ...common, target: 'chrome114', minify: true, outfile: 'dist/renderer/app.js' },
};

await rm('dist', { recursive: true, force: true });
await Promise.all(
  Object.entries(targets)
    .filter(([entry]) => existsSync(entry))
    .map(([entry, options]) => build({ ...options, entryPoints: [entry] })),
);
if (existsSync('renderer/index.html')) await cp('renderer/index.html', 'dist/renderer/index.html');
