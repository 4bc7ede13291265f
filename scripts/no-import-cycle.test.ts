import { join } from 'node:path';
import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, it } from 'vitest';
import { ROOT, writeFile } from '../e2e/support/home';
import { scratchFolder } from '../e2e/support/scratch';
import { noImportCycle } from './no-import-cycle.mjs';

async function faultyFiles(lastImport: string) {
  const cwd = scratchFolder();
  writeFile(join(cwd, 'a.ts'), "import './b';\nimport './leaf';\nexport type A = 1;");
  writeFile(join(cwd, 'b/index.ts'), "export * from './c';");
  writeFile(join(cwd, 'b/c.tsx'), lastImport);
  writeFile(join(cwd, 'leaf.ts'), '');
  const overrideConfig = {
    files: ['**/*.{ts,tsx}'],
    languageOptions: { parser: tseslint.parser },
    plugins: { local: { rules: { 'no-import-cycle': noImportCycle } } },
    rules: { 'local/no-import-cycle': 'error' },
  };
  const results = await new ESLint({ cwd, overrideConfigFile: true, overrideConfig }).lintFiles('.');
  return results.flatMap(({ messages }) => messages.map(({ ruleId }) => ruleId));
}

it.each([
  "import '../a';",
  "import type { A } from '../a';",
  "export type * from '../a';",
  "type A = import('../a').A;",
  "void import('../a');",
])('refuses each file of a cycle that is closed by %s', async (lastImport) => {
  expect(await faultyFiles(lastImport)).toEqual(Array(3).fill('local/no-import-cycle'));
});

it('lets two files share an import', async () => {
  expect(await faultyFiles("import '../leaf';")).toEqual([]);
});

it.each(['app/manager/context.ts', 'main/main.ts', 'renderer/shell/App.tsx'])(
  'is on for %s',
  async (file) => {
    const { rules } = await new ESLint({ cwd: ROOT }).calculateConfigForFile(file);
    expect(rules['local/no-import-cycle']).toEqual([2]);
  },
);
