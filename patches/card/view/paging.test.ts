// Pages are read back with marked, which shares no code with the card's parser.
import fc from 'fast-check';
import { marked } from 'marked';
import { expect, it } from 'vitest';
import { escapeAnswer } from './escape';
import { MAX_TABLES, paginate } from './paging';

// The text is made of these alone and the structure of other characters, so each can be checked without the other.
const LETTERS = ['甲', '乙', '"', '。', '😀', '👩‍👩‍👧', 'é'];
const lettersOf = (text) => text.replace(/[^甲乙。é\u200d\p{Extended_Pictographic}]/gu, '');
const RISKY = '<T> ![x](y) <at id=all>';
const INLINE = [
  `\`${RISKY}\``,
  '``x ` <T>``',
  '[甲 乙](https://e.com/1 "t")',
  '[甲](<https://e.com/2>)',
  '[甲][ref]',
  '<https://e.com/3>',
  '[甲](file:///x)',
  '![甲](https://e.com/4)',
  '![甲][ref]',
  '![甲](/x.png)',
  '<img src="https://e.com/5" alt="x">',
  '<at user_id="ou_1">Li</at>',
  '<T>',
];

const run = (extras, maxLength) =>
  fc
    .array(
      fc.oneof(
        { weight: 12, arbitrary: fc.constantFrom(...LETTERS, ' ') },
        { weight: 1, arbitrary: fc.constantFrom(...extras).map((extra) => ` ${extra} `) },
      ),
      { maxLength, size: 'max' },
    )
    .map((parts) => `甲${parts.join('')}乙`);
const linesOf = (extras) =>
  fc.array(fc.oneof({ weight: 9, arbitrary: run(extras, 20) }, { weight: 1, arbitrary: run(extras, 400) }), {
    minLength: 1,
    maxLength: 8,
  });
const [prose, code] = [linesOf(INLINE), linesOf([RISKY, '\\', '```', '|'])];

const leaf = fc.oneof(
  prose,
  prose.map(([first]) => [`## ${first}`]),
  fc
    .tuple(fc.constantFrom('```', '`````', '~~~'), fc.constantFrom('', 'js'), code)
    .map(([fence, language, lines]) => [fence + language, ...lines, '', '  甲', fence]),
  code.map((lines) => ['甲', '', ...lines.map((line) => `    ${line}`)]),
  prose.map((rows) => ['| H | H |', '|---|---|', ...rows.map((row) => `| ${row} | 乙 |`)]),
  prose.map((rows) => ['H | H', ':-- | --:', ...rows.map((row) => `${row} | 乙`)]),
);
const within = (lines, mark) =>
  lines.map((line, index) => (index === 0 || mark === '> ' ? mark : ' '.repeat(mark.length)) + line);
const block = fc
  .tuple(
    fc.array(leaf, { minLength: 1, maxLength: 2 }),
    fc.array(fc.constantFrom('- ', '1. ', '10. ', '> '), { maxLength: 3 }),
  )
  .map(([leaves, marks]) =>
    marks.reduce(within, leaves.flatMap((lines) => [...lines, '']).slice(0, -1)).join('\n'),
  );
const answer = fc
  .array(block, { maxLength: 6 })
  .map((blocks) => `${blocks.join('\n\n***\n\n')}\n\n[ref]\n\n[ref]: https://e.com/ref`);
const limits = fc.record({
  firstBytes: fc.integer({ min: 400, max: 3000 }),
  bytes: fc.integer({ min: 3000, max: 5000 }),
  chars: fc.option(fc.integer({ min: 150, max: 1500 }), { nil: undefined }),
});

function read(texts) {
  const found = { code: '', codespan: [], link: [], image: [], html: [], table: 0 };
  for (const text of texts) {
    void marked.walkTokens(marked.lexer(text), (token) => {
      if (token.type === 'code') found.code += token.text.replace(/[\s\u200b]/g, '');
      else if (token.type === 'table') found.table++;
      else found[token.type]?.push(token.href ?? token.raw);
    });
  }
  return found;
}
const serialised = (text) => Buffer.byteLength(JSON.stringify(JSON.stringify(text))) - 6;
const RUNS = { seed: 20262, numRuns: Number(process.env.FPM_RUNS ?? 150) };

