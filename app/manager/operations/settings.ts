import { advise, Failure } from '../advice';
import type { CardSettings } from '../api';
import type { Context } from '../context';
import type { FoundBot } from '../discovery/bots';
import { logActivity } from '../stores/activity';
import { SETTINGS } from '../stores/formats';
import { readStore, updateStore } from '../stores/store';

/** Returns them all. With no keys given, it only reads. */
export async function saveSettings(
  context: Context,
  { host, dataDir }: FoundBot,
  set: Partial<CardSettings> = {},
): Promise<CardSettings> {
  if (Object.keys(set).length === 0) return readStore(dataDir, SETTINGS);
  // The running patch looks for them in its gateway's state dir.
  if (!host) throw new Failure(advise('no-state-dir'));
  const saved = await updateStore(dataDir, SETTINGS, () => set);
  await logActivity(dataDir, context.actor, { action: 'settings', outcome: 'done' });
  return saved;
}
