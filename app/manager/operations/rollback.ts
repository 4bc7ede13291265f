import type { WriteOutcome } from '../api';
import type { FoundCopy } from '../discovery/bots';
import { finishWrite } from './finish-write';
import { withHashAfterRepair } from './hash-after-repair';
import { planRestart } from './restart';
import type { OperationContext } from './context';
import { unpatch, type RollbackRequest } from './unpatch';
import { WRITE_STEPS } from './write';

export async function rollback(
  context: OperationContext,
  copy: FoundCopy,
  request: RollbackRequest,
): Promise<WriteOutcome> {
  if (request.undo) context.setIntent('undo');
  context.planSteps(...WRITE_STEPS);
  planRestart(context, request);
  return finishWrite(
    context,
    copy,
    request,
    await unpatch(context, copy, await withHashAfterRepair(context, copy, request)),
  );
}
