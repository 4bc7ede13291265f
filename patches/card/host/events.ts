// Reads the gateway's progress callbacks and its event bus. One call is reported on several of these lanes.
import type { EventOf, PlanStep, TurnEvent } from '../model/turn-state';
import type { JobEvent, RunResult } from '../model/job-state';
import { fields, filled, numeric, type Fields } from '../contract/values';

export type ToolEnd = EventOf<'tool-end'>;

export const callId = (data: Fields): string | undefined =>
  filled(data.toolCallId) ?? filled(data.itemId)?.replace(/^(?:tool|command|patch):/, '');

export const isHidden = (data: Fields): boolean =>
  data.hideFromChannelProgress === true || data.suppressChannelProgress === true;

export const hasFailed = ({ status }: Fields): boolean =>
  status === 'failed' || status === 'error' || status === 'blocked';

/** From `onToolStart`, which also reports updates, or from the bus. */
export function readToolStart(data: Fields): EventOf<'tool-start'> | undefined {
  const name = filled(data.name) ?? filled(data.tool);
  if (!name || (data.phase ?? 'start') !== 'start') return undefined;
  return { type: 'tool-start', id: callId(data), name, args: data.args };
}

/** From the bus: `result` with `name` and `result`, or the older `end` with `tool` and `output`. */
export function readToolEnd(data: Fields): ToolEnd | undefined {
  if (data.phase !== 'result' && data.phase !== 'end') return undefined;
  const result = data.result ?? data.output;
  const details = fields(fields(result).details);
  return {
    type: 'tool-end',
    id: callId(data),
    name: filled(data.name) ?? filled(data.tool),
    failed: data.isError === true || hasFailed(data) || hasFailed(details),
    exitCode: numeric(details.exitCode) ?? numeric(data.exitCode),
    result,
  };
}

export function readItem(data: Fields): TurnEvent | undefined {
  const text = filled(data.progressText);
  if (data.kind === 'preamble')
    return text ? { type: 'commentary', text, id: filled(data.itemId) } : undefined;
  if (data.kind === 'model-wait')
    return { type: 'delay', delay: data.phase === 'end' ? undefined : { kind: 'slow' } };
  const id = callId(data);
  const name = filled(data.name);
  if (id === undefined || (data.kind !== 'tool' && data.kind !== 'command')) return undefined;
  if (data.phase === 'end')
    return { type: 'tool-end', id, name, failed: hasFailed(data), result: data.error ?? data.summary };
  return name ? { type: 'tool-start', id, name } : undefined;
}

export function readCommandOutput(data: Fields): TurnEvent | undefined {
  const id = callId(data);
  if (data.phase !== 'end' || id === undefined) return undefined;
  return {
    type: 'tool-end',
    id,
    failed: hasFailed(data),
    exitCode: numeric(data.exitCode),
    result: data.output,
  };
}

const STEP_STATUS = new Map<unknown, PlanStep['status']>([
  ['completed', 'done'],
  ['in_progress', 'current'],
]);

/** From `onPlanUpdate`. Each update is the whole plan. Before 2026.9 a step may be a bare text. */
export function readPlan(data: Fields): TurnEvent {
  const steps = (Array.isArray(data.steps) ? data.steps : []).flatMap((given: unknown): PlanStep[] => {
    const text = filled(given) ?? filled(fields(given).step);
    return text ? [{ text, status: STEP_STATUS.get(fields(given).status) ?? 'pending' }] : [];
  });
  return { type: 'plan', steps };
}

export interface ApprovalReport {
  id: string;
  callId: string;
  /** `waiting`: so does the call. `requested`: the call has returned, as it does before 2026.9. */
  phase: 'waiting' | 'requested' | 'resolved';
}

const APPROVAL_PHASES = new Map<unknown, ApprovalReport['phase']>([
  ['waiting-approval', 'waiting'],
  ['requested', 'requested'],
  ['approval-resolved', 'resolved'],
]);

/** From the `lifecycle` and `approval` streams. */
export function readApproval(data: Fields): ApprovalReport | undefined {
  const [id, call, phase] = [filled(data.approvalId), callId(data), APPROVAL_PHASES.get(data.phase)];
  return id && call && phase ? { id, callId: call, phase } : undefined;
}

/** From the `run_status` stream. */
export function readRetry(data: Fields): TurnEvent | undefined {
  const [attempt, maxAttempts] = [numeric(data.attempt), numeric(data.maxAttempts)];
  if (data.phase !== 'retrying' || !attempt || !maxAttempts) return undefined;
  return { type: 'delay', delay: { kind: 'retry', attempt, maxAttempts } };
}

/** From the `lifecycle` stream. */
export function readModel(data: Fields): TurnEvent | undefined {
  const model = data.phase === 'model' ? filled(data.model) : undefined;
  const fallback = data.phase === 'fallback_step' ? filled(data.fallbackStepToModel) : undefined;
  if (fallback) return { type: 'usage', usage: { change: { to: fallback, isFallback: true } } };
  return model ? { type: 'usage', usage: { model } } : undefined;
}

function resultOf({ phase, aborted, stopReason, yielded }: Fields): RunResult {
  // An agent that hands over to its background tasks ends its run by aborting it.
  if (yielded === true) return 'yielded';
  if (stopReason === 'restart') return 'restarted';
  if (stopReason === 'timeout') return 'failed';
  if (aborted === true || stopReason === 'aborted') return 'stopped';
  // Before 2026.9 a run that has recovered, by compaction say, still reports the error of its first attempt.
  return (phase === 'error' && stopReason !== 'stop') || stopReason === 'error' ? 'failed' : 'done';
}

export function readLifecycle(data: Fields): JobEvent | undefined {
  const { phase } = data;
  if (phase === 'start') return { type: 'run-start' };
  // An attempt that finishes with an error may be followed by another.
  if (phase === 'finishing' && !data.error) return { type: 'run-finishing' };
  return phase === 'end' || phase === 'error' ? { type: 'run-end', result: resultOf(data) } : undefined;
}
