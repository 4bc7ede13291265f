// Talks to the real Feishu as the bot would, from a process of its own that reads the bot's own config.
import { statOf } from '../../common/read';
import { readBlock } from '../../engine/block';
import { openClawEnv, type Launcher } from '../../openclaw/launcher';
import { isAtLeast } from '../../openclaw/restart';
import { runOnCopy } from '../scratch/run';
import type {
  AccountResult,
  TestAction,
  Person,
  Stage,
  TestProcessEvent,
  TestProcessInput,
} from './protocol';

/** Time for a slow start, and for one call to use up all of its tries. */
const TIMEOUT_MS = 180_000;

export interface TestProcessOptions {
  launcher: Launcher;
  pluginRoot: string;
  bundle: { path: string; bytes: Buffer };
  /** The built `feishu-test/child.ts`. */
  childScript: string;
  accounts: string[];
  action: TestAction;
}

export interface TestProcessResult {
  accounts: (AccountResult & { calls: number })[];
  people: Person[];
  /** Calls that Feishu's monthly quota counts, including those of an account that did not finish. */
  calls: number;
  /** Set if the process did not get to its end. */
  broke?: { stage: Stage; timedOut: boolean };
}

/** A secret or a proxy may be set for the service alone. Under root, an env file named by a user's service is read only if that user owns it. */
const serviceEnv = ({ host, user }: Launcher) =>
  host?.service?.fullEnv?.(
    (file) => !user || host.service?.systemUnit !== undefined || statOf(file)?.uid === user.uid,
  );

export async function runTestProcess({
  launcher,
  bundle,
  accounts,
  action,
  ...rest
}: TestProcessOptions): Promise<TestProcessResult> {
  const { node, core, user, host, version } = launcher;
  const task: TestProcessInput = { action, accounts, proxyByDefault: isAtLeast(version, '2026.9') };
  const env = {
    ...openClawEnv(launcher),
    // Root's own temp folder may be closed to others.
    ...(user && { TMPDIR: '/tmp' }),
    ...serviceEnv(launcher),
    OPENCLAW_STATE_DIR: host?.path,
    OPENCLAW_CONFIG_PATH: host?.configPath ?? undefined,
  };
  const { results, exitCode, timedOut } = await runOnCopy<TestProcessEvent>({
    ...rest,
    node,
    core,
    user,
    task,
    bundle: bundle.path,
    // Only the plugin's client is wanted: a payload that loads takes itself for the gateway's.
    source: readBlock(bundle.bytes)?.pristine ?? bundle.bytes,
    envFor: () => env,
    timeoutMs: TIMEOUT_MS,
  });

  const calls = results.filter((event) => event.type === 'call');
  const callsOf = (id: string) => calls.filter(({ account }) => account === id).length;
  const finished = results.flatMap((event) => (event.type === 'account' ? [event.result] : []));
  const stage = results.findLast((event) => event.type === 'stage')?.stage ?? 'openclaw';
  return {
    accounts: accounts.flatMap((id) =>
      finished.filter(({ account }) => account === id).map((result) => ({ ...result, calls: callsOf(id) })),
    ),
    people: results.flatMap((event) => (event.type === 'person' ? [event.person] : [])),
    calls: calls.length,
    ...(exitCode !== 0 && { broke: { stage, timedOut } }),
  };
}
