// What follows every write that was asked for: the card's undelivered answers, the restart, and the reply.
import type { Rewritten } from '../../engine/rewrite';
import type { WriteOutcome, WriteRequest } from '../api';
import type { FoundCopy } from '../discovery/bots';
import { installOf } from '../status/install';
import { handleUndeliveredAfterWrite } from './undelivered';
import { restartIfPending } from './restart';
import type { OperationContext } from './context';

export async function finishWrite(
  context: OperationContext,
  copy: FoundCopy,
  request: Pick<WriteRequest, 'dryRun' | 'restart'>,
  written: Rewritten,
): Promise<WriteOutcome> {
  const { changed, before, after, backup, pruned } = written;
  const { dryRun = false } = request;
  const discarded = dryRun ? 0 : await handleUndeliveredAfterWrite(context, copy, written);
  const restart = await restartIfPending(context, copy, request, before.sha256);
  return {
    changed,
    dryRun,
    before: before.sha256,
    after: after.sha256,
    backup,
    pruned,
    discarded,
    restart,
    install: await installOf(context, copy),
  };
}
