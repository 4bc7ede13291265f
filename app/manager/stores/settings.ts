import { join } from 'node:path';
import { SETTING_KEYS } from '../../../patches/card/contract/settings';
import { isRecord } from '../../common/read';
import { advise } from '../advice';
import type { Advice } from '../api';
import { SETTINGS } from './formats';
import { readStored } from './store';

/** What the card cannot understand in a bot's settings, and so passes over without a word. */
export function settingsFaults(dataDir: string): Advice[] {
  const path = join(dataDir, SETTINGS.file);
  const stored = readStored(dataDir, SETTINGS);
  if (!isRecord(stored)) return [advise('broken-settings', { path })];
  const used = SETTINGS.parse(stored);
  return SETTING_KEYS.filter((key) => key in stored && stored[key] !== used[key]).map((key) =>
    advise('broken-settings', { path, key }),
  );
}
