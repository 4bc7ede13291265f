// Whether OpenClaw goes on with a job that the end of an earlier gateway cut short.
import type { Config, Sdk, SessionEntry } from '../contract/host-types';
import type { CardJob } from '../contract/open-cards';
import { readSession } from './session-entry';
import { THIS_PROCESS } from './store-writer';

const POLL_MS = 2000;
/** OpenClaw decides a few seconds after its start, and tries a few times more if the gateway is not ready. */
const WAIT_MS = 180_000;
const KEPT_MESSAGES = 1000;

/** Asks until there is an answer. With none in time, or a throw, it is no. */
async function eventually(ask: () => Promise<boolean | undefined> | boolean | undefined): Promise<boolean> {
  try {
    for (let waitedMs = 0; waitedMs < WAIT_MS; waitedMs += POLL_MS) {
      const answer = await ask();
      if (answer !== undefined) return answer;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS).unref());
    }
  } catch {
    // A session that cannot be read gives no sign that its run goes on.
  }
  return false;
}

/** From 2026.9 on, a resumed run keeps the first one's `startedAt` for as long as it lasts. */
function hasRunSinceStart({ status, abortedLastRun, startedAt = 0, updatedAt = 0 }: SessionEntry): boolean {
  const isAtWork = status === 'running' && abortedLastRun === false;
  return (isAtWork ? Math.max(startedAt, updatedAt) : startedAt) > THIS_PROCESS.startedAt;
}

export class ResumedJobs {
  /** The first that were dispatched since the load. From 2026.9 on, one that was still waiting comes again. */
  private readonly messageIds = new Set<string | undefined>();

  constructor(private readonly sdk: Sdk) {}

  noteDispatch(messageId: string | undefined): void {
    if (messageId && this.messageIds.size < KEPT_MESSAGES) this.messageIds.add(messageId);
  }

  /** For a job that was waiting behind another. Never rejects. */
  isDispatchedAgain({ messageId }: CardJob): Promise<boolean> {
    return eventually(() => this.messageIds.has(messageId) || undefined);
  }

  /** Resolves once OpenClaw has started the session again, or has given its run up. Never rejects. */
  isRunResumed({ agentId, sessionKey, messageId }: CardJob, cfg: Config): Promise<boolean> {
    return eventually(async () => {
      const entry = (await readSession({ cfg, agentId, sessionKey }, this.sdk)) ?? {};
      if (hasRunSinceStart(entry) || this.messageIds.has(messageId)) return true;
      return entry.status === 'running' ? undefined : false;
    });
  }
}
