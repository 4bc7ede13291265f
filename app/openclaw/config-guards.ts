// Which config files we must not write: those that OpenClaw itself would not, and those of another account.
import { dirname } from 'node:path';
import { isWithin, realPath, statOf } from '../common/read';
import type { Config } from './config';

/** A deployment system owns the config, and OpenClaw refuses every write to it. */
export type ManagedBy = 'nix' | 'deployment';

/** `shared`: the file is included in several places, so one edit would change several values. */
export type WriteObstacle = ManagedBy | 'outside' | 'other-account' | 'shared';

export function managedBy(...environments: (NodeJS.ProcessEnv | null | undefined)[]): ManagedBy | undefined {
  if (environments.some((env) => env?.OPENCLAW_NIX_MODE === '1')) return 'nix';
  return environments.some((env) => env?.OPENCLAW_CONFIG_READONLY === '1') ? 'deployment' : undefined;
}

export function writeObstacle(
  host: { path: string; managedBy?: ManagedBy },
  config: Config,
  file: string,
): WriteObstacle | undefined {
  if (host.managedBy) return host.managedBy;
  if (file !== config.path && !isWithin(realPath(dirname(config.path)), file)) return 'outside';
  // The bot's account chooses where its config and its links lead, so root must follow them to no one else's file.
  if (statOf(file)?.uid !== statOf(host.path)?.uid) return 'other-account';
  const places = config.sources.filter((source) => source.file === file).map(({ at }) => JSON.stringify(at));
  return new Set(places).size > 1 ? 'shared' : undefined;
}
