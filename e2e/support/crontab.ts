// Keeps a test that switches "Keep it on" away from the machine's own schedulers.
import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { tryReadText } from '../../app/common/read';
import { run, type Finished } from '../../app/openclaw/run';
import { writeFile, type Home } from './home';

const PROGRAMS = {
  systemctl: 'exit 1',
  crontab: `table="$HOME/crontab"
case "$1" in
  -l) [ -f "$table" ] || { echo 'no crontab for you' >&2; exit 1; }; cat "$table"; [ ! -f "$HOME/cron.slow" ] || sleep 0.4 ;;
  -r) rm "$table" ;;
  *) [ ! -f "$HOME/cron.deny" ] || { echo 'You are not allowed' >&2; exit 1; }; cp "$1" "$table" ;;
esac`,
};

/**
 * Gives the home a crontab that is a file in it. `tick` runs the job's line as cron would, with `env` alone.
 * A `slow` one pauses after each listing, so that processes that do not take turns overwrite each other.
 */
export function scratchCrontab(home: Pick<Home, 'path' | 'env'>, { slow = false } = {}) {
  if (slow) writeFile(join(home.path, 'cron.slow'), '');
  const bin = join(home.path, 'bin');
  for (const [name, body] of Object.entries(PROGRAMS))
    chmodSync(writeFile(join(bin, name), `#!/bin/sh\n${body}\n`), 0o755);
  home.env.PATH = [bin, home.env.PATH].join(delimiter);
  const path = join(home.path, 'crontab');
  const tick = (env: NodeJS.ProcessEnv = {}): Promise<Finished> => {
    const command = /^\*\/5 \* \* \* \* (.*)/m.exec(tryReadText(path))?.[1] ?? 'exit 1';
    return run(['/bin/sh', '-c', command], { env: { ...env, PATH: '/nowhere' }, timeoutMs: 240_000 });
  };
  return { path, tick };
}
