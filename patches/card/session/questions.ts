// The questions that one job's agent asks, from its call to its answer.
import { waitUntil } from '../contract/clock';
import { readQuestions, withResult } from '../host/questions';
import { openQuestions, replyTo, withoutAnswers } from '../model/answers';
import { pendingOf, type Question, type Questionnaire } from '../model/requests';
import type { EventOf } from '../model/turn-state';
import type { Job } from './job';
import { sendRequestNotice } from './notice';

/** How long after an answer has gone to OpenClaw its call returns. */
const ANSWER_WAIT_MS = 3000;

export class JobQuestions {
  /** The `ask_user` call whose prompt has not come yet. */
  private unasked?: Questionnaire;

  constructor(private readonly job: Job) {}

  get pending(): Questionnaire | undefined {
    return pendingOf(this.job.card.turn.requests).find((request) => request.kind === 'questions');
  }

  get isAboutToAsk(): boolean {
    return this.unasked !== undefined;
  }

  onCall(event: EventOf<'tool-start' | 'tool-end'>): void {
    const { id = '' } = event;
    if (event.type === 'tool-start') {
      const questions = readQuestions(event, this.job.context.secrets);
      if (questions.length > 0) this.unasked ??= { kind: 'questions', id, questions };
      return;
    }
    if (this.unasked?.id === id) this.unasked = undefined;
    if (this.pending?.id === id) this.job.showRequest(withResult(this.pending, event));
  }

  /** Puts the questions in the card. False if the chat cannot see them there, and needs OpenClaw's own prompt. */
  async ask(): Promise<boolean> {
    const { unasked, job } = this;
    if (!unasked) return false;
    this.unasked = undefined;
    this.job.showRequest(unasked);
    if (!(await job.card.showsControls())) return false;
    if (this.pending) await sendRequestNotice(job.context, 'questions', [...job.askers]);
    return true;
  }

  /** Returns the reply for OpenClaw, once every question has its answer. */
  answer(
    person: string,
    change: (questions: readonly Question[]) => readonly Question[],
  ): string | undefined {
    const asked = this.pending;
    if (!asked) return undefined;
    const questions = change(asked.questions);
    this.job.showRequest({ ...asked, questions, by: person });
    return openQuestions(questions).length === 0 ? replyTo(questions) : undefined;
  }

  /** The reply has been dispatched. If OpenClaw has not taken it, the questions are asked again. */
  confirmAnswer(): void {
    const sent = this.pending;
    void this.job.guard(async () => {
      if (!sent || (await waitUntil(() => this.pending !== sent, ANSWER_WAIT_MS))) return;
      this.job.showRequest({ ...sent, questions: withoutAnswers(sent.questions), by: undefined });
    });
  }
}
