// An ESLint rule that refuses import cycles. Unlike eslint-plugin-import-x's, it counts imports of types too.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

const ENDINGS = ['.ts', '.tsx', '/index.ts', '/index.tsx'];

/** The project's own files that this code imports or re-exports, each with its place in the code. */
const importsIn = (file, code) =>
  ts.preProcessFile(code).importedFiles.flatMap(({ fileName, pos }) => {
    if (!fileName.startsWith('.')) return [];
    const target = ENDINGS.map((ending) => resolve(resolve(dirname(file), fileName) + ending)).find(
      existsSync,
    );
    return target ? [{ target, pos }] : [];
  });

/** By file and time of change, since an editor keeps the rule loaded. */
const cache = new Map();

function importsOf(file) {
  const key = `${file}:${statSync(file).mtimeMs}`;
  if (!cache.has(key)) cache.set(key, importsIn(file, readFileSync(file, 'utf8')));
  return cache.get(key).map(({ target }) => target);
}

/** The shortest chain of imports from one file to another, if there is one. */
function chainBetween(start, goal) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    if (file === goal) return chain;
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return undefined;
}

export const noImportCycle = {
  meta: { type: 'problem', messages: { cycle: 'This import leads back to this file: {{chain}}.' } },
  create: (context) => ({
    Program() {
      const { filename, sourceCode, cwd } = context;
      for (const { target, pos } of importsIn(filename, sourceCode.text)) {
        const chain = chainBetween(target, filename)?.map((file) => relative(cwd, file));
        if (!chain) continue;
        const loc = sourceCode.getLocFromIndex(pos);
        context.report({ loc, messageId: 'cycle', data: { chain: chain.join(' -> ') } });
      }
    },
  }),
};
