// One operation while it runs in this process: its steps, the commands that it has been given, and its outcome.
import type { Operation, OperationCommand, OperationOutcome, OperationStep } from '../api';
import type { Context } from '../context';
import type { OperationContext } from './context';

export class RunningOperation {
  readonly context: OperationContext;
  state: Operation;
  private readonly commands = { cancel: new AbortController(), now: new AbortController() };

  constructor(
    context: Context,
    about: Pick<Operation, 'id' | 'botId' | 'kind' | 'request'>,
    private readonly hooks: { onProgress?: (state: Operation) => void; assertLocked?: () => void } = {},
  ) {
    this.state = { ...about, by: context.actor, startedAt: Date.now(), plan: [], begun: [], outcome: null };
    this.context = {
      ...context,
      cancelled: this.commands.cancel.signal,
      skipWait: this.commands.now.signal,
      assertLocked: () => hooks.assertLocked?.(),
      planSteps: (...steps) => this.update({ plan: [...new Set([...this.state.plan, ...steps])] }),
      beginStep: (step) => this.beginStep(step),
    };
  }

  handleCommand(command: Exclude<OperationCommand, 'dismiss'>): void {
    this.commands[command].abort();
  }

  emitState(): void {
    this.context.emit({ type: 'operation', operation: this.state });
  }

  finish(outcome: OperationOutcome): Operation {
    return (this.state = { ...this.state, outcome });
  }

  private beginStep(step: OperationStep): void {
    if (!this.state.begun.includes(step)) this.update({ begun: [...this.state.begun, step] });
    this.context.emit({ type: 'step', id: this.state.request.id ?? null, step });
  }

  private update(change: Partial<Operation>): void {
    this.state = { ...this.state, ...change };
    this.hooks.onProgress?.(this.state);
    this.emitState();
  }
}
