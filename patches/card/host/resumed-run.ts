// Whether OpenClaw goes on with a run that the end of an earlier gateway cut short.
import type { ReplyParams, Sdk } from '../contract/host-types';
import { readSession } from './session-entry';
import { THIS_PROCESS } from './store-writer';

const POLL_MS = 2000;
/** OpenClaw decides a few seconds after its start, and tries a few times more if the gateway is not ready. */
const WAIT_MS = 180_000;

/** Resolves once OpenClaw has started the session again, or has given its run up. Never rejects. */
export async function isRunResumed(
  session: Pick<ReplyParams, 'cfg' | 'agentId' | 'sessionKey'>,
  sdk: Sdk,
): Promise<boolean> {
  try {
    for (let waitedMs = 0; waitedMs < WAIT_MS; waitedMs += POLL_MS) {
      const { status, startedAt = 0 } = (await readSession(session, sdk)) ?? {};
      if (startedAt > THIS_PROCESS.startedAt) return true;
      if (status !== 'running') return false;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS).unref());
    }
  } catch {
    // A session that cannot be read gives no sign that its run goes on.
  }
  return false;
}
