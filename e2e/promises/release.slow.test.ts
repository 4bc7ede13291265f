// The promises, against what the release stores and prints when it is built and run here.
import { recordPrinted } from './printed';
import { keepsPromises } from './promises';
import { hasRelease, release } from './release';
import { recordStored } from './stored';

if (hasRelease) {
  const built = await release();
  const [stored, printed] = await Promise.all([recordStored(built), recordPrinted(built.cli)]);
  keepsPromises({ stored, printed, payload: built.payload.bytes });
} else {
  console.warn('This clone lacks the release’s commit, so its samples stand in.');
  await import('./samples.test');
}
