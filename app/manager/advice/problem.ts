// How the manager says what is wrong, and what to do about it.
import * as v from 'valibot';
import { code, consoleLink, flag, id, string, words, type Schema } from '../../common/schema';
import { Action, Fix } from './next-step';
import type { TableCode } from './table';

/** The last few are met by the page itself, where it cannot ask the manager. */
export type AdviceCode = TableCode | 'disconnected' | 'wrong-address' | 'too-large' | 'cannot-draw';

/** What a piece of advice is about. With no `bot`, it concerns the search or the app itself. */
export const Subject = v.object({
  bot: v.optional(id),
  /** A file or a folder: the one that `show-folder` shows. */
  file: v.optional(string),
  /** A Feishu account of that bot. */
  account: v.optional(string),
  /** The id of another of its plugins. */
  plugin: v.optional(string),
});
export type Subject = v.InferOutput<typeof Subject>;

export const Advice = v.object({
  code: code<AdviceCode>(),
  subject: Subject,
  what: words,
  next: words,
  /** What a library, the system or another program said. It is never part of our sentences, and is shown apart. */
  detail: v.optional(string),
  action: Action,
  /** What the app can do about it by itself. It goes before `action`. */
  fix: v.optional(Fix),
  /** For `copy-command`: what to run, quoted for the host's shell. */
  command: v.optional(string),
  /** The page where the next step is taken. */
  link: v.optional(consoleLink),
});
export type Advice = v.InferOutput<typeof Advice>;

/**
 * An error keeps the card away for certain; a warning may, or concerns something else. A note is no fault: its fix is
 * a choice, and is made only when someone asks for that very fix.
 */
export const Finding = v.object({ ...Advice.entries, severity: v.picklist(['error', 'warning', 'note']) });
export type Finding = v.InferOutput<typeof Finding>;

/** An expected failure. */
export const Problem = v.object({
  ...Advice.entries,
  /** Whether the plugin's file differs from what it was before the call. */
  changed: flag,
  /** No verdict was reached, as when the network is down: the same call may go through later. */
  transient: v.optional(flag),
  /** For `copy-report`: technical detail with no secrets. */
  report: v.optional(string),
});
export type Problem = v.InferOutput<typeof Problem>;

export type Result<T> = { ok: true; value: T } | { ok: false; problem: Problem };

export const resultOf = <T>(value: Schema<T>): Schema<Result<T>> =>
  v.variant('ok', [
    v.object({ ok: v.literal(true), value }),
    v.object({ ok: v.literal(false), problem: Problem }),
  ]);
