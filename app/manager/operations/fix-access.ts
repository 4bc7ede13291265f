// The fix for a plugin whose mode or owner OpenClaw refuses, and its undo.
import fs from 'node:fs/promises';
import { statOf } from '../../common/read';
import { checkedPaths, WORLD_WRITABLE, type Access } from '../../openclaw/plugin-access';
import { advise, Failure } from '../advice';
import type { Fix } from '../api';
import type { FoundBot } from '../discovery/bots';
import { beginFix, type FixRecord } from '../stores/fixes';
import { isBotsOwn } from './fix-ownership';
import type { OperationContext } from './context';

async function setAccess(accesses: Access[]): Promise<void> {
  for (const { path, mode, uid } of accesses) {
    if ((await fs.stat(path)).uid !== uid) await fs.chown(path, uid, -1);
    // After the change of owner, which clears set-uid. No other bit is ever ours to set.
    const kept = (await fs.stat(path)).mode & 0o7777 & ~WORLD_WRITABLE;
    await fs.chmod(path, kept | (mode & WORLD_WRITABLE));
  }
}

export async function correctAccess(
  context: OperationContext,
  bot: FoundBot,
  label: Fix['label'],
  { wrong, right }: { wrong: Access[]; right: Access[] },
): Promise<FixRecord> {
  const canUndo = right.every(({ uid }) => isBotsOwn(bot, uid));
  const undo = canUndo ? { kind: 'access' as const, to: wrong } : null;
  const record = await beginFix(bot.dataDir, { label, undo }, []);
  context.beginStep('apply-fix');
  await setAccess(right);
  return record;
}

export async function undoAccess(context: OperationContext, bot: FoundBot, to: Access[]): Promise<void> {
  // The record lies in the bot's own folder, so under sudo it must not be able to name just any file.
  const known = bot.plugins
    .flatMap(({ root }) => checkedPaths(root))
    .filter((path) => isBotsOwn(bot, statOf(path)?.uid));
  if (to.some(({ path }) => !known.includes(path))) throw new Failure(advise('no-such-fix'));
  context.beginStep('apply-fix');
  await setAccess(to);
}
