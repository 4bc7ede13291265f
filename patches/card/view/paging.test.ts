import fc from 'fast-check';
import { Lexer } from 'marked';
import { expect, it } from 'vitest';
import { scanMarkdown } from '../../stand-in/markdown';
import { MAX_TABLES, paginate } from './paging';

// The text is made of these alone and the structure of other characters, so each can be checked without the other.
const LETTERS = ['a', 'b', '"', '\\', '汉', '。', '😀', '👩‍👩‍👧', 'é'];
const STRUCTURE = /[\s`~|*#>Hjs-]/g;
const words = (maxLength) =>
  fc
    .array(fc.constantFrom(...LETTERS, ' '), { maxLength, size: 'max' })
    .map((letters) => `a${letters.join('')}a`);
const lines = fc.array(fc.oneof({ weight: 9, arbitrary: words(30) }, { weight: 1, arbitrary: words(600) }), {
  minLength: 1,
  maxLength: 12,
});
const block = fc.oneof(
  fc
    .tuple(fc.constantFrom('', '- ', '> ', '# '), lines)
    .map(([lead, all]) => all.map((l) => lead + l).join('\n')),
  fc
    .tuple(fc.constantFrom('```', '````', '~~~'), fc.constantFrom('', 'js'), lines)
    .map(([fence, language, all]) => [fence + language, ...all, '', fence].join('\n')),
  lines.map((all) => ['| H | H |', '|---|---|', ...all.map((line) => `| ${line} | b |`)].join('\n')),
);
const limits = fc.record({
  firstBytes: fc.integer({ min: 300, max: 3000 }),
  bytes: fc.integer({ min: 3000, max: 5000 }),
  chars: fc.option(fc.integer({ min: 100, max: 1500 }), { nil: undefined }),
});

const codeIn = (markdown) => Lexer.lex(markdown).filter(({ type }) => type === 'code');
const bare = (text) => text.replace(STRUCTURE, '');
const serialised = (text) => Buffer.byteLength(JSON.stringify(JSON.stringify(text))) - 6;

it('loses and doubles nothing, balances its fences, and keeps every page within the limits', () => {
  const property = fc.property(fc.array(block, { maxLength: 14 }), limits, (blocks, limit) => {
    const source = blocks.join('\n\n');
    const pages = paginate(source, limit);
    expect(bare(pages.join(''))).toBe(bare(source));
    const code = (texts) => bare(texts.flatMap(codeIn).reduce((all, { text }) => all + text, ''));
    expect(code(pages)).toBe(code([source]));
    for (const [index, page] of pages.entries()) {
      expect(serialised(page)).toBeLessThanOrEqual(index === 0 ? limit.firstBytes : limit.bytes);
      expect(page.length).toBeLessThanOrEqual(limit.chars ?? Infinity);
      expect(scanMarkdown(page).tables).toBeLessThanOrEqual(MAX_TABLES);
      expect(page.isWellFormed()).toBe(true);
      expect(page).not.toMatch(/^\u200d|\u200d$/m);
      // An open fence would swallow this.
      expect(Lexer.lex(`${page}\n\n# end`).at(-1).type).toBe('heading');
    }
  });
  fc.assert(property, { seed: 20262, numRuns: Number(process.env.FPM_RUNS ?? 300) });
});

it('repeats the header of a table that it has to cut', () => {
  const head = '| Store | Stock |\n|---|---|\n';
  const pages = paginate(head + '| North | 1200 |\n'.repeat(20), { firstBytes: 900, bytes: 900, chars: 150 });
  expect(pages).toHaveLength(3);
  for (const page of pages) expect(page.startsWith(`${head}| North`)).toBe(true);
});
