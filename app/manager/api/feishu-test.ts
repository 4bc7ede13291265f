// Trying the card on the real Feishu.
import * as v from 'valibot';
import { amount, argument, consoleLink, flag, list, string, time, words } from '../../common/schema';
import { Finding } from '../advice/problem';
import { Target } from './operations';

/** Someone whom the bot knows. */
export const Person = v.object({ account: string, openId: string, name: v.nullable(string) });
export type Person = v.InferOutput<typeof Person>;

/** With no `account`, every Feishu account of the bot that is switched on. */
export const AccountTarget = v.strictObject({ ...Target.entries, account: v.optional(argument) });
export type AccountTarget = v.InferOutput<typeof AccountTarget>;

/** The most calls that each will take of Feishu's monthly quota, unless one has to be repeated. */
export const FeishuCosts = v.object({
  accounts: list(string),
  /** For all of `accounts`. */
  test: amount,
  sample: amount,
});
export type FeishuCosts = v.InferOutput<typeof FeishuCosts>;

/** The test button that a sample ends with. A click on it shows among the install's `sampleClicks`. */
export const SampleButton = v.object({
  /** As `sampleClicks` names it. */
  account: string,
  /** By the clock of the bot's machine, as a click's time is. */
  sentAt: time,
  /** What to do in Feishu's console if the click fails. */
  guide: v.object({ title: words, steps: list(words), link: v.optional(consoleLink) }),
});
export type SampleButton = v.InferOutput<typeof SampleButton>;

/** How a test or a sample went. What Feishu refuses is a finding here, and no failure of the call. */
export const FeishuTest = v.object({
  /** No finding is an error. */
  passed: flag,
  /** The calls that were made, of the kinds that the quota counts. */
  calls: amount,
  accounts: list(v.object({ account: string, appId: v.nullable(string), passed: flag, calls: amount })),
  findings: list(Finding),
  /** False if the result could not be stored, so that no scan will show it. A finding says why. */
  saved: flag,
  /** Set for a sample that has played to its end. */
  button: v.optional(SampleButton),
  /** Safe to paste: holds no secret. */
  report: string,
});
export type FeishuTest = v.InferOutput<typeof FeishuTest>;
