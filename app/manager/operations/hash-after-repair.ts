import type { Context } from '../context';
import { openCopy, type FoundCopy } from '../discovery/bots';
import { readActivity } from '../stores/activity';

/**
 * A person's request names the hash that they saw. If a repair has replaced just that bundle since, the request
 * applies to the repaired one: their order goes before the repair's, whichever came first.
 */
export async function withHashAfterRepair<Request extends { seen: string }>(
  context: Context,
  copy: FoundCopy,
  request: Request,
): Promise<Request> {
  const { sha256: now } = openCopy(context, copy).bundle;
  if (now === request.seen) return request;
  const log = await readActivity(copy.bot.dataDir).catch(() => []);
  const last = log.find(({ bundle, after }) => bundle === copy.bundle && after !== null);
  const isRepaired = last?.action === 'repair' && last.before === request.seen && last.after === now;
  return isRepaired ? { ...request, seen: now } : request;
}
