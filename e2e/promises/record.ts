// Writes samples/ from the releases themselves: `npx tsx e2e/promises/record.ts [commit…]`.
// Run it only after adding a release or a step.
import { recordRelease, writeSamples } from './recording';
import { RELEASES } from './release';

const wanted = process.argv.slice(2);
for (const release of RELEASES) {
  if (wanted.length === 0 || wanted.includes(release.commit))
    writeSamples(release, await recordRelease(release));
}
