// What the app and its rehearsal process tell each other.

export const STEPS = {
  load: 'Load the patched plugin',
  plain: 'A plain turn',
  tools: 'A tool turn',
  long: 'A long answer',
  rejected: 'A rejected write',
} as const;

export type StepId = keyof typeof STEPS;

/** The process's one argument, as JSON. */
export interface Job {
  /** The live plugin and its bundle, which are only read. */
  pluginRoot: string;
  bundle: string;
  core: string;
  /** What the copy gets in place of that bundle. */
  patchedFile: string;
  /** Where to make the copy. */
  copy: string;
  /** Gets one `StepResult` a line as each step ends, so that a hang or a crash leaves the earlier ones. */
  resultsFile: string;
}

export interface StepResult {
  step: StepId;
  /** None if the step passed. */
  problems: string[];
}

/** The name under which the scratch bundle exports its dispatcher factory. */
export const FACTORY_EXPORT = 'feishuPatchRehearsal';
