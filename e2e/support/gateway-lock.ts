// The lock of a gateway that a test only pretends to run.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import type { RunOptions } from '../../app/openclaw/run';
import { writeFile } from './home';

/**
 * The manager reads the holder's environment, so that is an idle process with `env` alone, and not this one.
 * It ends with this one at the latest.
 */
export function holdGatewayLock(
  stateDir: string,
  port: number,
  { env, user }: Pick<RunOptions, 'env' | 'user'> = {},
) {
  const holder = spawn('cat', {
    env: { PATH: process.env.PATH, ...env },
    stdio: ['pipe', 'ignore', 'ignore'],
    ...user,
  });
  const path = join(stateDir, 'tmp', 'openclaw', 'gateway.state.lock');
  const content = { pid: holder.pid, port };
  let starts = 0;
  /** As a restart does. */
  const renew = () => void writeFile(path, JSON.stringify({ ...content, ownerId: `start-${++starts}` }));
  renew();
  return {
    path,
    renew,
    /** The same, as a statement for a made-up `openclaw` that has imported `fs`. */
    renewSource: `fs.writeFileSync(${JSON.stringify(path)}, JSON.stringify({ ...${JSON.stringify(content)}, ownerId: 'by-' + process.pid }));`,
    release: () => void holder.kill(),
  };
}
