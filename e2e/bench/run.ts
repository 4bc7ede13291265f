// `npm run bench [names]`: runs the benchmarks beside this file, one after another. Each fails if it misses its target.
import { readdirSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onDisplay, succeeds, tsx } from '../../scripts/programs';

const folder = fileURLToPath(new URL('.', import.meta.url));
// A file that exports something is a module that the benchmarks share.
const known = readdirSync(folder)
  .filter((file) => /^[\w-]+\.ts$/.test(file) && file !== 'run.ts')
  .filter((file) => !/^export /m.test(readFileSync(join(folder, file), 'utf8')))
  .map((file) => basename(file, '.ts'));

const names = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = names.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`There is no benchmark called ${unknown.join(' or ')}. Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, ${process.platform}, Node ${process.version}`);
const failed = names.filter((name) => {
  console.log(`\n## ${name}\n`);
  return !succeeds(onDisplay(tsx(join(folder, `${name}.ts`))));
});
if (failed.length > 0) {
  console.error(`\nMissed a target or could not run: ${failed.join(', ')}`);
  process.exitCode = 1;
}
