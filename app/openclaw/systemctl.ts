// Runs `systemctl` against the systemd instance that a gateway runs under.
import type { Platform } from './platform';
import type { Finished, RunOptions } from './run';
import { parseProperties, type Properties } from './unit-settings';

export interface Unit {
  name: string;
  scope: 'system' | 'user';
  /** Whose user unit it is, if not ours. */
  owner: RunOptions['user'];
}

/** A scan waits for this, and has the units' files to fall back on. */
const SHOW_TIMEOUT_MS = 5_000;

function runSystemctl(
  platform: Platform,
  { scope, owner }: Omit<Unit, 'name'>,
  args: string[],
  timeoutMs: number,
): Promise<Finished> {
  const user = scope === 'user' ? owner : undefined;
  const env = {
    ...platform.env,
    // Root's own session is of no use to another user, and a scheduled job has none.
    ...(user && { DBUS_SESSION_BUS_ADDRESS: undefined }),
    XDG_RUNTIME_DIR:
      (!user && platform.env.XDG_RUNTIME_DIR) || `/run/user/${user?.uid ?? process.getuid?.()}`,
  };
  return platform.run(['systemctl', `--${scope}`, ...args], { env, user, timeoutMs });
}

export const systemctl = (
  platform: Platform,
  unit: Unit,
  args: string[],
  timeoutMs = 60_000,
): Promise<Finished> => runSystemctl(platform, unit, [...args, '--', unit.name], timeoutMs);

/** Asks the system's or our own systemd. A name may be a pattern, which matches loaded units. Empty if none answers. */
export async function showUnits(
  platform: Platform,
  scope: Unit['scope'],
  names: string[],
  properties: string[],
): Promise<Properties[]> {
  const args = ['show', `--property=${properties.join(',')}`, '--', ...names];
  const { exitCode, stdout } = await runSystemctl(
    platform,
    { scope, owner: undefined },
    args,
    SHOW_TIMEOUT_MS,
  );
  return exitCode === 0 ? stdout.split('\n\n').map(parseProperties) : [];
}
