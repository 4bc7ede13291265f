// "Keep it on": the system's scheduler puts the card back after an update.
import * as v from 'valibot';
import { amount, argument, code, flag, option, string, time } from '../../common/schema';
import type { SchedulerName } from '../../schedule/scheduler';
import { Person } from './feishu-test';
import { Target } from './operations';

export const KeepOnRequest = v.strictObject({
  ...Target.entries,
  on: option,
  /** With `on`: the open id of someone whom the bot knows, or null for nobody. */
  tell: v.nullish(argument),
});
export type KeepOnRequest = v.InferOutput<typeof KeepOnRequest>;

/** What the scheduler's side knows. */
export const KeepOnJob = v.object({
  changed: flag,
  /** The scheduler has the job, and has it enabled. */
  on: flag,
  scheduler: v.nullable(code<SchedulerName>()),
  everyMinutes: amount,
  /** When the scheduler last ran it. Null until it has. */
  lastRunAt: v.nullable(time),
  /** Who gets a Feishu message when the card was put back, or could not be. */
  tell: v.nullable(Person),
  lastMessage: v.nullable(v.object({ at: time, delivered: flag })),
});
export type KeepOnJob = v.InferOutput<typeof KeepOnJob>;

export const KeepOn = v.object({
  ...KeepOnJob.entries,
  /** The last thing that the job had to do. `outcome` is `done`, or the code of the problem. */
  lastResult: v.nullable(v.object({ at: time, goal: v.picklist(['patch', 'restart']), outcome: string })),
});
export type KeepOn = v.InferOutput<typeof KeepOn>;
