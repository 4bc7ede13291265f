// The account that a service names.
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { orElse } from '../common/read';
import { homeOfAccount, listedAccounts, type Platform } from './platform';

export interface Account {
  name: string;
  /** Unknown for another's account that only a directory service holds. */
  uid?: number;
  home: string;
}

/** Takes a name or a number. */
export type FindAccount = (user: string) => Account;

export function accountFinder(platform: Platform): FindAccount {
  const { systemRoot, accountHome } = platform;
  const listed = listedAccounts(platform).map(({ name, uid, home = '' }) => ({
    name,
    uid,
    home: join(systemRoot, home),
  }));
  return (user) => {
    const isIt = ({ name, uid }: Account) => user === (/^\d+$/.test(user) ? String(uid) : name);
    const ownAccount = () => {
      const { username, uid } = userInfo();
      return [{ name: username, uid, home: accountHome }].find(isIt);
    };
    return (
      listed.find(isIt) ??
      orElse(ownAccount, undefined) ?? { name: user, home: homeOfAccount(platform, user) }
    );
  };
}
