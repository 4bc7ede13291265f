// A write followed by its restart, and the way back if the bot does not survive it.
import type { Rewritten } from '../../engine/rewrite';
import { restartCommand } from '../../openclaw/restart';
import { advise, Failure, toProblem } from '../advice';
import type { RestartOutcome, WriteOutcome, WriteRequest } from '../api';
import type { Context } from '../context';
import { describe } from '../status/install';
import { diagnose } from '../status/doctor';
import { patch, unpatch } from './write';
import { restart, tryRestart, unhealthy } from './restart';
import type { Site } from '../discovery/bots';
import { STATE } from '../stores/formats';
import { readStore } from '../stores/store';

type Request = Omit<WriteRequest, 'id'>;

/** A run that changed nothing interrupts the bot only if an earlier one left that undone. */
const wantsRestart = async (context: Context, site: Site, request: Request, { changed }: Rewritten) =>
  Boolean(request.restart) &&
  !request.dryRun &&
  site.active !== false &&
  (changed || (await describe(context, site)).gateway === 'restart-needed');

async function conclude(
  context: Context,
  site: Site,
  { dryRun = false }: Request,
  { changed, before, after, backup, pruned }: Rewritten,
  restarted: RestartOutcome | null,
): Promise<WriteOutcome> {
  const hashes = { before: before.sha256, after: after.sha256 };
  return {
    changed,
    dryRun,
    ...hashes,
    backup,
    pruned,
    restart: restarted,
    install: await describe(context, site),
  };
}

/** With no backup named, goes back to the original. */
async function undo(
  context: Context,
  site: Site,
  back: { seen: string; backup?: string; wanted?: string | null },
): Promise<Failure> {
  const { report } = await diagnose(context, site);
  context.emit({ type: 'step', id: site.id, step: 'undo' });
  // The undo's own steps would read as the install starting over.
  const quiet = { ...context, emit() {} };
  try {
    await unpatch(quiet, site, back);
  } catch (error) {
    return new Failure(toProblem(error), { changed: true });
  }
  const recovered = (await tryRestart(quiet, site)).result === 'healthy';
  const advice = advise('rolled-back', { recovered, ...restartCommand(site.host, context.platform) });
  return new Failure(advice, { report, changed: back.backup === undefined });
}

export async function install(
  context: Context,
  site: Site,
  request: Request & { packId?: string; asRepair?: boolean },
): Promise<WriteOutcome> {
  const { wanted } = readStore(site.dataDir, STATE);
  const written = await patch(context, site, request);
  const restarted = (await wantsRestart(context, site, request, written))
    ? await tryRestart(context, site)
    : null;
  if (restarted?.result !== 'unhealthy') return conclude(context, site, request, written, restarted);
  if (!restarted.wasHealthy) throw unhealthy(context, site, written.changed);
  const { after, backup } = written;
  throw await undo(context, site, { seen: after.sha256, ...(backup && { backup, wanted }) });
}

export async function rollback(
  context: Context,
  site: Site,
  request: Request & { backup?: string },
): Promise<WriteOutcome> {
  const written = await unpatch(context, site, request);
  const isDue = await wantsRestart(context, site, request, written);
  return conclude(
    context,
    site,
    request,
    written,
    isDue ? await restart(context, site, written.changed) : null,
  );
}

/** The window restarts in a step of its own, after the install. That must be as safe as doing both at once. */
export async function restartSafely(context: Context, site: Site): Promise<RestartOutcome> {
  const { gateway, canRollBack, sha256 } = await describe(context, site);
  const restarted = await tryRestart(context, site);
  if (restarted.result !== 'unhealthy') return restarted;
  if (!restarted.wasHealthy || gateway !== 'restart-needed' || !canRollBack) throw unhealthy(context, site);
  throw await undo(context, site, { seen: sha256 });
}
