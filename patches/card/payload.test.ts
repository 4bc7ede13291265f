// The built payload, at the end of modules that are not what it expects.
import { readFileSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { SEAM } from './contract/seam';

const payload = readFileSync(new URL('../payload.js', import.meta.url), 'utf8');
const STOCK = 'function createFeishuReplyDispatcher() { return "stock"; }';
const load = (bundle, console) =>
  new Function('console', `${bundle}\n${payload}\nreturn ${SEAM.factory};`)(console);

it('leaves the plugin as it is, with one line in the log, if a name that it needs is missing', () => {
  const console = { error: vi.fn() };
  expect(load(STOCK, console)()).toBe('stock');
  expect(console.error.mock.calls).toEqual([[expect.stringContaining('the plugin runs unpatched')]]);
});

it('loads without the optional names, and hands on a dispatcher of a shape that it does not know', () => {
  const [console, runtime] = [{ error: vi.fn() }, { error: vi.fn() }];
  const factory = load([STOCK, ...SEAM.required.map((name) => `function ${name}() {}`)].join('\n'), console);
  expect(factory({ runtime })).toBe('stock');
  expect(console.error).not.toHaveBeenCalled();
  expect(runtime.error.mock.calls).toEqual([[expect.stringContaining('left to the plugin')]]);
});

it('carries the licence of each library in it, and no path of the machine that built it', () => {
  const files = [...payload.matchAll(/^ {2}\/\/ (\S*node_modules\/((?:@[^/]+\/)?[^/]+))\//gm)];
  expect(files.map(([, , name]) => name)).toContain('markdown-it');
  for (const [, folder, name] of files) {
    expect(folder).toMatch(/^\.\.\/node_modules\//);
    expect(payload).toMatch(new RegExp(`^// ${name} [\\d.]+ \\(`, 'm'));
  }
});
