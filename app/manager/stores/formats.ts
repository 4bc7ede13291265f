// What each stored file holds. docs/files.md lists them for users.
import { join } from 'node:path';
import { PROOF_FILE, type ProofOfLife } from '../../../patches/card/contract/proof';
import { parseSettings, SETTINGS_FILE, SETTINGS_VERSION } from '../../../patches/card/contract/settings';
import { dig, digList, digText, peekJson } from '../../common/read';
import type { LocalPin } from '../../engine/catalog';
import type { PackEntry } from '../../engine/pack';
import type { CardSettings, Preferences } from '../api';
import type { Format } from './store';

const textsAt = (stored: unknown, key: string) =>
  digList(stored, key).filter((item) => typeof item === 'string');

const numberAt = (stored: unknown, ...keys: string[]) => {
  const value = dig(stored, ...keys);
  return typeof value === 'number' && Number.isFinite(value) ? value : 0;
};

/** The items of a list that have all of these keys as text. */
const recordsAt = <T>(stored: unknown, key: string, ...textKeys: (keyof T & string)[]) =>
  digList(stored, key).filter((item): item is T => textKeys.every((name) => digText(item, name)));

export const SETTINGS: Format<CardSettings> = {
  file: SETTINGS_FILE,
  version: SETTINGS_VERSION,
  parse: parseSettings,
};

export interface PatchState {
  /** The patch that the user last asked for: `us`, a pack's id, or null after a rollback. */
  wanted: string | null;
  everInstalled: boolean;
  /** The builds that an unattended repair has had its one try on. */
  tried: string[];
  /** When code that leaves no proof of life, such as an update's, was last put in or taken out by us. */
  foreignChangeAt: number;
  /** When we last had the gateway load the plugin anew. A reload does not reset the gateway's uptime. */
  restartedAt: number;
}

export const STATE: Format<PatchState> = {
  file: 'state.json',
  version: 1,
  parse: (stored) => ({
    wanted: digText(stored, 'wanted') ?? null,
    everInstalled: dig(stored, 'everInstalled') === true,
    tried: textsAt(stored, 'tried'),
    foreignChangeAt: numberAt(stored, 'foreignChangeAt'),
    restartedAt: numberAt(stored, 'restartedAt'),
  }),
};

export const PINS: Format<{ pins: LocalPin[] }> = {
  file: 'pins.json',
  version: 1,
  parse: (stored) => ({
    pins: recordsAt<LocalPin>(stored, 'pins', 'version', 'pristineSha256', 'patchedSha256'),
  }),
};

export const PREFERENCES: Format<Preferences> = {
  file: 'preferences.json',
  version: 1,
  parse: (stored) => ({
    language: (['en', 'zh'] as const).find((choice) => choice === dig(stored, 'language')) ?? 'system',
    theme: (['light', 'dark'] as const).find((choice) => choice === dig(stored, 'theme')) ?? 'system',
    keepWatch: dig(stored, 'keepWatch') === true,
    folders: textsAt(stored, 'folders'),
  }),
};

export interface StoredPack {
  name: string;
  origin: string;
  importedAt: number;
  entries: PackEntry[];
}

export const PACK: Format<StoredPack> = {
  file: 'pack.json',
  version: 1,
  parse: (stored) => ({
    name: digText(stored, 'name') ?? '',
    origin: digText(stored, 'origin') ?? '',
    importedAt: numberAt(stored, 'importedAt'),
    entries: recordsAt<PackEntry>(
      stored,
      'entries',
      'version',
      'pristineSha256',
      'patchedSha256',
      'patchSha256',
    ),
  }),
};

export const SKILL: Format<{ files: string[] }> = {
  file: 'added.json',
  version: 1,
  parse: (stored) => ({ files: textsAt(stored, 'files') }),
};

/** Written by the running payload, never by us. */
export function readProof(dataDir: string): ProofOfLife | null {
  const stored = peekJson(join(dataDir, PROOF_FILE));
  const number = (...keys: string[]) => numberAt(stored, ...keys);
  if (number('pid') <= 0) return null;
  const lastTurn = { at: number('lastTurn', 'at'), calls: number('lastTurn', 'calls') };
  const account = digText(stored, 'lastError', 'account') ?? 'default';
  const lastError = { at: number('lastError', 'at'), code: number('lastError', 'code'), account };
  return {
    version: 1,
    revision: number('revision'),
    pid: number('pid'),
    loadedAt: number('loadedAt'),
    ...(lastTurn.at > 0 && { lastTurn }),
    ...(lastError.code !== 0 && { lastError }),
  };
}
