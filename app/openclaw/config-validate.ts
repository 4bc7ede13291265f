// Asks OpenClaw what it makes of a config.
import { dig, digList, digText } from '../common/read';
import { runOpenClaw, type Launcher } from './launcher';

const TIMEOUT_MS = 120_000;
const REPORT_CHARS = 1_500;

/** `issues` is empty for a valid config. `failure` is what OpenClaw printed in place of a verdict. */
export type Validation = { issues: string[] } | { failure: string };

/** Validates `path` as if it were the bot's config, with the bot's own plugins and variables. */
export async function validateConfig(
  launcher: Launcher,
  stateDir: string,
  path: string,
  signal?: AbortSignal,
): Promise<Validation> {
  const { json, timedOut, stdout, stderr } = await runOpenClaw(
    launcher,
    ['config', 'validate', '--json'],
    TIMEOUT_MS,
    signal,
    // Without the first, OpenClaw looks for installed plugins beside the config.
    { OPENCLAW_STATE_DIR: stateDir, OPENCLAW_CONFIG_PATH: path },
  );
  if (dig(json, 'valid') === true) return { issues: [] };
  const issues = digList(json, 'issues').map(
    (issue) => `${digText(issue, 'path') ?? ''}: ${digText(issue, 'message')}`,
  );
  // OpenClaw reports a file that it cannot read as an issue of the config.
  if (issues.length > 0 && !issues.some((issue) => issue.includes('read failed'))) return { issues };
  return {
    failure: timedOut ? 'It did not end in time.' : (stdout.trim() || stderr.trim()).slice(-REPORT_CHARS),
  };
}
