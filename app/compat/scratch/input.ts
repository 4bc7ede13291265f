// What every process on a scratch copy of the plugin is told. It is the one argument, as JSON, so it holds no secret.

export interface ScratchInput<Task> {
  /** The live plugin and its bundle, which are only read. */
  pluginRoot: string;
  bundle: string;
  core: string;
  /** What the copy gets in place of that bundle. */
  sourceFile: string;
  /** Where to make the copy. */
  copy: string;
  /** Gets one result a line as each is known, so that a hang or a crash leaves the earlier ones. */
  resultsFile: string;
  task: Task;
}

/** The name under which the copy's bundle exports the names of the seam. */
export const SEAM_EXPORT = 'feishuPatchSeam';
