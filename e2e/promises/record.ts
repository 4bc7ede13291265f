// Writes samples/ from the release itself: `npx tsx e2e/promises/record.ts`. Run it only after adding a step.
import { gzipSync } from 'node:zlib';
import { join } from 'node:path';
import { ROOT, writeFile } from '../support/home';
import { recordPrinted } from './printed';
import { release } from './release';
import { recordStored } from './stored';

const built = await release();
const save = (name: string, content: string | Buffer) =>
  writeFile(join(ROOT, 'e2e/promises/samples', name), content);
save('stored.json', `${JSON.stringify(await recordStored(built), null, 2)}\n`);
save('printed.json', `${JSON.stringify(await recordPrinted(built.cli), null, 2)}\n`);
save('payload.js.gz', gzipSync(built.payload.bytes, { level: 9 }));
