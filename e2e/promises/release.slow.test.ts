// The promises, against what each release stores and prints when it is built and run here.
import { describe } from 'vitest';
import { keepsPromises } from './promises';
import { readSamples, recordRelease } from './recording';
import { isInHistory, RELEASES } from './release';

for (const release of RELEASES) {
  const canBuild = isInHistory(release);
  if (!canBuild) console.warn(`This clone lacks the commit ${release.commit}, so its samples stand in.`);
  const recording = canBuild ? await recordRelease(release) : readSamples(release);
  describe(`the release at ${release.commit}`, () => keepsPromises(recording));
}
