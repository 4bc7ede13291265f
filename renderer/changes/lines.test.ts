import { createPatch } from 'diff';
import { expect, it } from 'vitest';
import { highlightLine } from './highlight';
import { diffLines, matchingLines } from './lines';

const lines = diffLines(createPatch('file', 'a\nb\nc', 'a\n++ B.*\nc'));

it('numbers each side, and takes no code for a header', () => {
  expect(lines.map(({ kind, before, after, text }) => [kind, before, after, text])).toEqual([
    ['hunk', undefined, undefined, '@@ -1,3 +1,3 @@'],
    ['same', 1, 1, 'a'],
    ['removed', 2, undefined, 'b'],
    ['added', undefined, 2, '++ B.*'],
    ['same', 3, 3, 'c'],
    ['hunk', undefined, undefined, '\\ No newline at end of file'],
  ]);
});

it('searches for the text as typed, in any case', () => {
  expect(matchingLines(lines, 'b.*')).toEqual([3]);
  expect(matchingLines(lines, '')).toEqual([]);
});

it('marks a match that spans colours, after an emoji', () => {
  const parts = highlightLine('"🧾"; return 12', 'urn 1');
  expect(parts.map(({ text }) => text).join('')).toBe('"🧾"; return 12');
  expect(parts.filter(({ isMatch }) => isMatch).map(({ text, colour }) => [text, colour])).toEqual([
    ['urn', 'keyword'],
    [' ', 'plain'],
    ['1', 'number'],
  ]);
});
