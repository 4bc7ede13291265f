// What the end of a restart means: whether the patch may be to blame, and what to tell the user.
import { isFeishuReady } from '../../openclaw/health';
import { restartCommand } from '../../openclaw/restart';
import { advise, Failure } from '../advice';
import { commandFor } from '../advice/remedies';
import type { Advice } from '../api';
import { openCopy, type FoundCopy } from '../discovery/bots';
import { ANSWER_WITHIN_MS, probeGateway } from '../status/gateway';
import type { Attempted } from './restart-attempt';
import type { Restarted, Verdict } from './restart-health';
import { WAIT_LIMIT_MINUTES } from './restart-wait';
import type { OperationContext } from './context';

type NotDone = Exclude<Attempted, { outcome: 'done' }>;
export type RestartResult = NotDone | (Restarted & { outcome: 'done'; verdict: Verdict });

export const isHealthy = (ended: RestartResult): boolean =>
  ended.outcome === 'done' && (ended.verdict.state === 'connected' || ended.verdict.state === 'unknown');

export function mayBeCausedByPatch(
  context: OperationContext,
  copy: FoundCopy,
  wasRunning: boolean,
  ended: RestartResult,
): boolean {
  if (ended.outcome !== 'done') return false;
  const { verdict } = ended;
  if (verdict.state === 'no-start') return wasRunning;
  // Ours has no part in connecting. What a pack changes, we do not know.
  return (
    verdict.state === 'disconnected' && (verdict.crashed || openCopy(context, copy).bundle.patch?.by !== 'us')
  );
}

async function whyNotRestarted(
  context: OperationContext,
  { bot }: FoundCopy,
  ended: NotDone,
): Promise<Advice> {
  if (ended.outcome === 'cancelled') return advise('restart-cancelled');
  if (ended.outcome === 'plugin-changed') return advise('changed-since-preview', {});
  if (ended.outcome === 'still-busy') return advise('still-busy', { minutes: WAIT_LIMIT_MINUTES });
  const { health } = await probeGateway(bot, ANSWER_WITHIN_MS);
  const details = {
    isUp: isFeishuReady(health, bot.host?.config?.value),
    ...restartCommand(bot.host, context.platform),
  };
  return ended.outcome === 'failed'
    ? advise('restart-failed', { detail: ended.reason, ...details })
    : advise('restart-timed-out', details);
}

function whatIsWrong(context: OperationContext, { bot }: FoundCopy, verdict: Verdict): Advice {
  if (verdict.state === 'not-loaded')
    return advise('not-loaded', commandFor(context, bot, 'plugins', 'list'));
  if (verdict.state === 'disconnected' && !verdict.crashed) return advise('not-connected', verdict);
  return advise('unhealthy', commandFor(context, bot, 'channels', 'status', '--probe'));
}

export async function failureOf(
  context: OperationContext,
  copy: FoundCopy,
  ended: RestartResult,
  changed: boolean,
): Promise<Failure> {
  if (ended.outcome === 'done') return new Failure(whatIsWrong(context, copy, ended.verdict), { changed });
  return new Failure(await whyNotRestarted(context, copy, ended), {
    changed,
    transient: ended.outcome !== 'cancelled',
    report: ended.outcome === 'failed' ? ended.reason : undefined,
  });
}
