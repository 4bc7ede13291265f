import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../e2e/support/home';
import { licenceNotices } from './notices';

it('takes the licence from the README of a package that has no file for it', () => {
  const notices = licenceNotices([join(ROOT, 'node_modules/assert-plus/assert.js').replaceAll('\\', '/')]);
  expect(notices).toMatch(/Copyright \(c\) 2012 Mark Cavage.*DEALINGS IN THE\s+SOFTWARE\.\n$/s);
});
