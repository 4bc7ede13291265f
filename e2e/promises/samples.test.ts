// The promises, against committed samples of what each release left. These need no history.
import { describe, expect, it } from 'vitest';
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
