// Whether the gateway runs the code that is on disk.
import type { ProofOfLife } from '../../../patches/card/contract/proof';
import { isAlive } from '../../common/process';
import { statOf } from '../../common/read';
import type { Bundle } from '../../engine/classify';
import { probe, type Health } from '../../openclaw/health';
import { startsFeishu } from '../../openclaw/host';
import type { GatewayState } from '../api';
import { isPractice, type Site } from '../discovery/bots';
import { readProof, type PatchState } from '../stores/formats';

/** The gateway's start is worked out from its uptime, which takes a moment to arrive. */
const CLOCK_SLACK_MS = 1_000;

export interface Pulse {
  /** Null if no gateway runs this copy. */
  health: Health | null;
  /** Only if this very gateway left it. */
  proof: ProofOfLife | null;
}

export async function takePulse(site: Site): Promise<Pulse> {
  const { host } = site;
  const health = host && site.active !== false && !isPractice(site) ? await probe(host.endpoint) : null;
  const proof = health && readProof(site.dataDir);
  if (!health || !proof) return { health, proof: null };
  // Time is the better witness: process ids are reused, and a guest's mean nothing here.
  const isCurrent =
    health.startedAt === null
      ? host?.guest !== undefined || isAlive(proof.pid)
      : Math.max(proof.loadedAt, proof.lastTurn?.at ?? 0) >= health.startedAt - CLOCK_SLACK_MS;
  return { health, proof: isCurrent ? proof : null };
}

export function gatewayState(
  site: Site,
  bundle: Bundle,
  state: PatchState,
  { health, proof }: Pulse,
): GatewayState {
  if (!health) return 'not-running';
  const { patch } = bundle;
  if (proof) {
    const isOnDisk = patch?.by === 'us' && patch.revision === proof.revision;
    // An update can reload the plugin within the process, and the proof then outlives the code that left it.
    return isOnDisk && proof.loadedAt >= state.foreignChangeAt ? 'live' : 'restart-needed';
  }
  if (!site.host || !startsFeishu(site.host)) return 'running';
  const changedAt = patch?.by === 'us' ? (statOf(site.bundle)?.mtimeMs ?? 0) : state.foreignChangeAt;
  return changedAt > Math.max(health.startedAt ?? 0, state.restartedAt) ? 'restart-needed' : 'running';
}
