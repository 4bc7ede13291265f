import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { writeFile } from '../../e2e/support/home';
import { scratchFolder } from '../../e2e/support/scratch';
import { COMMAND_ENTRY, placeCommand, readCommand } from './command-copy';

const CHUNKS = Array.from({ length: 20 }, (_, index) => `dist/cli/chunk-${index}.cjs`);
const NAMES = [
  COMMAND_ENTRY,
  ...CHUNKS,
  'patches/HISTORY.json',
  'patches/MANIFEST.json',
  'patches/payload.js',
];

/** Places the copy when told to, and then reads each file, as running it would. */
const PLACER = `
import { readFileSync } from 'node:fs';
import { placeCommand, readCommand } from './command-copy';
const [source, folder] = process.argv.slice(2);
readCommand(source).then((copy) => {
  process.once('message', async () => {
    const root = await placeCommand(copy, folder);
    const isWhole = [...copy.files].every(([name, bytes]) => readFileSync(root + '/' + name).equals(bytes));
    process.exit(isWhole ? 0 : 1);
  });
  process.send('ready');
});`;

async function setUp() {
  const [source, folder] = [scratchFolder(), scratchFolder()];
  for (const name of NAMES) writeFile(join(source, name), `// ${name}\n`.repeat(1000));
  const copy = await readCommand(source);
  const root = join(folder, copy.id);
  const place = () => placeCommand(copy, folder);

  async function placeAtOnce(count: number) {
    const outfile = join(scratchFolder(), 'placer.cjs');
    const stdin = { contents: PLACER, resolveDir: import.meta.dirname };
    await build({ stdin, outfile, bundle: true, platform: 'node' });
    const children = Array.from({ length: count }, () =>
      spawn(process.execPath, [outfile, source, folder], { stdio: ['ignore', 'ignore', 'inherit', 'ipc'] }),
    );
    await Promise.all(children.map((child) => once(child, 'message')));
    const exits = children.map(async (child) => (await once(child, 'exit'))[0]);
    for (const child of children) child.send('go');
    return Promise.all(exits);
  }

  async function expectExactCopy() {
    const listing = (top: string) => readdirSync(top, { recursive: true }).sort();
    expect(readdirSync(folder)).toEqual([copy.id]);
    expect(listing(root)).toEqual(listing(source));
    expect((await readCommand(root)).id).toBe(copy.id);
  }
  return { copy, folder, root, place, placeAtOnce, expectExactCopy };
}

function replace(path: string, make: (path: string) => unknown) {
  rmSync(path, { recursive: true });
  make(path);
}

const DAMAGE = {
  'an altered file': (root) => writeFile(join(root, COMMAND_ENTRY), 'altered'),
  'an added file': (root) => writeFile(join(root, 'dist/cli/node_modules/x/index.js'), ''),
  'a folder for a file': (root) => replace(join(root, CHUNKS[3]), (path) => writeFile(join(path, 'x'), '')),
  'a file for a folder': (root) => replace(join(root, 'patches'), (path) => writeFile(path, '')),
  'a file for the whole copy': (root) => replace(root, (path) => writeFile(path, '')),
  'what a killed process left': (root) => {
    for (const name of CHUNKS.slice(5)) rmSync(join(root, name));
    writeFile(join(root, 'dist/cli/.writing-0123456789ab'), 'half of a fi');
  },
};

it('lets several processes place the first copy at once', async () => {
  const { placeAtOnce, expectExactCopy } = await setUp();
  expect(await placeAtOnce(6)).toEqual([0, 0, 0, 0, 0, 0]);
  await expectExactCopy();
});

it.each(Object.keys(DAMAGE))('lets several processes repair %s at once', async (damage) => {
  const { root, place, placeAtOnce, expectExactCopy } = await setUp();
  await place();
  DAMAGE[damage](root);
  expect(await placeAtOnce(4)).toEqual([0, 0, 0, 0]);
  await expectExactCopy();
});

it('leaves the sound files of a damaged copy alone, for a process that still runs from it', async () => {
  const { root, place } = await setUp();
  await place();
  const identities = () =>
    CHUNKS.map((name) => statSync(join(root, name))).map(({ ino, ctimeMs }) => [ino, ctimeMs]);
  const before = identities();
  DAMAGE['an altered file'](root);
  await place();
  expect(identities()).toEqual(before);
});

it('neither writes nor deletes through a link', async () => {
  const { root, place, expectExactCopy } = await setUp();
  const elsewhere = scratchFolder();
  const kept = writeFile(join(elsewhere, 'notes.txt'), 'Mine.');
  mkdirSync(root);
  symlinkSync(elsewhere, join(root, 'dist'), 'junction');
  await place();
  await expectExactCopy();
  expect([readdirSync(elsewhere), readFileSync(kept, 'utf8')]).toEqual([['notes.txt'], 'Mine.']);
});

it('refuses files that were spoilt on their way, before it writes any', async () => {
  const { copy, folder } = await setUp();
  const files = new Map(copy.files).set(COMMAND_ENTRY, Buffer.from('spoilt'));
  await expect(placeCommand({ id: copy.id, files }, folder)).rejects.toThrow('copy-damaged');
  expect(readdirSync(folder)).toEqual([]);
});
