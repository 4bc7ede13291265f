// What a scan, and a closer look at one bot, find.
import * as v from 'valibot';
import { amount, code, hash, list, localOnly, path, string, time, words } from '../../common/schema';
import type { SearchSource } from '../../openclaw/state-dirs';
import { Advice, Finding } from '../advice/problem';
import { Bot, BotFacts } from './bot';
import { ConnectionState, Install } from './install';
import { Operation } from './operations';
import { BulkInstall, Machine } from './servers';

export type { SearchSource };

export const Scan = v.object({
  /** The other machines, where the manager joins them. */
  machines: localOnly(list(Machine)),
  bulkInstall: localOnly(v.nullable(BulkInstall)),
  bots: list(Bot),
  /** State dirs that are no bot of ours but hold a copy, such as a `~/.clawdbot` that `~/.openclaw` has replaced. */
  unlistedBots: list(BotFacts),
  /** Every copy of every bot, in use or not. */
  installs: list(Install),
  /** The operation that belongs to no one bot: fetching the practice install, or removing everything. */
  operation: v.nullable(Operation),
  searched: list(
    v.object({
      path,
      source: code<SearchSource>(),
      outcome: v.picklist(['found', 'no-plugin', 'missing', 'unreadable']),
    }),
  ),
  /** Other Feishu plugins, which cannot be patched. */
  lookAlikes: list(v.object({ packageName: string, version: string, path, why: words })),
  /** Files that could not be read on the way. Those whose subject is a bot are among its findings too. */
  warnings: list(Advice),
});
export type Scan = v.InferOutput<typeof Scan>;

/** Whose code a run of a bundle's lines is. It lasts until the next one starts. */
export const BundlePart = v.object({
  firstLine: amount,
  kind: v.picklist(['plugin', 'card', 'library', 'licences', 'pack', 'shell-installer', 'edit']),
  /** Of the card, its source folder. Of a library or a pack, its name. */
  name: v.optional(string),
  /** Of a library, as the payload's own notices state them. */
  version: v.optional(string),
  licence: v.optional(string),
});
export type BundlePart = v.InferOutput<typeof BundlePart>;

export const Preview = v.object({
  /**
   * A unified diff from the bundle as it is to what `install` would write. Empty if that is nothing.
   * Only the size of a message limits it.
   */
  diff: v.string(),
  /** Goes ahead of the diff in a saved file, and says where it applies. `patch` passes over it. */
  heading: string,
  before: hash,
  after: hash,
  added: amount,
  removed: amount,
  /** Of the file on each side of the diff. */
  parts: v.object({ before: list(BundlePart), after: list(BundlePart) }),
});
export type Preview = v.InferOutput<typeof Preview>;

export const Backup = v.object({
  name: string,
  at: time,
  size: amount,
  sha256: string,
  kind: v.picklist(['original', 'current-patch', 'earlier-patch', 'other', 'damaged']),
  version: v.nullable(string),
});
export type Backup = v.InferOutput<typeof Backup>;

export const Diagnosis = v.object({
  connection: ConnectionState,
  findings: list(Finding),
  /** Safe to paste: holds no secret. */
  report: string,
});
export type Diagnosis = v.InferOutput<typeof Diagnosis>;
