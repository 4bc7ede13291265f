// Notices what a changed OpenClaw no longer sends, by holding each of its signals against the others of the same turn.
import type { EventStream, ReplyOption, Signal } from '../contract/host-calls';
import type { AgentEvent } from '../contract/host-types';
import { fields, filled, type Fields } from '../contract/values';
import { isHidden } from './events';

/**
 * What a turn can hear. `model`: the bus has named the model. `named-message`: it has named a message, which only a
 * runner does that says when each starts. `reply-due`: the agent wrote a last message, and meant it as its reply.
 */
export type Heard = ReplyOption | EventStream | Signal | 'model' | 'named-message' | 'reply-due';

/** What the payload has heard since it was loaded. A signal that has come once is not missing, whatever a later turn lacks. */
export class HostSignals {
  private readonly heard = new Set<string>();
  private readonly due = new Set<Signal>();

  constructor(private readonly record: (missing: Signal[]) => void) {}

  hear(name: Heard): void {
    this.heard.add(name);
  }

  hasHeard(name: Heard): boolean {
    return this.heard.has(name);
  }

  expect(signals: Signal[]): void {
    for (const signal of signals) this.due.add(signal);
    this.record([...this.due].filter((signal) => !this.heard.has(signal)));
  }
}

/** What an event of the bus shows: that its stream works, and perhaps that a callback was due. */
function evidenceIn(stream: string | undefined, data: Fields): Heard[] {
  switch (stream as EventStream) {
    case 'lifecycle':
      return data.phase === 'model' ? ['lifecycle', 'model'] : ['lifecycle'];
    case 'item':
      return data.kind === 'tool' || data.kind === 'preamble' ? ['item'] : [];
    case 'assistant':
      // A message that comes in one piece may have had no draft.
      if (!filled(data.delta) || data.delta === data.text) return [];
      return filled(data.itemId) ? ['assistant', 'named-message'] : ['assistant'];
    case 'tool':
    case 'plan':
    case 'command_output':
      return [stream as EventStream];
    default:
      return [];
  }
}

/** The signals of one turn. It keeps their names, and nothing of what they said. */
export class TurnSignals {
  private readonly heard = new Set<Heard>();

  constructor(readonly host: HostSignals) {}

  hear(name: Heard): void {
    this.heard.add(name);
    this.host.hear(name);
  }

  /** An event of the turn's own run. */
  hearEvent({ stream, data }: AgentEvent): void {
    if (!isHidden(fields(data))) for (const name of evidenceIn(stream, fields(data))) this.hear(name);
  }

  /** For a turn that ran to its end. OpenClaw withholds callbacks from one with no reply, such as a muted one. */
  finish(): void {
    const has = (...names: Heard[]) => names.some((name) => this.heard.has(name));
    // A turn in which OpenClaw chose no model went to an outside agent, which has ways of its own.
    if (!has('deliver', 'reply-due') || !has('onModelSelected', 'model')) return;
    const isDue: Record<Signal, boolean> = {
      onAgentRunStart: true,
      onModelSelected: true,
      onAssistantMessageStart: has('named-message'),
      onPartialReply: has('assistant'),
      onToolStart: has('tool'),
      onItemEvent: has('item'),
      onCommandOutput: has('command_output'),
      onPlanUpdate: has('plan'),
      lifecycle: true,
      tool: has('onToolStart'),
      deliver: true,
    };
    this.host.expect((Object.keys(isDue) as Signal[]).filter((signal) => isDue[signal]));
  }
}
