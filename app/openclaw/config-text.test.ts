import fc from 'fast-check';
import JSON5 from 'json5';
import { expect, it } from 'vitest';
import { valueAfter, withValue } from './config-edit';
import { editFile, lineOfEdit } from './config-text';

const edited = (text, edit) => editFile(Buffer.from(text), edit).toString();
const set = (key, value) => ({ path: key.split('.'), value });
const ADD = { path: ['l'], add: 'feishu' };
const REMOVE = { path: ['l'], remove: 'feishu' };

it.each([
  ['{"a":"raw"/*note*/}', set('a', 'auto'), '{"a":"auto"/*note*/}'],
  ["// 备注\n{ a: 'raw', n: 0x10, }", set('a', 'auto'), "// 备注\n{ a: 'auto', n: 0x10, }"],
  ['{ a: false, "\\u0061": false }', set('a', true), '{ a: false, "\\u0061": true }'],
  ['{ a: false }', set('a', { mode: 'x' }), '{ a: { "mode": "x" } }'],
  ['{}', set('a.b', 1), '{"a": { "b": 1 }}'],
  ['{\r\n\tz: 1 // one\r\n}', set('a', 2), '{\r\n\tz: 1, // one\r\n\t"a": 2\r\n}'],
  ['{\n  z: 1,\n  a: 2,\n}', set('a'), '{\n  z: 1,\n}'],
  ["{ l: ['a' /* why */] }", ADD, "{ l: ['a', /* why */ 'feishu'] }"],
  ['{ l: [\n  "a", // why\n] }', ADD, '{ l: [\n  "a", // why\n  "feishu",\n] }'],
  ['{ l: ["feishu", "a", "feishu"] }', REMOVE, '{ l: ["a"] }'],
  ['{ l: ["a", "feishu", "b"] }', REMOVE, '{ l: ["a", "b"] }'],
  ['{ l: [\n  "a", // a, b\n  "feishu" // f\n] }', REMOVE, '{ l: [\n  "a" // a, b\n  // f\n] }'],
  ['{ l: [\n  "feishu"\n] }', REMOVE, '{ l: [\n] }'],
])('edits %j', (before, edit, after) => {
  expect(edited(before, edit)).toBe(after);
});

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const GBK_COMMENT = Buffer.from([0x2f, 0x2f, 0xb1, 0xb8, 0xd7, 0xa2, 0x85, 0x0a]);

it.each([
  ['a byte order mark', (text) => Buffer.from(`\uFEFF// 备注\n${text}`)],
  ['UTF-16', (text) => utf16(`// 备注 😀\r\n${text}`)],
  ['big-endian UTF-16', (text) => utf16(`// 备注\r${text}`).swap16()],
  ['a comment in GBK', (text) => Buffer.concat([GBK_COMMENT, Buffer.from(text)])],
])('keeps %s', (_, save) => {
  expect(editFile(save('{ a: 1 }'), set('a', 2))).toEqual(save('{ a: 2 }'));
  expect(lineOfEdit(save('{ a: 1 }'), set('a', 2))).toBe(2);
});

it('changes one value and keeps every comment, in any layout', () => {
  const gap = fc
    .array(fc.constantFrom(' ', '\t', '\n', '\r\n', '\r', '/* ], */', '// "feishu", } \n'), { maxLength: 3 })
    .map((parts) => parts.join(''));
  const items = fc.array(fc.constantFrom('"feishu"', "'feishu'", '"a"'), { maxLength: 3 });
  const edits = fc.constantFrom(ADD, REMOVE, set('k', 'x'), set('k'), set('z'), set('n.m', true));
  const comments = (text) => text.match(/\/\* \], \*\/|\/\/ "feishu", \} \n/g);
  fc.assert(
    fc.property(fc.infiniteStream(gap), items, fc.boolean(), edits, (gaps, list, trailing, edit) => {
      const space = () => gaps.next().value;
      const joined = (entries) =>
        entries.map((entry) => space() + entry + space()).join(',') +
        (trailing && entries.length > 0 ? ',' : '') +
        space();
      const before = `${space()}{${joined(['k: 1', `l: [${joined(list)}]`, 'z: -.5'])}}${space()}`;
      const value = JSON5.parse(before);
      fc.pre(edit !== ADD || !value.l.includes('feishu'));
      const after = edited(before, edit);
      expect(JSON5.parse(after)).toEqual(withValue(value, edit.path, valueAfter(value, edit)));
      expect(comments(after)).toEqual(comments(before));
    }),
    { numRuns: 1000, seed: 1 },
  );
});
