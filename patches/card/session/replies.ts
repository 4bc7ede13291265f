// Takes what OpenClaw delivers for a job: onto its card, or on to the plugin.
import type { DeliveryInfo, ReplyPayload } from '../contract/host-types';
import { Undelivered } from '../feishu/outbox';
import { sortPayload, type Sorted } from '../host/deliveries';
import { maskReply } from '../model/disclosure';
import { awaitsTasks } from '../model/job-state';
import type { EventOf } from '../model/turn-state';
import type { JobContext } from './context';
import type { Job } from './job';

/** A longer text might need pages, which follow only a closed card. */
const INTERIM_CHARS = 2000;

/** Resolves to what OpenClaw expects of a dispatcher. Rejects if Feishu took the reply in no form. */
export async function deliverReply(job: Job, payload: ReplyPayload, info: DeliveryInfo): Promise<unknown> {
  const { context } = job;
  let sorted: Sorted;
  try {
    sorted = sortPayload(payload, info.kind);
    await show(job, sorted, info);
  } catch (error) {
    if (error instanceof Undelivered) throw error;
    context.journal.fault(error);
    const as: DeliveryInfo = info.kind === 'block' ? { ...info, kind: 'final' } : info;
    const result = await context.deliverPlain(withoutCredentials(payload, context), as);
    if (info.kind === 'final') await job.card.abandon(payload.text ?? '');
    return result;
  }
  const { card } = job;
  if (sorted.as === 'stock') return card.handOn(withoutCredentials(payload, context), info);
  if (sorted.as === 'progress') return { visibleReplySent: false };
  if (sorted.as === 'reply' && sorted.media) card.holdMedia(sorted.media);
  await card.sendMedia(info);
  const id = sorted.as === 'notice' ? undefined : card.messageId;
  return { visibleReplySent: true, content: payload.text, ...(id && { messageIds: [id] }) };
}

async function show(job: Job, sorted: Sorted, { kind }: DeliveryInfo): Promise<void> {
  const { outbox, credentials } = job.context;
  switch (sorted.as) {
    case 'progress':
      return job.run ? job.run.onProgress(sorted.event) : job.progress(sorted.event);
    case 'notice':
      return outbox.enqueueText(maskReply(sorted.text, credentials));
    case 'stock':
      return sorted.carriesReply ? job.conclude({ type: 'sent-elsewhere' }) : undefined;
    case 'hand-over':
      // OpenClaw also hands over for an agent that has started tasks and then says nothing.
      job.update({ type: 'run-end', result: 'yielded' });
      return awaitsTasks(job.state) ? undefined : job.conclude(sorted.event);
    case 'reply':
      return kind === 'final' || job.card.isClosed
        ? showFinal(job, sorted.event)
        : job.progress(sorted.event);
  }
}

async function showFinal(job: Job, event: EventOf<'answer' | 'error'>): Promise<void> {
  const { card, context, state } = job;
  if (job.approvals.naming) await job.approvals.naming;
  if (event.type === 'error') return job.conclude(event);
  if (awaitsTasks(state) && !card.isClosed && card.messageId && event.text.length <= INTERIM_CHARS) {
    job.update({ type: 'reply', reply: 'answer', isLast: false });
    return job.progress(event);
  }
  // After an error the session would still hold the figures of an earlier turn.
  if (context.readUsage) card.apply({ type: 'usage', usage: await context.readUsage() });
  return job.conclude(event);
}

/** The same object where nothing is masked, since OpenClaw keeps facts about a reply by its identity. */
function withoutCredentials(payload: ReplyPayload, { credentials }: JobContext): ReplyPayload {
  const text = typeof payload.text === 'string' ? maskReply(payload.text, credentials) : payload.text;
  return text === payload.text ? payload : { ...payload, text };
}
