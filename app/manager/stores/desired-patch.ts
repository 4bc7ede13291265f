// Which patch the user wants on a bot, if any. Nothing else reads or writes it.
import { orElse, readBounded } from '../../common/read';
import { MAX_BUNDLE_BYTES } from '../../common/limits';
import type { Classification } from '../../engine/classify';
import { ignore } from '../../engine/durable';
import { sha256 } from '../../engine/hash';
import { OUR_PATCH } from '../../common/patch-id';
import type { Change } from '../../engine/rewrite';
import { readPatchReport, STATE, type PatchState } from './formats';
import { readStore, updateStore } from './store';

/** `us`, a pack's id, or null for no patch. */
export type DesiredPatch = string | null;

interface WrittenCopy {
  bot: { dataDir: string };
  bundle: string;
  active: boolean | null;
}

const WRITES_KEPT = 20;

export function desiredPatchOf({ wanted, pending }: PatchState): DesiredPatch {
  if (!pending) return wanted;
  const now = orElse(() => sha256(readBounded(pending.bundle, MAX_BUNDLE_BYTES)), null);
  return now === pending.before ? wanted : pending.wanted;
}

/** The shell installer's patch is not one that we could put back. */
export const patchIdOf = ({ patch }: Classification): DesiredPatch =>
  patch?.by === 'us' ? OUR_PATCH : patch?.by === 'pack' ? patch.packId : null;

/**
 * Runs a write so that the bundle and the desired patch agree, wherever the process or the disk fails. The new one is
 * recorded first, on condition that the bundle changes; if it cannot be, the write does not start.
 */
export async function withDesiredPatch(
  { bot: { dataDir }, bundle, active }: WrittenCopy,
  { before, after }: Change,
  wanted: DesiredPatch,
  write: () => Promise<void>,
): Promise<void> {
  // What is done to a copy that OpenClaw does not load says nothing of the bot.
  if (active === false) return write();
  const save = (change: (state: PatchState) => Partial<PatchState>) => updateStore(dataDir, STATE, change);
  const state = readStore(dataDir, STATE);
  const was = desiredPatchOf(state);
  const isOurs = after.patch?.by === 'us';
  const finalState = () => ({
    wanted,
    pending: null,
    dismissed: isOurs ? 0 : (readPatchReport(dataDir)?.loadedAt ?? 0),
  });

  if (before.sha256 === after.sha256) {
    if (wanted !== state.wanted || state.pending || finalState().dismissed !== state.dismissed)
      await save(finalState);
    return;
  }
  await save(({ writes }) => ({
    wanted: was,
    pending: { wanted, bundle, before: before.sha256 },
    writes: [...writes, { at: Date.now(), before: before.sha256, wanted: was }].slice(-WRITES_KEPT),
  }));
  try {
    await write();
  } catch (error) {
    await save(() => ({ pending: null, writes: state.writes })).catch(ignore);
    throw error;
  }
  // `pending` already says the same, so the write stands if this fails.
  await save(({ everInstalled, writes }) => ({
    ...finalState(),
    // After another patch, what our card shows is news again.
    everInstalled: isOurs || (everInstalled && !after.patch),
    // A gateway that started during the write may have read either file.
    writes: writes.map((entry) => (entry === writes.at(-1) ? { ...entry, at: Date.now() } : entry)),
  })).catch(ignore);
}
