// Fixes that the app has made.
import * as v from 'valibot';
import { flag, string, time, words } from '../../common/schema';
import { Advice } from '../advice/problem';

export const MadeFix = v.object({
  /** Names it in `undoFix`. */
  name: string,
  at: time,
  label: words,
  canUndo: flag,
});
export type MadeFix = v.InferOutput<typeof MadeFix>;

export const FixOutcome = v.object({
  ...MadeFix.entries,
  /** What is left to do, such as a restart. */
  advice: v.optional(Advice),
});
export type FixOutcome = v.InferOutput<typeof FixOutcome>;
