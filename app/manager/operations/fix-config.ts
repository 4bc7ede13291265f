// The fix that edits OpenClaw's config, and its undo.
import { digList, orElse, readBounded, realPath, statOf } from '../../common/read';
import { sha256 } from '../../engine/hash';
import { CONFIG_LIMITS } from '../../openclaw/config';
import { inverseOf, isApplied, keyOf, type Edit } from '../../openclaw/config-edit';
import { advise, Failure } from '../advice';
import type { Fix } from '../api';
import type { FoundBot } from '../discovery/bots';
import {
  backupOf,
  beginFix,
  beginUndo,
  eraseFix,
  saveFix,
  type ConfigUndo,
  type FixRecord,
} from '../stores/fixes';
import { ConfigChange } from './config-change';
import { isBotsOwn } from './fix-ownership';
import { stopIfCancelled, type OperationContext } from './context';

export interface Applied {
  record: FixRecord;
  /** If the gateway runs. */
  needsRestart: boolean;
}

const tryRead = (path: string) => orElse(() => readBounded(path, CONFIG_LIMITS.bytes), null);

export async function fixConfig(
  context: OperationContext,
  bot: FoundBot,
  label: Fix['label'],
  edit: Edit,
): Promise<Applied> {
  const change = await ConfigChange.begin(context, bot, edit);
  if (isApplied(change.original.value, edit)) throw new Failure(advise('no-such-fix'));
  change.applyEdit();
  await change.validate();
  stopIfCancelled(context);

  const undo: ConfigUndo = { kind: 'configure', edit: inverseOf(change.original.value, edit), made: edit };
  const record = await beginFix(bot.dataDir, { label, undo }, change.files);
  try {
    await change.write();
  } catch (error) {
    if (!change.files.some(({ path, after }) => tryRead(path)?.equals(after)))
      await eraseFix(bot.dataDir, record.name);
    throw error;
  }
  return { record, needsRestart: change.needsRestart };
}

/** A file that is as the fix left it gets its very bytes back. */
function restoreUntouchedFiles(change: ConfigChange, bot: FoundBot, record: FixRecord): void {
  for (const [path, bytes] of change.original.contents) {
    const index = record.files.findIndex(
      (file) => realPath(file.path) === realPath(path) && file.after === sha256(bytes),
    );
    const backup = backupOf(bot.dataDir, record, index);
    const before = index >= 0 && isBotsOwn(bot, statOf(backup)?.uid) && tryRead(backup);
    if (before) change.replaceFile(path, before);
  }
}

/** Safe to run again, and after a fix that was killed: what is already as it was before is left alone. */
export async function undoConfig(
  context: OperationContext,
  bot: FoundBot,
  record: FixRecord,
  { edit, made }: ConfigUndo,
): Promise<Applied> {
  const change = await ConfigChange.begin(context, bot, edit);
  const key = keyOf(edit.path);
  restoreUntouchedFiles(change, bot, record);
  // A damaged backup is no reason to give up, since the edit does not need it.
  if (change.draft.error) change.draft = change.original;
  if (!isApplied(change.draft.value, edit)) {
    if (made && !isApplied(change.draft.value, made)) {
      await saveFix(bot.dataDir, { ...record, undo: null });
      throw new Failure(advise('changed-since-fix', { key }));
    }
    change.applyEdit();
  }
  if (change.files.length === 0) return { record, needsRestart: false };
  // OpenClaw reads an empty list as allowing every plugin.
  if (key === 'plugins.allow' && digList(change.draft.value, ...edit.path).length === 0)
    throw new Failure(advise('last-allowed-plugin'));
  await change.validate();
  stopIfCancelled(context);

  const backedUp = await beginUndo(bot.dataDir, record, change.files);
  await change.write();
  return { record: backedUp, needsRestart: change.needsRestart };
}
