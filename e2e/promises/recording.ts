// What one release stored and printed: taken from the release itself, or from its committed samples.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { ROOT, writeFile } from '../support/home';
import { recordPrinted, type Printed } from './printed';
import { buildRelease, type ReleaseId } from './release';
import { recordStored, type Stored } from './stored';

export interface Recording {
  revision: number;
  stored: Stored;
  printed: Printed;
  payload: Buffer;
}

export async function recordRelease(release: ReleaseId): Promise<Recording> {
  const { revision } = release;
  const built = await buildRelease(release);
  const [stored, printed] = await Promise.all([recordStored(built), recordPrinted(built.cli, revision)]);
  return { revision, stored, printed, payload: built.payload.bytes };
}

const samplePath = ({ commit }: ReleaseId, name: string) => join(ROOT, 'e2e/promises/samples', commit, name);

export function writeSamples(release: ReleaseId, { stored, printed, payload }: Recording): void {
  writeFile(samplePath(release, 'stored.json'), `${JSON.stringify(stored, null, 2)}\n`);
  writeFile(samplePath(release, 'printed.json'), `${JSON.stringify(printed, null, 2)}\n`);
  writeFile(samplePath(release, 'payload.js.gz'), gzipSync(payload, { level: 9 }));
}

export function readSamples(release: ReleaseId): Recording {
  const read = (name: string) => readFileSync(samplePath(release, name));
  return {
    revision: release.revision,
    stored: JSON.parse(read('stored.json').toString()) as Stored,
    printed: JSON.parse(read('printed.json').toString()) as Printed,
    payload: gunzipSync(read('payload.js.gz')),
  };
}
