// The approvals that one job waits for, from the moment that OpenClaw raises one until it is over.
import { waitUntil } from '../contract/clock';
import type { PendingApproval } from '../host/approvals';
import type { ApprovalReport } from '../host/events';
import { DECISIONS, pendingOf, readableCommand, type Approval, type Decision } from '../model/requests';
import { callsOf, type EventOf } from '../model/turn-state';
import { showsDetail } from '../view/layout';
import type { Job } from './job';
import { sendRequestNotice } from './notice';

/** OpenClaw reports neither a plugin's approval nor how any ends, so its records are looked at this often. */
const LOOK_EVERY_MS = 1000;
/** A plugin asks before its call runs, so one that has not asked by now will not. */
const LOOKS_FOR_EACH_CALL = 5;
const REPLY_WAIT_MS = 3000;

export class JobApprovals {
  /** The cards in approvers' direct chats, by approval. */
  private readonly copies = new Map<string, Job[]>();
  /** Only OpenClaw's reply to `/approve` tells who has decided. It comes a moment later, and a card must not close first. */
  naming?: Promise<void>;
  private looksLeft = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly job: Job) {}

  onCall({ type }: EventOf<'tool-start' | 'tool-end'>): void {
    if (type === 'tool-end') return void this.job.guard(() => this.readOutcomes());
    this.looksLeft = LOOKS_FOR_EACH_CALL;
    this.lookLater();
  }

  async onReport({ id, callId, phase }: ApprovalReport): Promise<void> {
    const { approvalRecords } = this.job.context;
    const unread: PendingApproval = { id, callId, text: '', decisions: ['deny'] };
    if (phase === 'resolved') return this.settle(id, (await approvalRecords.outcomeOf(id)) ?? 'closed');
    if (phase === 'requested') return this.show({ ...this.approvalOf(unread), outcome: 'detached' });
    const pending = (await approvalRecords.pending('exec')).find((each) => each.id === id);
    // It may have been decided in the meantime.
    const outcome = pending ? undefined : await approvalRecords.outcomeOf(id);
    if (outcome) return this.show({ ...this.approvalOf(unread), outcome });
    await this.raise({ ...unread, ...pending, callId });
  }

  /** OpenClaw has obeyed this person's `/approve`. False if that was for none of this job's. */
  decided(idStart: string, outcome: Decision, by?: string): boolean {
    const approval = this.all.findLast(({ id }) => id.startsWith(idStart));
    if (approval) this.show({ ...approval, outcome, by });
    return approval !== undefined;
  }

  /** The job has ended. */
  close(): void {
    clearTimeout(this.timer);
    for (const copy of [...this.copies.values()].flat()) void copy.finish();
    this.copies.clear();
  }

  private get all(): Approval[] {
    return this.job.card.turn.requests.filter((request) => request.kind === 'approval');
  }

  private show(request: Approval): void {
    this.job.showRequest(request);
    const copies = this.copies.get(request.id) ?? [];
    for (const copy of copies) copy.showRequest(request);
    if (!request.outcome) return;
    const isNamed = () => this.all.some(({ id, by }) => id === request.id && by);
    const isDecision = DECISIONS.some((decision) => decision === request.outcome);
    this.naming = waitUntil(isNamed, isDecision ? REPLY_WAIT_MS : 0).then(() => {
      this.copies.delete(request.id);
      for (const copy of copies) void copy.finish();
    });
  }

  private settle(id: string, outcome: Approval['outcome']): void {
    const approval = this.all.find((each) => each.id === id);
    if (approval && outcome && !approval.outcome) this.show({ ...approval, outcome });
  }

  private approvalOf({ id, callId, text, decisions }: PendingApproval): Approval {
    const call = callsOf(this.job.card.turn).find((each) => each.id === callId);
    return {
      kind: 'approval',
      id,
      decisions,
      call: call && { name: call.name, target: call.target },
      ...(text ? readableCommand(text, this.job.context.secrets) : { text, gap: 'unknown' }),
    };
  }

  private async raise(pending: PendingApproval): Promise<void> {
    const { job } = this;
    if (job.state.phase === 'ended' || this.all.some(({ id }) => id === pending.id)) return;
    const approval = this.approvalOf(pending);
    this.show(approval);
    this.lookLater();
    if (await this.forward(approval, this.approversElsewhere(approval))) return;
    const { card } = job.shownOn;
    const isShown = await card.showsControls();
    // One that waits behind another needs no notice: whoever decides the first is looking at the card.
    if (pendingOf(card.turn.requests)[0]?.id === approval.id)
      await sendRequestNotice(job.context, 'approval', [...job.askers], isShown);
  }

  /** Those who are to be asked in their direct chats: the asker cannot decide, or cannot read the command here. */
  private approversElsewhere({ gap }: Approval): string[] {
    const { look } = this.job.context;
    const approvers = this.job.context.approvers();
    const isReadableOnlyThere =
      !gap && showsDetail(look.settings, false) && !showsDetail(look.settings, look.isGroup);
    return isReadableOnlyThere || !approvers.includes(look.asker ?? '') ? approvers : [];
  }

  /** Whether any of them has it now. */
  private async forward(approval: Approval, people: string[]): Promise<boolean> {
    const { job } = this;
    const contexts = await Promise.all(people.map((person) => job.context.forApprover(person)));
    const isPending = () => pendingOf(this.all).some(({ id }) => id === approval.id);
    if (!isPending() || job.state.phase === 'ended') return false;
    const copies = contexts.flatMap((context) =>
      context ? [job.openCopy(context, { ...approval, requester: job.context.look.asker })] : [],
    );
    this.copies.set(approval.id, copies);
    const isForwarded = (await Promise.all(copies.map(({ card }) => card.showsControls()))).includes(true);
    if (isForwarded && isPending()) job.showRequest({ ...approval, isForwarded });
    return isForwarded;
  }

  private async readOutcomes(): Promise<void> {
    for (const { id } of pendingOf(this.all))
      this.settle(id, await this.job.context.approvalRecords.outcomeOf(id));
  }

  private lookLater(): void {
    if (this.timer || this.job.state.phase === 'ended') return;
    this.timer = setTimeout(() => void this.job.guard(() => this.look()), LOOK_EVERY_MS).unref();
  }

  private async look(): Promise<void> {
    const { approvalRecords } = this.job.context;
    const running = callsOf(this.job.card.turn).filter(({ endedAt }) => endedAt === undefined);
    this.looksLeft = running.length > 0 ? this.looksLeft - 1 : -1;
    const asked = this.looksLeft >= 0 ? await approvalRecords.pending('plugin') : [];
    for (const approval of asked.filter(({ callId }) => running.some(({ id }) => id && id === callId)))
      void this.job.guard(() => this.raise(approval));
    await this.readOutcomes();
    this.timer = undefined;
    if (this.looksLeft > 0 || pendingOf(this.all).length > 0) this.lookLater();
  }
}
