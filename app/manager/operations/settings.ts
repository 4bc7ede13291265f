import { join } from 'node:path';
import { isFile, isRecord, peekJson } from '../../common/read';
import { advise, Failure } from '../advice';
import type { Advice, CardSettings } from '../api';
import type { Site } from '../discovery/bots';
import { logActivity } from '../stores/activity';
import { SETTINGS } from '../stores/formats';
import { readStore, updateStore } from '../stores/store';

export async function cardSettings(site: Site, set: Partial<CardSettings> = {}): Promise<CardSettings> {
  if (Object.keys(set).length === 0) return readStore(site.dataDir, SETTINGS);
  // The running patch looks for them in its gateway's state dir.
  if (!site.host) throw new Failure(advise('no-state-dir'));
  const saved = await updateStore(site.dataDir, SETTINGS, () => set);
  await logActivity(site.dataDir, { action: 'settings', outcome: 'done' });
  return saved;
}

/** The card falls back to a default without a word, and the default may show more than the admin meant to. */
export function settingsWarnings(dataDir: string): Advice[] {
  const path = join(dataDir, SETTINGS.file);
  if (!isFile(path)) return [];
  const stored = peekJson(path);
  if (!isRecord(stored)) return [advise('broken-settings', { path })];
  return Object.entries(SETTINGS.parse(stored))
    .filter(([key, value]) => key in stored && stored[key] !== value)
    .map(([key]) => advise('broken-settings', { path, key }));
}
