import { expect, it } from 'vitest';
import { SEAM } from '../../patches/card/contract/seam';
import { checkSeam } from './seam';

const factory = `function ${SEAM.factory}(params) {}`;
const helpers = SEAM.required.map((name) => `function ${name}() {}`).join('\n');
const all = SEAM.required.join(', ');

it.each([
  ['declared', helpers],
  ['imported under an alias', `import { ${SEAM.required.map((n, i) => `a${i} as ${n}`)} } from './a.js';`],
  ['destructured', `const { a: [{ ${all} } = {}], ...rest } = await import('./a.js');`],
  ['exported', SEAM.required.map((name) => `export const ${name} = () => {};`).join('\n')],
])('accepts names that are %s', (_, source) => {
  expect(checkSeam(`${source}\nexport ${factory}`)).toEqual([]);
});

it.each([
  ['in a comment', `/* ${helpers} */`],
  ['in a string', `const text = ${JSON.stringify(helpers)};`],
  ['inside a function', `function outer() { ${helpers} }`],
  ['inside a block', `{ ${helpers} }`],
  [
    'imported under another name',
    `import { ${SEAM.required.map((n, i) => `${n} as a${i}`)} } from './a.js';`,
  ],
  ['only passed on', `export { ${all} } from './a.js';`],
])('misses each name that is %s', (_, source) => {
  expect(checkSeam(`${source}\n${factory}`)).toEqual(SEAM.required.map((n) => expect.stringContaining(n)));
});

it.each([
  `const ${SEAM.factory} = () => {};`,
  `import { ${SEAM.factory} } from './a.js';`,
  `async ${factory}`,
  `class ${SEAM.factory} {}`,
])('refuses a factory that cannot be wrapped: %s', (source) => {
  expect(checkSeam(`${helpers}\n${source}`)).toEqual([expect.stringContaining('cannot wrap it')]);
});

it('gives the place of a syntax error', () => {
  expect(checkSeam(`${factory}\nconst = 1;`)).toEqual([
    expect.stringMatching(/not valid JavaScript.*\(2:6\)/),
  ]);
});

it('refuses a source that is too deep, without throwing', () => {
  expect(checkSeam('['.repeat(1e6))).toEqual([expect.stringContaining('not valid JavaScript')]);
});
