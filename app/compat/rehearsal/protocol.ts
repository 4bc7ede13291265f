// What the app and its rehearsal process tell each other.

export const STEPS = {
  load: 'Load the patched plugin',
  plain: 'A plain turn',
  tools: 'A tool turn',
  long: 'A long answer',
  rejected: 'A rejected write',
} as const;

export type StepId = keyof typeof STEPS;

/** What the plugin must manage without the patch, for a failure with it to be the patch's. */
export const CONTROL_STEPS = {
  load: 'Load the plugin',
  plain: STEPS.plain,
  tools: STEPS.tools,
} as const satisfies Partial<Record<StepId, string>>;

export type RehearsalTask = 'patched' | 'control';

export interface StepResult {
  step: StepId;
  /** None if the step passed. */
  problems: string[];
}
