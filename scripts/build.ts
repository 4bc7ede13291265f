// Builds everything into dist/. Each entry sits two folders below the package's root and finds patches/ from there.
import { chmod, cp, rm, writeFile } from 'node:fs/promises';
import { build, type BuildOptions } from 'esbuild';
import { licenceNotices } from './notices';

const CLI = 'dist/cli/feishu-patch.cjs';

const common: BuildOptions = { bundle: true, charset: 'utf8' };
const node: BuildOptions = {
  ...common,
  platform: 'node',
  target: 'node18',
  format: 'cjs',
  external: ['electron'],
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
  'app/cli/main.ts': { ...node, outfile: CLI, banner: { js: '#!/usr/bin/env node' } },
  'app/cli/skill-doctor.ts': { ...node, outfile: 'dist/skill/doctor.cjs' },
  'app/compat/rehearsal/child.ts': { ...node, format: 'esm', outfile: 'dist/rehearsal/child.mjs' },
  'main/main.ts': { ...node, outfile: 'dist/main/main.cjs' },
  'main/preload.ts': { ...node, outfile: 'dist/main/preload.cjs' },
  'renderer/main.tsx': { ...browser, outdir: 'dist/renderer', entryNames: 'app' },
};

const copies = {
  'renderer/index.html': 'dist/renderer/index.html',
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
await chmod(CLI, 0o755);

const bundled = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
await writeFile('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(bundled));
