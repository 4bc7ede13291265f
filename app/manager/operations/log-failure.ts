// The activity log's lines for operations that did not succeed. A success is logged by the step that did it.
import type { AdviceCode, Operation, OperationStep, Problem } from '../api';
import type { FoundBot } from '../discovery/bots';
import { intentFor } from '../operation-words';
import { logActivity, readActivity } from '../stores/activity';
import { hasStoredData } from '../stores/operation';

/** These only say that there was nothing to try. */
const NOT_WORTH_LOGGING: AdviceCode[] = ['not-lost', 'already-tried', 'fix-needs-consent'];

/** A check or a restart that fails within an install is logged as that. */
const ACTION_AT: Partial<Record<OperationStep, 'adopt' | 'restart'>> = {
  seam: 'adopt',
  rehearse: 'adopt',
  wait: 'restart',
  restart: 'restart',
  health: 'restart',
  undo: 'restart',
};

function actionOf({ kind, begun }: Operation) {
  const step = begun.at(-1);
  return (step && ACTION_AT[step]) ?? kind;
}

export async function logFailure(bot: FoundBot, operation: Operation, { code }: Problem): Promise<void> {
  const { by, kind, request } = operation;
  const action = actionOf(operation);
  const leavesNoTrace = kind === 'remove' && !hasStoredData(bot.dataDir);
  if (action === 'practice' || leavesNoTrace || NOT_WORTH_LOGGING.includes(code)) return;
  // A schedule would log the same refusal every few minutes.
  const [last] = request.unattended ? await readActivity(bot.dataDir).catch(() => []) : [];
  if (last?.action === action && last.outcome === code) return;
  const bundle = bot.copies.find(({ id }) => id === request.id)?.bundle;
  await logActivity(bot.dataDir, by, { action, intent: intentFor(action, operation), bundle, outcome: code });
}

/** For an operation whose process was killed, in the name of whoever started it. */
export async function logInterrupted(dataDir: string, operation: Operation): Promise<void> {
  const action = actionOf(operation);
  if (action !== 'practice')
    await logActivity(dataDir, operation.by, {
      action,
      intent: intentFor(action, operation),
      outcome: 'interrupted',
    });
}