it('loses and doubles nothing, keeps code, links and mentions whole, and keeps every page within the limits', () => {
  const property = fc.property(answer, limits, (written, limit) => {
    const escaped = escapeAnswer(written);
    const pages = paginate(escaped, limit);
    const [original, whole, paged] = [read([written]), read([escaped]), read(pages)];
    expect(lettersOf(pages.join(''))).toBe(lettersOf(written));
    expect(paged).toMatchObject({ code: original.code, codespan: original.codespan, image: [] });
    expect(paged).toMatchObject({ link: whole.link, html: whole.html });
    for (const href of paged.link) expect(href).toMatch(/^https:/);
    for (const tag of paged.html) expect(tag).toMatch(/^<(?:at id=ou_1|\/at)>$/);
    for (const [index, page] of pages.entries()) {
      expect(serialised(page)).toBeLessThanOrEqual(index === 0 ? limit.firstBytes : limit.bytes);
      expect(page.length).toBeLessThanOrEqual(limit.chars ?? Infinity);
      expect(read([page]).table).toBeLessThanOrEqual(MAX_TABLES);
      expect(page.isWellFormed()).toBe(true);
      expect(page).not.toMatch(/^\u200d|\u200d$/m);
      // An open fence would swallow this.
      expect(marked.lexer(`${page}\n\n# end`).at(-1).type).toBe('heading');
    }
  });
  fc.assert(property, RUNS);
});

it('shows no image, foreign link or unknown tag wherever the stream has got to', () => {
  const property = fc.property(answer, fc.nat(), (written, at) => {
    const { image, link, html } = read([escapeAnswer(written.slice(0, at % written.length))]);
    expect(image).toEqual([]);
    expect(link.filter((href) => !href.startsWith('https:'))).toEqual([]);
    expect(html.filter((tag) => !/^<\/?at\b/.test(tag))).toEqual([]);
  });
  fc.assert(property, RUNS);
});

it('keeps within the limits and loses no letter, whatever the marks', () => {
  const marks = [
    '\n',
    '\n\n',
    '\r\n',
    '> ',
    '- ',
    '1. ',
    '    ',
    '\t',
    '`',
    '```',
    '~~~',
    '|',
    '-|-',
    '[',
    ']',
    '(',
    ')',
  ];
  const noise = fc.array(fc.constantFrom(...marks, '!', '<', '*', '\\', '#', '甲', '乙'.repeat(30)), {
    size: 'large',
  });
  const property = fc.property(noise, (parts) => {
    const pages = paginate(parts.join(''), { firstBytes: 400, bytes: 400, chars: 100 });
    // A repeated header adds letters.
    expect(lettersOf(pages.join('')).length).toBeGreaterThanOrEqual(lettersOf(parts.join('')).length);
    for (const page of pages) expect(page.length).toBeLessThanOrEqual(100);
  });
  fc.assert(property, RUNS);
});

const SMALL = { firstBytes: 900, bytes: 900, chars: 150 };

it('repeats the header of a table that it has to cut', () => {
  const head = '| Store | Stock |\n|---|---|\n';
  const pages = paginate(head + '| North | 1200 |\n'.repeat(20), SMALL);
  expect(pages).toHaveLength(3);
  for (const page of pages) expect(page.startsWith(`${head}| North`)).toBe(true);
});

it('reopens a fence inside the list that held it, with the indents of its code', () => {
  const pages = paginate(
    `1. Run\n   - this:\n     \`\`\`py\n${'         go()\n'.repeat(12)}     \`\`\`\n2. Done`,
    SMALL,
  );
  expect(pages[1]).toBe(`1. - \`\`\`py\n${'         go()\n'.repeat(4)}     \`\`\`\n2. Done`);
});

it('starts a new page for the fourth table, and counts none in code', () => {
  const table = 'a | b\n--|--\n1 | 2\n\n';
  const pages = paginate(`~~~\n${table}~~~\n${table.repeat(4)}`, { firstBytes: 900, bytes: 900 });
  expect(pages.map((page) => read([page]).table)).toEqual([3, 1]);
});
