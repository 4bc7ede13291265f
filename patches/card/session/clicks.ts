// Takes clicks on a job's card. One that counts becomes the message that its person could have typed.
import { now, waitUntil } from '../contract/clock';
import type { Fields } from '../contract/values';
import { asTyped, isClickOn, type Click } from '../host/clicks';
import { withSelection } from '../model/answers';
import { approveCommand, pendingOf } from '../model/requests';
import type { Choice } from '../view/controls';
import type { Job } from './job';
import type { JobRegistry } from './jobs';
import { sendRefusal } from './notice';

/** The next approval's buttons take the place of the last one's, and must not get the second half of a double click. */
const DOUBLE_CLICK_MS = 1500;
const SEND_WAIT_MS = 5000;

/** What a message that stands for a click is about. */
export interface Clicked {
  job: Job;
  action: Choice['action'];
  /** The chat has OpenClaw's own reply to it. */
  isAnswered?: boolean;
}

/** What one person has done on one card. */
interface Clicker {
  /** Their clicks count again from then on. */
  busyUntil: number;
  /** Each refusal is a metered message, so it is sent once. */
  refusals: Set<string>;
}

export class Clicks {
  private readonly clickers = new WeakMap<Job, Map<string, Clicker>>();

  /** `send` hands the plugin a message, and resolves when its dispatch is over. */
  constructor(
    private readonly jobs: JobRegistry,
    private readonly send: (params: Fields, clicked: Clicked) => Promise<unknown>,
  ) {}

  /** Counts only on the card itself, and only for a button that it has now. So a late or forged click does nothing. */
  async take(click: Click, params: unknown): Promise<void> {
    const { person } = click;
    const job = this.jobs.find(({ context }) => context.ticket === click.ticket);
    // The card can be in the chat before Feishu has told us its message's id.
    if (job && !job.card.messageId) await waitUntil(() => Boolean(job.card.messageId), SEND_WAIT_MS);
    if (!job || !person || !isClickOn(click, { chatId: job.context.chatId, messageId: job.card.messageId }))
      return;
    const choice = job.card.choices.find((each) => JSON.stringify(each) === click.choice);
    const clicker = this.clickerOf(job, person);
    if (!choice || now() < clicker.busyUntil) return;

    const refuse = async (reason: 'not-asker' | 'not-approver') => {
      if (clicker.refusals.has(reason)) return;
      clicker.refusals.add(reason);
      await sendRefusal(job.context, reason, person);
    };
    const { action } = choice;
    if (action !== 'decide' && !job.askers.has(person)) return refuse('not-asker');
    const text = this.textFor(choice, job, person);
    if (text === undefined) return;
    const quietUntil = now() + (action === 'decide' ? DOUBLE_CLICK_MS : 0);
    clicker.busyUntil = Infinity;
    const clicked: Clicked = { job, action };
    try {
      await this.send(asTyped(params, text, job.context.place), clicked);
    } finally {
      clicker.busyUntil = quietUntil;
    }
    if (action === 'select') job.questions.confirmAnswer();
    const isUndecided =
      action === 'decide' && pendingOf(job.card.turn.requests).some(({ id }) => id === choice.request);
    if (isUndecided && !clicked.isAnswered && !(await job.context.approvalRecords.outcomeOf(choice.request)))
      await refuse('not-approver');
  }

  private textFor(choice: Choice, job: Job, person: string): string | undefined {
    switch (choice.action) {
      case 'stop':
        return '/stop';
      case 'decide':
        return approveCommand(choice.request, choice.decision);
      case 'select':
        return job.questions.answer(person, (questions) => withSelection(questions, choice));
    }
  }

  private clickerOf(job: Job, person: string): Clicker {
    const clickers = this.clickers.get(job) ?? new Map<string, Clicker>();
    const clicker = clickers.get(person) ?? { busyUntil: 0, refusals: new Set() };
    this.clickers.set(job, clickers.set(person, clicker));
    return clicker;
  }
}
