import { userInfo } from 'node:os';
import { join } from 'node:path';
import { orElse, tryReadText } from '../common/read';
import { ownerOf } from './launcher';
import type { Platform } from './platform';

/** The name of the account that the bot in this state dir runs as. Null for an id that has no name. */
export function accountOf({ systemRoot }: Platform, stateDir: string | undefined): string | null {
  const owner = ownerOf(stateDir);
  if (!owner) return orElse(() => userInfo().username, null);
  const accounts = tryReadText(join(systemRoot, 'etc', 'passwd')).split('\n');
  return accounts.map((line) => line.split(':')).find(([, , uid]) => uid === String(owner.uid))?.[0] ?? null;
}
