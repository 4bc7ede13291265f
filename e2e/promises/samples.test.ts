// The promises, against committed samples of what the release left. These need no history.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { missingFrom } from './printed';
import { keepsPromises } from './promises';

const sample = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url));

keepsPromises({
  stored: JSON.parse(sample('stored.json')),
  printed: JSON.parse(sample('printed.json')),
  payload: gunzipSync(sample('payload.js.gz')),
});

it('would notice a field that is gone, renamed or of another type', () => {
  const promised = { status: 'exit=0 .gone:string .name:string .count:number .wasNull' };
  expect(missingFrom({ status: 'exit=1 .names:string .count:string .wasNull.at:number' }, promised)).toEqual(
    ['exit=0', '.gone:string', '.name:string', '.count:number'].map((field) => `status: ${field}`),
  );
});
