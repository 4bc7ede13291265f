import { userInfo } from 'node:os';
import { orElse } from '../common/read';
import { ownerOf } from './launcher';
import { listedAccounts, type Platform } from './platform';

/** The name of the account that the bot in this state dir runs as. Null for an id that has no name. */
export function accountOf(platform: Platform, stateDir: string | undefined): string | null {
  const owner = ownerOf(stateDir);
  if (!owner) return orElse(() => userInfo().username, null);
  return listedAccounts(platform).find(({ uid }) => uid === owner.uid)?.name ?? null;
}
