import { join } from 'node:path';
import { createRequire } from 'node:module';
import { expect, it, onTestFinished } from 'vitest';
import { scratchHome } from '../../../e2e/support/scratch';
import { saveFile } from '../../engine/durable';
import { openZip } from '../../engine/pack-files';
import { advise, Failure, toProblem } from '.';

const { intercept } = createRequire(import.meta.url)('../../../e2e/cli/inject.cjs');

const detail = 'resource busy or locked';

it.each([
  ['file-error', () => Object.assign(new Error(detail), { code: 'EBUSY', path: 'a.mjs' })],
  ['unexpected', () => new Error(detail)],
  ['bad-request', () => new Failure(advise('bad-request', { detail }))],
  ['unreachable', () => new Failure(advise('unreachable', { name: 'nas', detail }))],
  ['bad-pack', () => openZip(Buffer.from('not a zip')).catch((error) => error)],
])('keeps the raw message of %s out of both sentences, and beside them', async (code, fail) => {
  const problem = toProblem(await fail());
  expect(problem.code).toBe(code);
  expect(problem.what.zh).not.toMatch(/[a-z] [a-z]/i);
  expect(problem.report).toMatch(/resource busy|central directory/);
  expect(problem.detail).toMatch(/resource busy|central directory/);
  expect(problem.what.en).not.toMatch(/resource busy|central directory/);
});

it('names the file for which a disk was full, though the system does not', async () => {
  const file = join(scratchHome().path, 'pack.json');
  const full = () => Promise.reject(Object.assign(new Error('ENOSPC'), { code: 'ENOSPC' }));
  onTestFinished(intercept((name) => name === 'sync' && full()));
  expect(await saveFile(file, '{}').catch(toProblem)).toMatchObject({ code: 'disk-full', subject: { file } });
});
