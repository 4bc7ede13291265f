// Whether the gateway behaves as the code on disk would.
import { isDismissed } from '../../../patches/card/contract/dismissal';
import type { PatchReport } from '../../../patches/card/contract/patch-report';
import { REVISION } from '../../../patches/card/contract/revision';
import { isAlive } from '../../common/process';
import { statOf } from '../../common/read';
import type { Bundle } from '../../engine/classify';
import { startsFeishu } from '../../openclaw/host';
import { findGateway, type Presence } from '../../openclaw/presence';
import type { GatewayState } from '../api';
import { isPractice, type FoundBot } from '../discovery/bots';
import { readPatchReport, type PatchState } from '../stores/formats';

/** The gateway's start is worked out from its uptime, which takes a moment to arrive. */
export const CLOCK_SLACK_MS = 1_000;

/** For a probe that decides how a restart goes on: a busy gateway is given time to answer. */
export const ANSWER_WITHIN_MS = 20_000;

export interface GatewayProbe extends Presence {
  /** Only if this very gateway left it. */
  patchReport: PatchReport | null;
}

export const NO_PROBE: GatewayProbe = { health: null, patchReport: null };

export async function probeGateway(bot: FoundBot, timeoutMs?: number): Promise<GatewayProbe> {
  const { host } = bot;
  if (!host || isPractice(bot)) return NO_PROBE;
  const { health, doubt } = await findGateway(host, bot.hostVersion, timeoutMs);
  const patchReport = health && readPatchReport(bot.dataDir);
  if (!health || !patchReport) return { health, doubt, patchReport: null };
  // Times are compared where possible, since process ids are reused.
  const isCurrent =
    health.startedAt === null
      ? isAlive(patchReport.pid)
      : Math.max(patchReport.loadedAt, patchReport.lastTurn?.at ?? 0) >= health.startedAt - CLOCK_SLACK_MS;
  return { health, doubt, patchReport: isCurrent ? patchReport : null };
}

const loadedAt = (state: PatchState, { health, patchReport }: GatewayProbe) =>
  patchReport?.loadedAt ?? Math.max(health?.startedAt ?? 0, state.restartedAt);

/** Our first write since the gateway loaded the plugin: it runs what that write replaced. */
const firstUnloadedWrite = (state: PatchState, probe: GatewayProbe) =>
  state.writes.find(({ at }) => at > loadedAt(state, probe));

/** The write to take back if the next load fails. A patch that the user has rolled back since is no way back. */
export const findWriteToUndo = (state: PatchState, probe: GatewayProbe) =>
  state.writes.findLast(({ at, wanted }) => at > loadedAt(state, probe) && wanted === null) ??
  firstUnloadedWrite(state, probe);

/** An earlier patch is not relied on to stop at a rollback: like a pack's, it runs until a restart. */
export const stopsAtRollback = ({ revision }: { revision: number }): boolean => revision >= REVISION;

/** The revision of our patch that is at work in the gateway. */
export function runningRevision(state: PatchState, { patchReport }: GatewayProbe): number | null {
  if (!patchReport) return null;
  const hasSteppedAside = stopsAtRollback(patchReport) && isDismissed(state, patchReport.loadedAt);
  return hasSteppedAside ? null : patchReport.revision;
}

export function gatewayState(
  bot: FoundBot,
  bundle: Bundle,
  state: PatchState,
  probe: GatewayProbe,
): GatewayState {
  const { health, patchReport } = probe;
  if (!health) return 'not-running';
  if (health.failing === null) return 'unknown';
  const { patch, status, sha256 } = bundle;
  const since = loadedAt(state, probe);
  const replaced = firstUnloadedWrite(state, probe);
  const isStale = state.foreignChangeAt > since || (replaced !== undefined && replaced.before !== sha256);
  if (patchReport) {
    const revision = runningRevision(state, probe);
    // A patch that has stepped aside leaves the plugin as its original would be.
    if (revision === null)
      return status === 'pristine' || (!patch && !isStale) ? 'running' : 'restart-needed';
    return patch?.by === 'us' && patch.revision === revision && !isStale ? 'live' : 'restart-needed';
  }
  if (!bot.host || !startsFeishu(bot.host)) return 'running';
  // Another state dir that shares the copy may have patched it, which leaves no record here.
  const isPatchedSince = !replaced && patch?.by === 'us' && (statOf(bundle.path)?.mtimeMs ?? 0) > since;
  return isStale || isPatchedSince ? 'restart-needed' : 'running';
}
