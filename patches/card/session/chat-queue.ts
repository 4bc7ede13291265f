// Decides when a message goes on to OpenClaw: at once if it belongs to the job under way, and otherwise in its turn.
import { now } from '../contract/clock';
import type { MessageKind } from '../host/messages';
import { holdsSession } from '../model/job-state';
import type { Job } from './job';

/** As in the plugin's own queue, nothing blocks a chat for longer. Only a run does, and only its own session. */
const BLOCKS_FOR_MS = 300_000;

export interface Queued {
  /** The account and the chat. */
  chat: string;
  sessionKey?: string;
  sender?: string;
  /** The date that OpenClaw is given for it. */
  sentAt: number;
  /** `answer`: to a question that the agent has asked. */
  kind?: MessageKind | 'answer';
  /** None where the patch has stepped aside. */
  jobs(): readonly Job[];
  /** It has to wait for longer than a moment. May be called again. */
  onWait(): void;
  /** Its turn has come. From then on its job must not count as queued, until OpenClaw queues it. */
  onRelease(): void;
  /** Its sender has said stop, and it has not had its turn. */
  onCancel(): void;
}

interface Entry {
  message: Queued;
  cameAt: number;
  /** When it went on to OpenClaw. */
  leftAt?: number;
  /** Its dispatch has ended. Its job may go on in OpenClaw's queue. */
  isDispatched?: boolean;
  resolve(goes: boolean): void;
}

const isRecent = (at: number) => now() - at < BLOCKS_FOR_MS;
const isWaiting = ({ leftAt }: Entry) => leftAt === undefined;
const liveJobs = ({ message }: Entry) => message.jobs().filter(({ state }) => holdsSession(state));

/** A message that OpenClaw is still preparing could be overtaken by the next. */
const isPlaced = (entry: Entry) =>
  liveJobs(entry).some(({ state: { phase } }) => phase === 'working' || phase === 'queued');

export class ChatQueue {
  private entries: Entry[] = [];
  private timer?: ReturnType<typeof setTimeout>;

  /** Whether the chat has a message here, which a later one must not overtake. */
  isInUse(chat: string): boolean {
    return this.entries.some(({ message }) => message.chat === chat);
  }

  /** True if it goes at once. Otherwise resolves to whether it goes at all. */
  enter(message: Queued): true | Promise<boolean> {
    // Such a command changes nothing that a later message depends on.
    if (message.kind === 'approve' || message.kind === 'aside') return true;
    if (message.kind === 'stop') this.onStop(message);
    const entry: Entry = { message, cameAt: now(), resolve: () => undefined };
    const turn = new Promise<boolean>((resolve) => (entry.resolve = resolve));
    this.entries.push(entry);
    this.advance();
    return isWaiting(entry) ? turn : true;
  }

  /** Its dispatch is over, or is not to be. */
  leave(message: Queued): void {
    const entry = this.entries.find((each) => each.message === message);
    if (!entry) return;
    entry.isDispatched = true;
    entry.resolve(false);
    this.advance();
  }

  /** To be called whenever a job has changed. */
  advance(): void {
    const isOver = (entry: Entry) =>
      entry.isDispatched &&
      (isWaiting(entry) || entry.message.jobs().every(({ state }) => state.phase === 'ended'));
    this.entries = this.entries.filter((entry) => !isOver(entry));
    for (const entry of this.entries) {
      // `onWait` changes a job, and so comes back here.
      if (!isWaiting(entry) || entry.isDispatched) continue;
      const verdict = this.verdictOn(entry);
      if (verdict === 'wait') entry.message.onWait();
      if (verdict !== 'go') continue;
      entry.leftAt = now();
      entry.message.onRelease();
      entry.resolve(true);
    }
    clearTimeout(this.timer);
    if (this.entries.some(isWaiting)) this.timer = setTimeout(() => this.advance(), BLOCKS_FOR_MS / 30);
  }

  private onStop({ chat, sessionKey, sender, sentAt }: Queued): void {
    const own = this.entries.filter(
      ({ message }) =>
        message.chat === chat && message.sessionKey === sessionKey && message.sender === sender,
    );
    const waiting = own.filter(isWaiting);
    this.entries = this.entries.filter((entry) => !waiting.includes(entry));
    for (const { message } of own) message.onCancel();
    for (const entry of waiting) entry.resolve(false);
    // OpenClaw drops any message that is older than its session's last stop, whoever has sent it.
    for (const { message } of this.entries.filter(isWaiting))
      if (message.sessionKey === sessionKey) message.sentAt = Math.max(message.sentAt, sentAt + 1);
  }

  /** `soon`: it follows up on its sender's own job, once that has started. */
  private verdictOn(entry: Entry): 'go' | 'soon' | 'wait' {
    const { chat, sessionKey, sender, kind } = entry.message;
    if (kind === 'stop' || kind === 'answer') return 'go';
    const ahead = this.entries.slice(0, this.entries.indexOf(entry));
    const waiting = ahead
      .filter((other) => isWaiting(other) && other.message.chat === chat)
      .filter(({ message, cameAt }) => message.sessionKey === sessionKey || isRecent(cameAt));
    const busy = this.entries.filter((other) => this.blocks(other, entry.message));
    if (busy.length + waiting.length === 0) return 'go';

    const isOwn = (other: Entry) =>
      other.message.chat === chat &&
      (other.message.sender === sender || liveJobs(other).some(({ askers }) => askers.has(sender ?? '')));
    const followsUp =
      kind === 'text' &&
      busy.some(isOwn) &&
      busy.every((other) => isOwn(other) || other.message.sessionKey !== sessionKey);
    const earlierOwn = waiting.filter(({ message }) => message.sender === sender);
    if (!followsUp || earlierOwn.some(({ message }) => message.kind !== 'text')) return 'wait';
    return earlierOwn.length === 0 && busy.filter(isOwn).every(isPlaced) ? 'go' : 'soon';
  }

  private blocks(other: Entry, { chat, sessionKey }: Queued): boolean {
    if (other.leftAt === undefined) return false;
    const jobs = liveJobs(other);
    const sharesSession = other.message.sessionKey === sessionKey;
    // OpenClaw takes any message in the session for the answer, or refuses it as one.
    if (other.message.chat !== chat) return sharesSession && jobs.some(({ questions }) => questions.pending);
    if (sharesSession && jobs.some(({ state }) => state.phase !== 'starting')) return true;
    return (jobs.length > 0 || !other.isDispatched) && isRecent(other.leftAt);
  }
}
