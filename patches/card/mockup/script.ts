// One run of a scene, as timed events.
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
}
