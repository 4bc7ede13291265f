// OpenClaw answers the command that a click stands for, in English. That is left out where the card says the same.
import { waitUntil } from '../contract/clock';
import type { ReplyPayload, StockReply } from '../contract/host-types';
import { isRefusal } from '../host/approvals';
import type { Interceptor } from '../host/shapes';
import { isRunning } from '../model/job-state';
import type { Clicked } from './clicks';
import type { JobRegistry } from './jobs';

/** How long OpenClaw's word on a stop waits for the run to end. */
const STOP_WAIT_MS = 30_000;

export function clickReplies(
  clicked: Clicked,
  person: string | undefined,
  stock: StockReply,
  jobs: JobRegistry,
): Interceptor {
  async function isLeftOut({ text = '' }: ReplyPayload): Promise<boolean> {
    if (clicked.action === 'stop') return waitUntil(() => !isRunning(clicked.job.state), STOP_WAIT_MS);
    return clicked.action === 'decide' && (isRefusal(text) || jobs.recordDecision(text, person).length > 0);
  }

  async function deliver(...[payload, info]: Parameters<StockReply['deliver']>): Promise<unknown> {
    if (await isLeftOut(payload)) return { visibleReplySent: true };
    clicked.isAnswered = true;
    return stock.deliver(payload, info);
  }

  return {
    options: ({ replyOptions }) => replyOptions,
    hooks: () => ({ onReplyStart: () => undefined, deliver }),
    ensureVisible: () => Promise.resolve(false),
  };
}
