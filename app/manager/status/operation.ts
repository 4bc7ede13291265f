// Which operation to show for a bot, whichever process runs it.
import { advise } from '../advice';
import type { AdviceCode, Operation, OperationOutcome } from '../api';
import type { FoundBot } from '../discovery/bots';
import { hasCommand, readRecord, runningOperationId, type OperationRecord } from '../stores/operation';
import type { BotStatus } from './bot';

/** An outcome that asks nothing of anybody is shown for a day. Any other stays until it is dismissed. */
const SUCCESS_SHOWN_MS = 24 * 3_600_000;

const installInUse = ({ bot, installs }: BotStatus) => installs.find(({ id }) => id === bot.installId);
const hashOf = (status: BotStatus) => installInUse(status)?.sha256;
const hasFinding = ({ findings }: BotStatus, code: string) => findings.some((found) => found.code === code);

/** What an outcome depends on. A failure of a restart is over once no restart is pending. */
export function snapshotAtEnd(
  { problem, advice }: OperationOutcome,
  status?: BotStatus,
): OperationRecord['ended'] {
  const code = (problem ?? advice)?.code;
  const causes: AdviceCode[] = code ? [code, 'restart-needed'] : [];
  return {
    at: Date.now(),
    sha256: status && hashOf(status),
    cause: status && causes.find((cause) => hasFinding(status, cause)),
  };
}

function isOutdated({ operation: { outcome }, ended }: OperationRecord, status: BotStatus): boolean {
  if (!ended || status.readAt <= ended.at) return false;
  if (ended.sha256 !== hashOf(status) || (ended.cause && !hasFinding(status, ended.cause))) return true;
  return !outcome?.problem && !outcome?.advice && status.readAt - ended.at > SUCCESS_SHOWN_MS;
}

/** Null if all that was left, the restart, has happened since. */
function asInterrupted(operation: Operation, status: BotStatus): Operation | null {
  const { kind, begun, botId } = operation;
  function whatIsLeft() {
    const hasReachedRestart = kind === 'restart' || begun.includes('verify') || begun.includes('wait');
    if (kind === 'remove' || !hasReachedRestart) return 'rest';
    if (hasFinding(status, 'restart-needed') && !begun.includes('undo')) return 'restart';
    if (begun.includes('restart')) return 'health';
    if (!begun.includes('wait') || kind === 'restart') return 'rest';
    // A gateway that does not say what it runs is taken to run what it ran.
    return installInUse(status)?.gateway === 'unknown' ? 'restart' : null;
  }
  const left = whatIsLeft();
  if (!left) return null;
  const problem = {
    ...advise('interrupted', { left }),
    subject: { bot: botId ?? undefined },
    changed: false,
  };
  return { ...operation, outcome: { problem } };
}

/** The bot's account can write the record, so a button that it leads to must act on no other bot. */
function restrictIdsToBot({ id: botId, copies }: FoundBot, operation: Operation): Operation {
  const ownId = (id: string | undefined) => copies.find((copy) => copy.id === id)?.id ?? botId;
  const { request, outcome } = operation;
  const { problem, advice, undo, removal } = outcome ?? {};
  return {
    ...operation,
    botId,
    request: { ...request, id: ownId(request.id) },
    outcome: outcome && {
      ...outcome,
      problem: problem && { ...problem, subject: { ...problem.subject, bot: botId } },
      advice: advice && { ...advice, subject: { ...advice.subject, bot: botId } },
      undo: undo && { ...undo, id: ownId(undo.id) },
      removal: removal && { ...removal, bots: removal.bots.map((result) => ({ ...result, botId })) },
    },
  };
}

/** `unsaved` is this process's own record, while that is ahead of the one on disk. */
export function operationOf(bot: FoundBot, status: BotStatus, unsaved?: OperationRecord): Operation | null {
  const stored = readRecord(bot.dataDir);
  if (unsaved && unsaved.operation.startedAt >= (stored?.operation.startedAt ?? 0))
    return isOutdated(unsaved, status) ? null : unsaved.operation;

  if (!stored) return null;
  const operation = restrictIdsToBot(bot, stored.operation);
  if (!operation.outcome && runningOperationId(bot.dataDir) === operation.id) return operation;
  if (hasCommand(bot.dataDir, operation.id, 'dismiss')) return null;
  if (operation.outcome) return isOutdated(stored, status) ? null : operation;
  // An outcome is saved before the lock is released, so a second look tells an ending from a kill.
  const again = readRecord(bot.dataDir);
  const wasKilled = again?.operation.id === operation.id && !again.operation.outcome;
  return wasKilled ? asInterrupted(operation, status) : operationOf(bot, status, unsaved);
}
