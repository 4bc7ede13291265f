// Runs `systemctl` against the systemd instance that a gateway runs under.
import type { Platform } from './platform';
import type { Finished, RunOptions } from './run';

export interface Unit {
  name: string;
  scope: 'system' | 'user';
  /** Whose user unit it is, if not ours. */
  owner: RunOptions['user'];
}

export function systemctl(
  platform: Platform,
  { name, scope, owner }: Unit,
  args: string[],
  timeoutMs = 60_000,
): Promise<Finished> {
  const user = scope === 'user' ? owner : undefined;
  const env = {
    ...platform.env,
    // Root's own session is of no use to another user, and a scheduled job has none.
    ...(user && { DBUS_SESSION_BUS_ADDRESS: undefined }),
    XDG_RUNTIME_DIR:
      (!user && platform.env.XDG_RUNTIME_DIR) || `/run/user/${user?.uid ?? process.getuid?.()}`,
  };
  return platform.run(['systemctl', `--${scope}`, ...args, '--', name], { env, user, timeoutMs });
}
