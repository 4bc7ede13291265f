// What each stored file holds. docs/files.md lists them for users.
import { join } from 'node:path';
import * as v from 'valibot';
import { Dismissal, STATE_FILE } from '../../../patches/card/contract/dismissal';
import { PATCH_REPORT_FILE, PatchReport } from '../../../patches/card/contract/patch-report';
import {
  parseSettings,
  SETTINGS_FILE,
  SETTINGS_VERSION,
  settingsJson,
  type CardSettings,
} from '../../../patches/card/contract/settings';
import { isRecord, tryReadJson } from '../../common/read';
import { SCHEDULER_NAMES } from '../../schedule/scheduler';
import type { Preferences } from '../api';
import type { Format } from './store';

// A value that is missing or not understood takes its default, and costs nothing else in the file.
const text = v.fallback(v.string(), '');
const flag = v.fallback(v.boolean(), false);
const time = v.fallback(v.pipe(v.number(), v.finite()), 0);
const orNull = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.nullable(schema), null);
export const listOf = <Item>(item: v.GenericSchema<unknown, Item>) =>
  v.pipe(
    v.fallback(v.array(orNull(item)), () => []),
    v.transform((items) => items.filter((found): found is Item => found !== null)),
  );

export const format = <Entries extends v.ObjectEntries>(file: string, version: number, entries: Entries) => ({
  file,
  version,
  parse: (stored: unknown) => v.parse(v.object(entries), isRecord(stored) ? stored : {}),
});

export const SETTINGS: Format<CardSettings> = {
  file: SETTINGS_FILE,
  version: SETTINGS_VERSION,
  json: settingsJson,
  parse: parseSettings,
};

/** `us`, a pack's id, or null for no patch. */
const desiredPatch = orNull(v.pipe(v.string(), v.nonEmpty()));

export const STATE = format(STATE_FILE, 1, {
  /** The patch that the user last asked for. Read it with `desiredPatchOf`. */
  wanted: desiredPatch,
  /** A change of `wanted`, recorded ahead of its write. It holds as soon as the bundle is no longer `before`. */
  pending: orNull(v.object({ wanted: desiredPatch, bundle: v.string(), before: v.string() })),
  everInstalled: flag,
  /** Unattended repairs that have not succeeded. `verdict` is the code of a failure that is not worth repeating. */
  attempts: listOf(v.object({ key: v.string(), count: v.number(), verdict: orNull(v.string()) })),
  /** Our latest writes to the copy in use, oldest first, each with what it replaced. */
  writes: listOf(v.object({ at: v.number(), before: v.string(), wanted: desiredPatch })),
  /** The first release kept only the time of its last write, and no `writes`. */
  foreignChangeAt: time,
  /** When we last had the gateway load the plugin anew. A reload of the plugin alone does not reset the gateway's uptime. */
  restartedAt: time,
  ...Dismissal.entries,
});
export type PatchState = ReturnType<typeof STATE.parse>;

/** Release 1.0 stored no tests, only the time of the refusal that a passed test had ended. Never written now. */
export const RETESTED = format(STATE_FILE, 1, { retested: time });

const build = { version: v.string(), pristineSha256: v.string(), patchedSha256: v.string() };

export const PINS = format('pins.json', 1, {
  pins: listOf(v.looseObject({ ...build, revision: v.number(), release: flag })),
  /** The latest hashes that were found not to be those of their version on npm. */
  differing: listOf(v.string()),
});

export const KEEP_ON = format('keep-on.json', 1, {
  scheduler: orNull(v.picklist(SCHEDULER_NAMES)),
  tell: orNull(v.object({ account: v.string(), openId: v.string(), name: orNull(v.string()) })),
  /** The copy and version whose failed repair that person has been told of. */
  toldOfFailure: orNull(v.string()),
  lastMessage: orNull(v.object({ at: v.number(), delivered: v.boolean() })),
});

export const PREFERENCES: Format<Preferences> = format('preferences.json', 1, {
  language: v.fallback(v.picklist(['system', 'en', 'zh']), 'system'),
  theme: v.fallback(v.picklist(['system', 'light', 'dark']), 'system'),
  keepWatch: flag,
  folders: listOf(v.string()),
});

/** Folders that were taken off the list while they held something of ours, which `remove` must still find. */
export const FORGOTTEN = format('forgotten.json', 1, { folders: listOf(v.string()) });

export const PACK = format('pack.json', 1, {
  name: text,
  origin: text,
  importedAt: time,
  entries: listOf(v.object({ ...build, patchSha256: v.string() })),
});
export type StoredPack = ReturnType<typeof PACK.parse>;

export const DELETED_PACK = format('deleted.json', 1, {
  name: text,
  entries: listOf(v.object({ ...build, fingerprint: v.array(v.string()) })),
});

export const SKILL = format('added.json', 1, { files: listOf(v.string()) });

/** Written by the running payload, never by us. */
export const readPatchReport = (dataDir: string): PatchReport | null =>
  v.parse(orNull(PatchReport), tryReadJson(join(dataDir, PATCH_REPORT_FILE)));
