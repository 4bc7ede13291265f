import { advise, Failure } from './advice';
import type { CardSettings } from './api';
import type { Site } from './site';
import { logActivity } from './stores/activity';
import { SETTINGS } from './stores/formats';
import { readStore, updateStore } from './stores/store';

export async function cardSettings(site: Site, set: Partial<CardSettings> = {}): Promise<CardSettings> {
  if (Object.keys(set).length === 0) return readStore(site.dataDir, SETTINGS);
  // The running patch looks for them in its gateway's state dir.
  if (!site.host) throw new Failure(advise('no-state-dir'));
  const saved = await updateStore(site.dataDir, SETTINGS, () => set);
  await logActivity(site.dataDir, { action: 'settings', outcome: 'done' });
  return saved;
}
