// The lock that a running gateway holds in its state dir.
import { join } from 'node:path';
import { isAlive } from '../common/process';
import { dig, digText, listFolder, tryReadJson } from '../common/read';

export interface GatewayLock {
  pid: number;
  port: number;
  /** New at every start, even one inside the same process. */
  ownerId: string | undefined;
}

/** Undefined if no gateway holds it. A crash leaves the file behind. */
export function readGatewayLock(stateDir: string): GatewayLock | undefined {
  const tmp = join(stateDir, 'tmp');
  for (const folder of listFolder(tmp).filter((name) => /^openclaw(-\d+)?$/.test(name))) {
    const lock = tryReadJson(join(tmp, folder, 'gateway.state.lock'));
    const [pid, port] = [dig(lock, 'pid'), dig(lock, 'port')];
    if (typeof pid === 'number' && typeof port === 'number' && port > 0 && port < 65_536 && isAlive(pid))
      return { pid, port, ownerId: digText(lock, 'ownerId') };
  }
  return undefined;
}
