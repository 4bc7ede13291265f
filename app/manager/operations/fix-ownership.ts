// A bot's account can forge any record or link in its folder. Under sudo, those must lead us to nothing else.
import { statOf } from '../../common/read';
import { ownerOf } from '../../openclaw/launcher';
import type { FoundBot } from '../discovery/bots';

const GROUP_READABLE = 0o040;
const WORLD_READABLE = 0o004;

/** Whether a file with this owner is the bot's own to read and change. */
export const isBotsOwn = ({ host }: FoundBot, uid: number | undefined): boolean =>
  (ownerOf(host?.path)?.uid ?? uid) === uid;

/** A copy goes to the bot's account, which must not get to read a file that it could not. */
export function mayCopy(bot: FoundBot, path: string): boolean {
  const { uid, gid, mode = 0 } = statOf(path) ?? {};
  const readable = gid === ownerOf(bot.host?.path)?.gid ? GROUP_READABLE : WORLD_READABLE;
  return isBotsOwn(bot, uid) || (mode & readable) !== 0;
}
