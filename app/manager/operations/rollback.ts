import type { WriteOutcome } from '../api';
import type { FoundCopy } from '../discovery/bots';
import { finishWrite } from './finish-write';
import { expectRestart } from './restart';
import type { Job } from './runner';
import { unpatch, type RollbackRequest } from './unpatch';
import { WRITE_STEPS } from './write';

export async function rollback(job: Job, copy: FoundCopy, request: RollbackRequest): Promise<WriteOutcome> {
  job.expect(...WRITE_STEPS);
  expectRestart(job, request);
  return finishWrite(job, copy, request, await unpatch(job, copy, request));
}
