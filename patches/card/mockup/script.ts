// One run of a scene, as timed events.
import { DECISIONS, type Approval, type Question, type Request } from '../model/requests';
import type { PlanStep, TaskRow, TurnEvent, Usage } from '../model/turn-state';

export interface TimedEvent {
  /** Milliseconds of playback after the question. */
  at: number;
  event: TurnEvent;
}

/** One run, which gets one card and perhaps further pages. */
export interface Script {
  startsAt: number;
  events: TimedEvent[];
  /** The name of a background task. */
  task?: string;
  /** How many times faster than life it plays. The card's own clock shows the time in life. */
  speed: number;
}

const USAGE: Usage = { inputTokens: 12_400, outputTokens: 310, contextUsed: 12_700, contextWindow: 128_000 };

export class ScriptWriter {
  private readonly events: TimedEvent[] = [];
  private now: number;

  constructor(readonly startsAt = 0) {
    this.now = startsAt;
  }

  after(ms: number, event: TurnEvent): this {
    this.events.push({ at: (this.now += ms), event });
    return this;
  }

  type(type: 'draft' | 'reasoning', text: string, ms: number): this {
    const chars = [...text];
    const pieces = Math.ceil(ms / 100);
    this.after(900, { type: 'message-start' });
    for (let piece = 1; piece <= pieces; piece++) {
      this.after(100, { type, text: chars.slice(0, Math.ceil((chars.length * piece) / pieces)).join('') });
    }
    return this;
  }

  comment(text: string): this {
    return this.after(900, { type: 'commentary', text });
  }

  /** The plan, with this many of its steps done. */
  plan(texts: string[], done: number): this {
    const steps = texts.map((text, index): PlanStep => {
      return { text, status: index < done ? 'done' : index === done ? 'current' : 'pending' };
    });
    return this.after(600, { type: 'plan', steps });
  }

  tool(name: string, args: object, ms: number, failure?: string): this {
    const id = `call-${this.events.length}`;
    const failed = failure !== undefined;
    this.after(700, { type: 'tool-start', id, name, args });
    return this.after(ms, { type: 'tool-end', id, failed, exitCode: Number(failed), result: failure });
  }

  /** A command that waits `waitMs` to be allowed, and then runs for `ms`. */
  approval(command: string, waitMs: number, ms: number): this {
    const id = `call-${this.events.length}`;
    const request: Approval = {
      kind: 'approval',
      id: '7c1e52ab',
      call: { name: 'exec', target: command },
      text: `${command}\n\ncwd: /home/bot/.openclaw/workspace`,
      decisions: DECISIONS,
    };
    return this.after(700, { type: 'tool-start', id, name: 'exec', args: { command } })
      .request(300, request)
      .request(waitMs, { ...request, outcome: 'allow-once' })
      .after(ms, { type: 'tool-end', id, failed: false, exitCode: 0 });
  }

  /** A question whose first option is chosen after `waitMs`. */
  question({ header, text, options }: Pick<Question, 'header' | 'text' | 'options'>, waitMs: number): this {
    const id = `call-${this.events.length}`;
    const args = { questions: [{ id: 'choice', header, question: text, options }] };
    const asked: Question = { id: 'choice', header, text, options, isMultiple: false, ticked: [] };
    const questions = [{ ...asked, answer: [0] }];
    return this.after(700, { type: 'tool-start', id, name: 'ask_user', args })
      .request(300, { kind: 'questions', id, questions: [asked] })
      .request(waitMs, { kind: 'questions', id, questions, outcome: 'answered' })
      .after(0, { type: 'tool-end', id, failed: false });
  }

  task(task: TaskRow, ms: number): this {
    return this.after(ms, { type: 'task', task });
  }

  answer(text: string, ms = 1500): this {
    return this.type('draft', text, ms)
      .after(100, { type: 'answer', text })
      .after(0, { type: 'usage', usage: USAGE });
  }

  done(extra: Partial<Script> = {}): Script {
    this.after(100, { type: 'end', outcome: 'done' });
    return { startsAt: this.startsAt, events: this.events, speed: 1, ...extra };
  }

  private request(ms: number, request: Request): this {
    return this.after(ms, { type: 'request', request });
  }
}
