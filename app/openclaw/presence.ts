// Whether a state dir's gateway runs. Something that answers on its port need not be it.
import { join } from 'node:path';
import { digText, tryReadJson } from '../common/read';
import { readGatewayLock } from './gateway-lock';
import { probe, type Health } from './health';
import type { Host } from './host';
import { coreOfService } from './launcher';
import { isAtLeast } from './restart';

/** The earliest host that we have seen keep its lock in the state dir. */
const LOCKS_SINCE = '2026.9.5';

export type Doubt = 'no-answer' | 'another-gateway' | 'broken-config';

export interface Presence {
  /** Null if no gateway runs. */
  health: Health | null;
  /** Why its health is unknown. It may not be running at all. */
  doubt?: Doubt;
}

/** From files alone. OpenClaw links itself into each plugin that it installs. */
export function hostVersionOf(host: Host | null, pluginRoots: string[]): string | null {
  const cores = [
    host?.service && coreOfService(host.service),
    ...pluginRoots.map((root) => join(root, 'node_modules', 'openclaw')),
  ];
  const versionIn = (core?: string) => core && digText(tryReadJson(join(core, 'package.json')), 'version');
  return cores.map(versionIn).find(Boolean) ?? null;
}

const unknownHealth = (doubt: Doubt): Presence => ({ health: { failing: null, startedAt: null }, doubt });

export async function findGateway(host: Host, version: string | null, timeoutMs?: number): Promise<Presence> {
  const keepsLock = isAtLeast(version ?? '', LOCKS_SINCE);
  const port = keepsLock ? readGatewayLock(host.path)?.port : undefined;
  const isUnlocked = keepsLock && port === undefined;
  // The port that we would ask is in the config.
  if (host.config?.error) return isUnlocked ? { health: null } : unknownHealth('broken-config');
  const health = await probe({ ...host.endpoint, port: port ?? host.endpoint.port }, timeoutMs);
  if (health && isUnlocked) return unknownHealth('another-gateway');
  return health?.failing === null ? unknownHealth('no-answer') : { health };
}
