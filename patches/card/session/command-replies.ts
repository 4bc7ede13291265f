// OpenClaw answers a command in English. Where a card shows what came of it, that answer is left out.
import { waitUntil } from '../contract/clock';
import type { ReplyPayload, StockReply } from '../contract/host-types';
import { readAcceptance } from '../host/approvals';
import type { Interceptor } from '../host/shapes';
import { isRunning } from '../model/job-state';
import type { Incoming } from './incoming';
import type { JobRegistry } from './jobs';

/** How long OpenClaw's word on a stop waits for the run to end. */
const STOP_WAIT_MS = 30_000;

/** For a click, and for a typed `/approve`. */
export function commandReplies(
  incoming: Incoming,
  stock: StockReply,
  jobs: JobRegistry,
): Interceptor | undefined {
  const { clicked, message } = incoming;
  if (!clicked && !message.isApproval) return undefined;

  async function isShownOnCard({ text = '' }: ReplyPayload): Promise<boolean> {
    if (clicked?.action === 'stop') return waitUntil(() => !isRunning(clicked.job.state), STOP_WAIT_MS);
    const accepted = readAcceptance(text);
    const job = accepted && jobs.recordDecision(accepted.id, accepted.decision, message.sender);
    return clicked?.action === 'decide' || (job !== undefined && job.context.chatId === message.chatId);
  }

  return {
    options: ({ replyOptions }) => replyOptions,
    hooks: () => ({
      onReplyStart: () => undefined,
      deliver: async (payload, info) =>
        (await isShownOnCard(payload)) ? { visibleReplySent: true } : stock.deliver(payload, info),
    }),
    ensureVisible: (warn) => Promise.resolve(!clicked && warn()),
  };
}
