import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { appendBlock } from '../../app/engine/block';
import { sha256 } from '../../app/engine/hash';
import { diffBytes } from '../../app/engine/unified-diff';
import { partsOf } from '../../app/manager/status/bundle-parts';
import { patchesFile, readManifest } from '../../patches/tools/artifacts';
import { diffLines } from './lines';
import { linesOfPart, outlineOf } from './outline';
import { CARD_FOLDERS, LIBRARIES } from './part-words';
import { note, totalOf } from './summary';

const PAYLOAD = readFileSync(patchesFile('payload.js'), 'utf8');
const PLUGIN = Buffer.from('one();\ntwo();\nthree();\n');
const SHELL_PATCHED = Buffer.from('one();\nshell();\nshell();\nthree();\n');
const withCard = (payload, revision = 1) => appendBlock(PLUGIN, { revision, bytes: Buffer.from(payload) });
const payloadOf = (modules) =>
  `(() => {\n${Object.entries(modules)
    .map(([path, code]) => `  // ${path}\n  ${code}\n`)
    .join('')}})();\n`;

/** `packed` is the file that an imported pack makes. */
function review(from, to, packed?) {
  const catalog = {
    manifest: readManifest(),
    history: { releases: [{ pristineSha256: sha256(PLUGIN), patchedSha256: [sha256(SHELL_PATCHED)] }] },
    pins: [],
    packs: packed
      ? [{ packName: 'team', pristineSha256: sha256(PLUGIN), patchedSha256: sha256(packed) }]
      : [],
    deletedPacks: [],
  };
  const { text, added, removed } = diffBytes('file', from, to);
  const parts = { before: partsOf(from, catalog), after: partsOf(to, catalog) };
  const lines = diffLines(text);
  const outline = outlineOf(lines, parts);
  expect(totalOf(outline)).toEqual({ added, removed });
  return {
    outline,
    counts: Object.fromEntries(outline.map((part) => [part.name ?? part.kind, [part.added, part.removed]])),
    textOf: (id) => linesOfPart(lines, parts, id).map((line) => line.text.trim()),
  };
}

it('has a sentence for each folder and library of the payload, and for no other', () => {
  const { outline } = review(PLUGIN, withCard(PAYLOAD));
  const namesOf = (wanted) => outline.flatMap(({ kind, name }) => (kind === wanted ? name : [])).sort();
  expect(namesOf('card')).toEqual([...CARD_FOLDERS.keys()].sort());
  expect(namesOf('library')).toEqual([...LIBRARIES.keys()].sort());
  expect(new Set(outline.map(({ kind }) => kind))).toEqual(new Set(['card', 'library', 'licences']));
});

it('names each library’s version and licence as its package does', () => {
  for (const part of review(PLUGIN, withCard(PAYLOAD)).outline.filter(({ kind }) => kind === 'library')) {
    const { version, license } = JSON.parse(readFileSync(`node_modules/${part.name}/package.json`, 'utf8'));
    expect(part).toMatchObject({ version, licence: license });
  }
});

const MODULES = {
  'card/view/a.ts': 'a();',
  '../node_modules/@scope/lib/deep/index.mjs': 'lib();',
  'card/view/b.ts': 'b();',
  'card/new/c.ts': 'c();',
};

it('gathers a part from all over the payload, to the line', () => {
  const { counts, textOf } = review(PLUGIN, withCard(`${payloadOf(MODULES)}// Licences.\n`));
  expect(counts).toEqual({
    card: [3, 0],
    'card/view': [4, 0],
    '@scope/lib': [2, 0],
    'card/new': [3, 0],
    licences: [1, 0],
  });
  expect(textOf('card card/view')).toEqual(['// card/view/a.ts', 'a();', '⋯', '// card/view/b.ts', 'b();']);
});

it('puts an update’s lines in their part, though the diff does not reach up to its comment', () => {
  const revision = (number) =>
    withCard(payloadOf({ ...MODULES, 'card/view/b.ts': `${'same();\n'.repeat(9)}b(${number});` }), number);
  const { counts, outline } = review(revision(1), revision(2));
  expect(counts).toEqual({ card: [1, 1], 'card/view': [1, 1] });
  expect(note('planned', outline).en).toContain('none of the plugin’s own lines');
});

it('tells the shell installer’s lines from the plugin’s that come back', () => {
  const { counts, outline } = review(SHELL_PATCHED, withCard(payloadOf(MODULES)));
  expect(counts).toMatchObject({ 'shell-installer': [0, 2], plugin: [1, 0], 'card/view': [4, 0] });
  expect(note('planned', outline).en).not.toContain('none of the plugin’s own lines');
});

it('says which of the plugin’s lines a pack takes out', () => {
  const packed = Buffer.from('one();\npack();\npack();\n');
  expect(review(PLUGIN, packed, packed).counts).toEqual({ team: [2, 0], plugin: [0, 2] });
});

it('does not describe a pack as the card because it imitates the card’s comments', () => {
  const packed = withCard(payloadOf(MODULES));
  expect(review(PLUGIN, packed, packed).outline).toMatchObject([{ kind: 'pack' }]);
});
