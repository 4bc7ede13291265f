// Installs the dependencies unless they are there as locked. Plain JavaScript: it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesIn = (lockFile) =>
  existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {};

const installed = packagesIn('node_modules/.package-lock.json');
const isCurrent = Object.entries(packagesIn('package-lock.json')).every(
  ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
);

if (!isCurrent) {
  console.error('Installing the dependencies…');
  // `npm install --global <git URL>` passes its flags down to here, and they are not meant for this folder.
  const flags =
    '--global=false --prefix=. --dry-run=false --include=dev --ignore-scripts --no-audit --no-fund';
  const { status } = spawnSync(`npm ci ${flags} --loglevel=error`, { shell: true, stdio: ['ignore', 2, 2] });
  process.exitCode = status ?? 1;
}
