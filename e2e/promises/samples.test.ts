// The promises, against committed samples of what each release left. These need no history.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../support/home';
import { DOCUMENTED, documentedPart } from './documented';
import { missingFrom } from './printed';
import { keepsPromises } from './promises';
import { readSamples } from './recording';
import { RELEASES } from './release';

describe.for(RELEASES)('the release at $commit', (release) => keepsPromises(readSamples(release)));

it('would notice a field that is gone, renamed or of another type', () => {
  const promised = { status: 'exit=0 .gone:string .name:string .count:number .wasNull' };
  expect(missingFrom({ status: 'exit=1 .names:string .count:string .wasNull.at:number' }, promised)).toEqual(
    ['exit=0', '.gone:string', '.name:string', '.count:number'].map((field) => `status: ${field}`),
  );
});

it('holds a field only as far as it is documented', () => {
  const fields = [
    '.installs[].lost:boolean',
    '.installs[].writable:boolean',
    '.pack.id:string',
    '.heading:string',
  ];
  expect(fields.map(documentedPart)).toEqual(['.installs[].lost:boolean', '.installs[]', '.pack', '']);
});

it('knows every field in the tables of docs/cli.md', () => {
  const [replies, install] = readFileSync(join(ROOT, 'docs', 'cli.md'), 'utf8')
    .split('\n## JSON\n')[1]
    .split('\n\n')
    .filter((block) => block.startsWith('|'));
  const namesIn = (table: string, column: number) =>
    table.split('\n').flatMap((row) => {
      const cells = row.replace(/\(.*?\)/g, '').split('|');
      return cells[column].match(/(?<=`)\w+(?=`)/g) ?? [];
    });
  const known = { ...DOCUMENTED, ...DOCUMENTED.error, ...DOCUMENTED.activity };
  expect(namesIn(replies, 2).filter((name) => !(name in known))).toEqual([]);
  expect(namesIn(install, 1).filter((name) => !(name in DOCUMENTED.install))).toEqual([]);
  expect(namesIn(install, 1)).toContain('gateway');
});
