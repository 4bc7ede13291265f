import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from '../../e2e/support/scratch';
import { readAsset } from './assets';

function packageFolder() {
  const root = scratchFolder();
  mkdirSync(join(root, 'dist', 'renderer'), { recursive: true });
  for (const file of ['renderer/index.html', 'renderer/notes.txt', 'outside.js']) {
    writeFileSync(join(root, 'dist', file), file);
  }
  return root;
}

it('serves the page under a policy that allows only its own files', async () => {
  const { body, headers } = await readAsset(packageFolder(), '/');
  expect(String(body)).toBe('renderer/index.html');
  expect(headers['Content-Type']).toBe('text/html; charset=utf-8');
  expect(headers['Content-Security-Policy']).toMatch(/^default-src 'none'/);
  expect(headers['Content-Security-Policy']).not.toMatch(/unsafe|\*|http/);
});

it.each(['/../outside.js', '/..\\outside.js', '/notes.txt', '/missing.js', ''])(
  'has nothing at "%s"',
  async (path) => {
    expect(await readAsset(packageFolder(), path)).toBeNull();
  },
);
