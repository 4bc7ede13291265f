// What V8 has compiled of the command is kept between runs, and is never run in place of the code on disk.
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CODE_CACHE } from '../../app/common/code-cache';
import { readCommand } from '../../app/engine/command-copy';
import { run } from '../../app/openclaw/run';
import { writeFile } from '../support/home';
import { scratchHome } from '../support/scratch';
import { copyPackage } from './helpers';

const WORKS = { exitCode: 0, stdout: expect.stringContaining('Looked in:'), stderr: '' };

function installed() {
  const home = scratchHome();
  const { root, cli, run } = copyPackage(home);
  writeFile(join(root, 'package.json'), '{}');
  return { home, root, cli, run, cache: join(root, CODE_CACHE), status: () => run('status') };
}

it('is made by the first status, kept by the next, and is no part of a copy of the command', async () => {
  const { root, cache, run, status } = installed();
  const { id } = await readCommand(root);
  await run('--version');
  expect(existsSync(cache)).toBe(false);
  expect(await status()).toMatchObject(WORKS);
  const { mtimeMs, mode } = statSync(cache);
  expect(await status()).toMatchObject(WORKS);
  expect(statSync(cache).mtimeMs).toBe(mtimeMs);
  if (process.platform !== 'win32') expect(mode & 0o022).toBe(0);
  expect((await readCommand(root)).id).toBe(id);
});

it('is not used for other code of the same length', async () => {
  const { cli, status } = installed();
  await status();
  const main = join(cli, '..', 'main.cjs');
  writeFileSync(main, readFileSync(main, 'utf8').replace('Looked in:', 'Peeked in:'));
  expect((await status()).stdout).toContain('Peeked in:');
});

it.each(
  Object.entries({
    'cut short': (bytes) => bytes.subarray(0, bytes.length / 2),
    'partly zeroed': (bytes) => Buffer.from(bytes).fill(0, bytes.length / 2),
    empty: () => Buffer.alloc(0),
  }),
)('is replaced if it is %s', async (_, spoil) => {
  const { cache, status } = installed();
  await status();
  const spoilt = spoil(readFileSync(cache));
  writeFileSync(cache, spoilt);
  expect(await status()).toMatchObject(WORKS);
  expect(readFileSync(cache).equals(spoilt)).toBe(false);
});

it('does no harm where it cannot be written, or when several write it at once', async () => {
  const { cache, status } = installed();
  mkdirSync(cache);
  expect(await status()).toMatchObject(WORKS);
  rmSync(cache, { recursive: true });
  expect(await Promise.all([status(), status(), status()])).toMatchObject([WORKS, WORKS, WORKS]);
  expect(await status()).toMatchObject(WORKS);
});

it('is not kept for a copy of the command, whether that is run or loaded', async () => {
  const { home, root, cli, cache, status } = installed();
  const loader = writeFile(join(home.path, 'loader.cjs'), `require(${JSON.stringify(cli)});`);
  const options = { env: home.env, timeoutMs: 60_000 };
  expect(await run([process.execPath, loader, 'status'], options)).toMatchObject(WORKS);
  rmSync(join(root, 'package.json'));
  expect(await status()).toMatchObject(WORKS);
  expect(existsSync(cache)).toBe(false);
});
