// The manual against the product.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked } from 'marked';
import { expect, it } from 'vitest';
import { readManifest } from '../../patches/tools/artifacts';
import { ROOT } from '../support/home';
import { scratchHome } from '../support/scratch';

const tokensOf = (page) => marked.lexer(readFileSync(join(ROOT, page), 'utf8'));

const firstTable = (page) =>
  tokensOf(page)
    .find(({ type }) => type === 'table')
    .rows.map((row) => row.map(({ text }) => text.replaceAll('`', '')));

it('lists the builds of the manifest', () => {
  expect(firstTable('docs/builds.md')).toEqual(
    readManifest().builds.map((build) => [build.version, build.bundle, build.pristineSha256.slice(0, 16)]),
  );
});

it('shows the real help, and every command with its real arguments and options', async () => {
  const home = scratchHome();
  const help = (await home.cli('--help')).stdout.trimEnd();
  expect(tokensOf('docs/cli.md').find(({ lang }) => lang === 'text').text).toBe(help);

  const commands = /^Commands:\n(.*?)\n\n/ms.exec(help)[1].match(/(?<=^ {2})(?!help)[\w-]+/gm);
  const real = [];
  for (const name of commands) {
    const [own] = (await home.cli(name, '--help')).stdout.split('Global Options:');
    const args = /^Usage: .*/.exec(own)[0].match(/\[(?!options)\S+\]|<\S+>/g) ?? [];
    const options = own.match(/(?<=^ {2}(-\w, )?)--(?!help)[\w-]+( <\w+>)?/gm) ?? [];
    real.push([name, [...args, ...options].join(' ')]);
  }
  expect(firstTable('docs/cli.md').map((row) => row.slice(0, 2))).toEqual(real);
});

const anchorsOf = (page) =>
  tokensOf(page)
    .filter(({ type }) => type === 'heading')
    .map(({ text }) =>
      text
        .toLowerCase()
        .replace(/[^\p{L}\p{N} -]/gu, '')
        .replaceAll(' ', '-'),
    );

it('has no link or picture that leads nowhere', () => {
  const pages = ['.', 'docs'].flatMap((folder) =>
    readdirSync(join(ROOT, folder))
      .filter((name) => name.endsWith('.md'))
      .map((name) => join(folder, name)),
  );
  const links = [];
  for (const page of pages) {
    marked.walkTokens(tokensOf(page), ({ href }) => {
      if (href && !/^https?:/.test(href)) links.push({ page, href });
    });
  }
  const broken = links.filter(({ page, href }) => {
    const [path, anchor] = href.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(links).not.toEqual([]);
  expect(broken).toEqual([]);
});
