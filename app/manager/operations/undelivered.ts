// What becomes of the answers that the card has not delivered yet, when it is restarted or taken away.
import { setTimeout as sleep } from 'node:timers/promises';
import { ignore } from '../../engine/durable';
import type { Rewritten } from '../../engine/rewrite';
import type { FoundBot, FoundCopy } from '../discovery/bots';
import { probeGateway } from '../status/gateway';
import { logActivity } from '../stores/activity';
import { deleteUndelivered, countUndelivered } from '../stores/undelivered';
import { countUsage } from '../stores/usage';
import type { OperationContext } from './context';

/** The first revision of the card whose load delivers what an earlier load has left on disk. */
const REDELIVERS_SINCE_REVISION = 3;
/** Long enough for two of the card's retries. */
const DELIVERY_WAIT_MS = 30_000;
const POLL_MS = 250;

/** A card that has been rolled back still counts: it goes on delivering. */
const isCardLoaded = async (bot: FoundBot) => (await probeGateway(bot)).patchReport !== null;

/** Answers that are in the gateway's memory alone, and would be lost in a restart. */
export const hasUnsavedAnswers = async (bot: FoundBot): Promise<boolean> =>
  countUndelivered(bot.dataDir).unsaved > 0 && (await isCardLoaded(bot));

async function waitForDelivery(context: OperationContext, bot: FoundBot): Promise<void> {
  const isDelivering = async () => countUndelivered(bot.dataDir).replies > 0 && (await isCardLoaded(bot));
  if (context.skipWait.aborted || !(await isDelivering())) return;
  context.beginStep('deliver');
  const deadline = Date.now() + DELIVERY_WAIT_MS;
  do await sleep(POLL_MS, undefined, { signal: context.skipWait }).catch(ignore);
  while (!context.skipWait.aborted && Date.now() < deadline && (await isDelivering()));
}

/**
 * Lets the running card try, then deletes what is left: with the card gone, nothing would ever send that text or
 * expire it. Returns the number of answers deleted.
 */
export async function deliverOrDiscard(context: OperationContext, bot: FoundBot): Promise<number> {
  await waitForDelivery(context, bot);
  const discarded = await deleteUndelivered(bot.dataDir);
  if (discarded === 0) return 0;
  await logActivity(bot.dataDir, context.actor, { action: 'discard', outcome: 'done', discarded });
  await countUsage(bot.dataDir, {
    failures: discarded,
    misses: [{ result: 'failed', reason: 'discarded', count: discarded }],
  });
  return discarded;
}

/** The same after a write, unless the next load of that bundle will deliver them. */
export async function handleUndeliveredAfterWrite(
  context: OperationContext,
  copy: FoundCopy,
  { after: { patch } }: Rewritten,
): Promise<number> {
  const willDeliver = patch?.by === 'us' && patch.revision >= REDELIVERS_SINCE_REVISION;
  return willDeliver || copy.active === false ? 0 : deliverOrDiscard(context, copy.bot);
}
