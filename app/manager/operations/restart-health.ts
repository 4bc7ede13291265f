// After a restart: is the bot back, and on the code that is on disk?
import { sleep } from '../../common/process';
import { askConnection, type Connection } from '../../openclaw/connection';
import { isServing } from '../../openclaw/health';
import { startsFeishu, type Host } from '../../openclaw/host';
import type { Launcher } from '../../openclaw/launcher';
import type { Restarter } from '../../openclaw/restarter';
import { openCopy, type FoundCopy } from '../discovery/bots';
import { recordConnection } from '../status/connection';
import { ANSWER_WITHIN_MS, CLOCK_SLACK_MS, probeGateway } from '../status/gateway';
import { readPatchReport } from '../stores/formats';
import type { OperationContext } from './context';

/** As long as OpenClaw itself waits for a slow start. */
const START_WITHIN_MS = 300_000;
/** The bundle is loaded just after the gateway calls itself ready. */
const PATCH_REPORT_WITHIN_MS = 15_000;
const CONNECT_WITHIN_MS = 30_000;
const POLL_MS = 200;
const ASK_AGAIN_MS = 2_000;

export interface Restarted {
  by: Restarter['by'];
  host: Host;
  launcher: Launcher | null;
  /** When it began. */
  since: number;
}

/** `no-start`: the gateway itself is not back. `not-loaded`: it works, but our patch has not reported in. */
export type Verdict = Connection | { state: 'no-start' | 'not-loaded' };

async function pollUntil(condition: () => boolean | Promise<boolean>, withinMs: number, everyMs = POLL_MS) {
  const deadline = Date.now() + withinMs;
  while (!(await condition())) {
    if (Date.now() > deadline) return false;
    await sleep(everyMs);
  }
  return true;
}

const isFailing = async ({ bot }: FoundCopy) =>
  (await probeGateway(bot)).health?.failing?.includes('feishu') ?? false;

async function connectionOf(copy: FoundCopy, { launcher }: Restarted): Promise<Connection> {
  const reported = launcher ? await askConnection(launcher, copy.version) : ({ state: 'unknown' } as const);
  if (reported.state !== 'unknown' || !(await isFailing(copy))) return reported;
  return { state: 'disconnected', accounts: [], crashed: true };
}

export async function checkHealth(
  context: OperationContext,
  copy: FoundCopy,
  restarted: Restarted,
): Promise<Verdict> {
  const { by, host, since } = restarted;
  async function isBack() {
    const { health } = await probeGateway(copy.bot, ANSWER_WITHIN_MS);
    const isOldProcess = (health?.startedAt ?? since) < since - CLOCK_SLACK_MS;
    return isServing(health, host.config?.value) && !(by === 'service' && isOldProcess);
  }
  if (!(await pollUntil(isBack, START_WITHIN_MS))) return { state: 'no-start' };
  if (!startsFeishu(host)) return { state: 'unknown' };

  const expectsPatchReport = copy.active !== false && openCopy(context, copy).bundle.patch?.by === 'us';
  const hasPatchLoaded = () =>
    !expectsPatchReport || (readPatchReport(copy.bot.dataDir)?.loadedAt ?? 0) >= since;
  await pollUntil(() => hasPatchLoaded() || isFailing(copy), PATCH_REPORT_WITHIN_MS);
  const answers: Connection[] = [];
  const hasCrashed = (answer?: Connection) => answer?.state === 'disconnected' && answer.crashed;
  const isSettled = async () => {
    answers.unshift(await connectionOf(copy, restarted));
    // One sight of a stopped channel may be the moment before it starts.
    return answers[0]?.state !== 'disconnected' || (hasCrashed(answers[0]) && hasCrashed(answers[1]));
  };
  await pollUntil(isSettled, CONNECT_WITHIN_MS, ASK_AGAIN_MS);
  const [connection = { state: 'unknown' }] = answers;
  recordConnection(context, copy.bot, connection);
  return connection.state === 'disconnected' || hasPatchLoaded() ? connection : { state: 'not-loaded' };
}
