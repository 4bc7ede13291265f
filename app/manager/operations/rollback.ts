import type { WriteOutcome } from '../api';
import type { FoundCopy } from '../discovery/bots';
import { expectRestart, restartIfOwed } from './restart';
import type { Job } from './runner';
import { unpatch, type RollbackRequest } from './unpatch';
import { outcomeOf, WRITE_STEPS } from './write';

export async function rollback(job: Job, copy: FoundCopy, request: RollbackRequest): Promise<WriteOutcome> {
  job.expect(...WRITE_STEPS);
  expectRestart(job, request);
  const written = await unpatch(job, copy, request);
  return outcomeOf(job, copy, written, {
    ...request,
    restart: await restartIfOwed(job, copy, request, written),
  });
}
