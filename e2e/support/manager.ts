// The manager, in this process, on a scratch home.
import { createManager, type ManagerOptions } from '../../app/manager';
import type { Install, Result } from '../../app/manager/api';
import { ROOT, type Home } from './home';

export async function value<T>(pending: Promise<Result<T>>): Promise<T> {
  const result = await pending;
  if (!result.ok) throw new Error(`${result.problem.code}: ${result.problem.what.en}`);
  return result.value;
}

export function managerIn(home: Home, options: Partial<ManagerOptions> = {}) {
  const manager = createManager({ root: ROOT, platform: home.platform, ...options });
  const scan = () => value(manager.scan({}));
  async function inUse(): Promise<Install> {
    const install = (await scan()).installs.find(({ active }) => active !== false);
    if (!install) throw new Error('No install is in use.');
    return install;
  }
  /** What a write needs in order to name the install as it is now. */
  const target = () => inUse().then(({ id, sha256 }) => ({ id, seen: sha256 }));
  return { manager, scan, inUse, target };
}
